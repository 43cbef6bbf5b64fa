//! Nodes.

use super::page::Page;
use crate::draft::clause::Clause;
use crate::draft::model::{List, Node};
use crate::nodes::{Children, Kind};

impl Page {
    /// Each on a line of its own. An only child has no comma, as a block's value has no `;`.
    pub fn nodes(&mut self, nodes: &[Node], are_arms: bool) {
        let comma = if nodes.len() > 1 { "," } else { "" };
        for (index, node) in nodes.iter().enumerate() {
            self.item(&node.notes, index > 0, |page| {
                if !node.claims.is_empty() {
                    page.part("#[claims(", &node.claims.join(", "), ")]");
                    page.new_line();
                }
                if !page.try_line(comma.len(), |page| page.node(node, are_arms)) {
                    page.node(node, are_arms);
                }
                page.push(comma);
            });
        }
    }

    /// A list in braces: within the line if one is being tried, or else broken.
    pub fn braces(&mut self, list: &List<Node>, nodes: &[Node], are_arms: bool) {
        self.push("{");
        if self.is_trying() {
            self.in_line(list, nodes, " ", |page, node| {
                page.require(node.notes.are_empty() && node.claims.is_empty());
                page.node(node, are_arms);
            });
        } else if !nodes.is_empty() || !list.closing.is_empty() {
            self.indented(&list.closing, !nodes.is_empty(), |page| page.nodes(nodes, are_arms));
        }
        self.push("}");
    }

    fn node(&mut self, node: &Node, is_arm: bool) {
        let (kind, children) = (Kind::from_keyword(&node.kind), &node.children);
        if is_arm {
            self.part("", &node.arm, " ");
            self.push("=> ");
            let is_bare = node.label.is_none() && node.arguments.is_empty();
            if node.implicit && kind == Some(Kind::Sequence) && is_bare {
                return self.braces(children, &children.items, false);
            }
        }
        self.push(&node.kind);
        self.part("::<", &node.r#type, ">");
        match kind {
            Some(kind) if kind.has_bare_arguments() => self.part(" ", &node.arguments, ""),
            Some(kind) if node.arguments.is_empty() && kind.usage().contains('(') => {
                self.push("()")
            }
            _ => self.part("(", &node.arguments, ")"),
        }
        if let Some(label) = &node.label {
            // `{:?}` would also escape the marks that many scripts put on their letters.
            let parts: Vec<_> = label.split('\'').map(|it| it.escape_debug().to_string()).collect();
            self.push(&format!(" \"{}\"", parts.join("'")));
        }
        let clause = children.items.last().and_then(|last| {
            Some((last, Clause::named(&last.kind).filter(|it| Some(it.owner) == kind)?))
        });
        let nodes = &children.items[..children.items.len() - usize::from(clause.is_some())];
        let holds = kind.map_or(Children::None, Kind::children);
        let needs_none =
            matches!(holds, Children::None | Children::Optional) || kind == Some(Kind::Subtree);
        if !(needs_none && nodes.is_empty() && children.closing.is_empty()) {
            self.push(" ");
            self.braces(children, nodes, holds == Children::Arms);
        }
        if let Some((last, clause)) = clause {
            self.clause(last, clause);
        }
    }

    fn clause(&mut self, node: &Node, clause: &Clause) {
        let (notes, children) = (&node.notes, &node.children);
        if notes.are_empty() {
            self.push(" ");
        } else {
            self.comments(&notes.above, false);
            self.comments(std::slice::from_ref(&notes.beside), false);
            self.new_line();
        }
        self.push(clause.keyword);
        self.push(" ");
        match children.items.as_slice() {
            [only]
                if clause.chains()
                    && only.kind == "if"
                    && only.notes.are_empty()
                    && only.claims.is_empty()
                    && children.closing.is_empty() =>
            {
                self.node(only, false);
            }
            nodes => self.braces(children, nodes, false),
        }
    }
}
