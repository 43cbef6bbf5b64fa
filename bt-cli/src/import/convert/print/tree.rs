//! Writes the trees of one file. The formatter then gives them their final layout.

use std::collections::BTreeMap;

use super::Module;
use super::page::{INDENT, Page};
use super::scope::Scope;
use crate::import::convert::catalog::Catalog;
use crate::import::convert::plan::{Node, Piece, Tree};
use crate::import::convert::report::quoted;
use crate::import::convert::script::{Expr, Key};
use crate::import::convert::xml::Element;

impl Module<'_, '_> {
    /// Gives how many of its trees have a `todo!()`.
    pub(super) fn file(&self, catalog: &Catalog, index: usize, page: &mut Page) -> usize {
        let file = &catalog.files[index];
        let trees = self.plan.trees.iter().enumerate().filter(|(_, it)| it.source.file == index);
        let mut trees: Vec<_> = trees.collect();
        trees.sort_by_key(|(_, tree)| &tree.source.element.place);
        let others = file.root.children.iter().filter(|it| it.name != "BehaviorTree");
        let comments = file
            .root
            .comments
            .iter()
            .chain(others.flat_map(|it| it.comments.iter().chain(&it.closing_comments)));
        let (comments, strays) = (Vec::from_iter(comments), Vec::from_iter(file.strays()));
        if trees.is_empty() && strays.is_empty() && comments.is_empty() {
            return 0;
        }
        page.line(0, "");
        page.comments(0, [catalog.short_path(index)]);
        page.comments(0, comments);
        strays.iter().for_each(|(place, message)| page.warning(0, place, message));
        let mut unfinished = 0;
        for (position, (index, tree)) in trees.iter().enumerate() {
            page.line(0, if position == 0 { "behavior_tree! {" } else { "" });
            self.tree_comments(tree, &self.tree_names[*index], &file.root, page);
            unfinished += usize::from(self.tree(*index, page));
        }
        if !trees.is_empty() {
            page.line(0, "}");
        }
        page.comments(0, &file.root.closing_comments);
        unfinished
    }

    fn tree_comments(&self, tree: &Tree, name: &str, root: &Element, page: &mut Page) {
        let (element, id) = (tree.source.element, tree.source.id());
        page.comments(1, &element.comments);
        let is_main = root.attribute("main_tree_to_execute") == Some(id);
        match (is_main, name == id) {
            (true, true) => page.comments(1, ["The main tree of its file."]),
            (true, false) => {
                page.wrapped(1, &format!("{}, the main tree of its file.", quoted(id)))
            }
            (false, false) => page.wrapped(1, &quoted(id)),
            (false, true) => {}
        }
        for (name, value) in element.attributes.iter().filter(|(name, _)| name != "ID") {
            match name.as_str() {
                "_description" => page.wrapped(1, value),
                _ => page.wrapped(1, &format!("{name}: {value}")),
            }
        }
        if let Some(declaration) = tree.declaration {
            declaration.element.visit(&mut |part| super::stub::describe(1, part, page));
        }
        if let Some(warning) = element.stray_text() {
            page.warning(1, &element.place, &warning);
        }
    }

    /// Gives whether it has a `todo!()`.
    fn tree(&self, index: usize, page: &mut Page) -> bool {
        let tree = &self.plan.trees[index];
        let mut names = self.functions.clone();
        let names = tree.entries.keys().map(|key| (key, names.of_value(key.name())));
        let names = BTreeMap::from_iter(names);
        let mut scope =
            Scope { module: self, tree: index, names, warnings: Vec::new(), has_todo: false };

        let parameter = |(key, _)| format!(", {}: {}", scope.names[key], scope.parameter_type(key));
        let parameters: String = tree.parameters().map(parameter).collect();
        let name = &self.tree_names[index];
        page.line(1, &format!("pub tree {name}(ctx: &mut Context{parameters}) {{"));
        if tree.needs_clock {
            page.line(2, "clock = ctx.now;");
        }
        scope.blackboard(tree, page);
        scope.node(2, &tree.body, page);
        page.comments(2, &tree.source.element.closing_comments);
        page.line(1, "}");
        scope.has_todo
    }
}

impl Scope<'_, '_> {
    fn parameter_type(&self, key: &Key) -> String {
        match self.entry(key).is_written {
            true => format!("&mut {}", self.type_of_key(key).owned()),
            false => format!("&{}", self.type_of_key(key).borrowed()),
        }
    }

    fn blackboard(&mut self, tree: &Tree, page: &mut Page) {
        let fields = Vec::from_iter(tree.entries.iter().filter(|(_, it)| !it.is_parameter));
        if fields.is_empty() {
            return;
        }
        page.line(2, "blackboard {");
        for (key, entry) in fields {
            let kind = self.type_of_key(key).clone();
            let mut field = format!("{}: {}", self.names[key], kind.owned());
            if let Some((place, text)) = &entry.initial {
                let value = self.owned(&Expr::Literal(text.clone()), &kind);
                field += &format!(" = {}", self.or_todo(value));
                self.warnings.drain(..).for_each(|it| page.warning(3, place, &it));
            } else if let (Some(place), false) = (&entry.reader, entry.is_written) {
                let (name, owner) = (&self.names[key], &self.module.tree_names[self.tree]);
                let message = format!(
                    "Nothing in the XML sets `{name}` of `{owner}`. It has its type's default until you do."
                );
                page.warning(3, place, &message);
            }
            page.line(3, &format!("{field},"));
        }
        page.line(2, "}");
    }

    fn node(&mut self, depth: usize, node: &Node, page: &mut Page) {
        let mut head = String::new();
        for piece in node.pieces() {
            let code = self.piece(piece, depth, &head, node);
            head += &code;
        }
        page.comments(depth, &node.comments);
        for warning in node.warnings.iter().cloned().chain(self.warnings.drain(..)) {
            page.warning(depth, &node.place, &warning);
        }
        head.extend(node.label.iter().map(|label| format!(" {label:?}")));
        if node.children.is_empty() {
            page.comments(depth, &node.closing_comments);
            return page.line(depth, &format!("{head},"));
        }
        page.line(depth, &format!("{head} {{"));
        node.children.iter().for_each(|child| self.node(depth + 1, child, page));
        page.comments(depth + 1, &node.closing_comments);
        if let Some((keyword, child)) = &node.second_block {
            page.line(depth, &format!("}} {keyword} {{"));
            self.node(depth + 1, child, page);
        }
        page.line(depth, "},");
    }

    fn piece(&mut self, piece: &Piece, depth: usize, before: &str, node: &Node) -> String {
        match piece {
            Piece::Code(code) => code.clone(),
            Piece::Value(value, kind) => {
                let value = self.owned(value, kind);
                self.or_todo(value)
            }
            Piece::Effect(script) => self.effect(script),
            Piece::Field(key, _) => self.place(key),
            Piece::Ports(stub, ports) => {
                let label = node.label.as_ref().map_or(0, |it| it.len() + " \"\"".len());
                self.ports(*stub, ports, INDENT.len() * depth + before.len() + label)
            }
            Piece::Subtree(call) => self.call(call),
        }
    }
}
