//! Calls of other trees, and of the custom nodes that become stubs.

use std::collections::BTreeMap;

use super::Outcome::Success;
use super::{Parent, Site, Skip, Translated, Translator};
use crate::import::convert::catalog::{Callee, Item};
use crate::import::convert::plan::{Call, Node, Piece, Sharing, pieces};
use crate::import::convert::report::quoted;
use crate::import::convert::script::{Expr, Key};
use crate::import::convert::stubs::Role;

/// Much longer chains of subtrees stop rustc.
const MAX_CHAIN: usize = 32;

/// Built-in nodes that rest on queues, on the history of a key, or on a terminal.
const WITHOUT_COUNTERPART: &str = "LoopBool LoopDouble LoopInt LoopString ManualSelector \
    SkipUnlessUpdated UnsetBlackboard WaitValueUpdate WasEntryUpdated";

type Ports<'a> = BTreeMap<&'a str, Expr>;

impl<'a> Translator<'a, '_> {
    pub(super) fn call(&mut self, site: &mut Site<'a>) -> Translated {
        if !site.is_subtree() && !self.names_a_tree(site) {
            if WITHOUT_COUNTERPART.split_whitespace().any(|it| it == site.id) {
                site.warn(format!("`{}` has no counterpart here, so it is a stub.", site.id));
            }
            let ports = self.ports_of_node(site);
            let declarations = self.catalog.declarations_of_node(site.id);
            return self.stub(site, site.id, ports, declarations).into();
        }
        if !site.element.children.is_empty() {
            return self.broken(site, "no children").into();
        }
        let id = if site.is_subtree() { site.take("ID") } else { Some(site.id) };
        let Some(id) = id else {
            return Node::todo(site.place(), site.lacks("ID")).into();
        };
        match self.catalog.callee(id, self.file()) {
            Some(callee) => self.subtree(site, callee),
            None => {
                site.warn(format!("No file has the tree {}, so it is a stub.", quoted(id)));
                let declaration = self.catalog.declaration_of_tree(id, self.file());
                let (ports, sharing) = self.ports_of_tree(site, declaration);
                if sharing != Sharing::None {
                    site.warn("A stub is lent only its ports, not the keys that this call shares.");
                }
                self.stub(site, id, ports, declaration.as_slice()).into()
            }
        }
    }

    /// Version 3 may call a tree of the same file by its name alone.
    fn names_a_tree(&self, site: &Site<'a>) -> bool {
        let is_callable = |tree: &usize| {
            self.catalog.trees[*tree].file == self.file()
                && self.open.iter().all(|it| it.tree != *tree)
        };
        self.is_version_3()
            && site.element.name == site.id
            && site.element.children.is_empty()
            && self.catalog.declarations_of_node(site.id).is_empty()
            && self.catalog.trees_with_id(site.id).iter().any(is_callable)
    }

    fn ports_of_node(&self, site: &mut Site<'a>) -> Ports<'a> {
        let declaration = self.catalog.nearest_declaration_of_node(site.id, self.file());
        let mut ports = Ports::from_iter(defaults(declaration));
        let outputs =
            declaration.iter().flat_map(Item::ports).filter(|it| it.1.name == "output_port");
        let outputs: Vec<_> = outputs.map(|(name, _)| name).collect();
        for (name, text) in site.take_ports() {
            let value = match Expr::of_port(name, text) {
                // An output cannot be text, so it names its key even without braces.
                Expr::Literal(key) if !key.is_empty() && outputs.contains(&name) => {
                    Expr::Key(Key::new(&key))
                }
                value => value,
            };
            ports.insert(name, value);
        }
        ports
    }

    fn stub(
        &mut self,
        site: &mut Site<'a>,
        id: &'a str,
        ports: Ports<'a>,
        declarations: &[Item<'a>],
    ) -> Node {
        let role = match site.element.children.is_empty() {
            true if self.catalog.is_condition(id) => Role::Condition,
            true => Role::Task,
            false => Role::Control,
        };
        let (stubs, names) = (&mut self.plan.stubs, &mut self.plan.names);
        let known = stubs.find(id, role);
        let index =
            known.unwrap_or_else(|| stubs.add((id, role), site.place(), declarations, names));
        stubs.list[index].count_use(&ports);
        let name = &stubs.list[index].name;
        let (start, end) = match role {
            Role::Condition => (format!("{name}(ctx"), pieces![")", ")"]),
            Role::Task | Role::Control => (format!("{name}::default(), ctx"), pieces![")"]),
        };
        let ports = ports.into_iter().map(|(name, value)| (name.to_owned(), value)).collect();
        let mut head = pieces![role.opening(), start, Piece::Ports(index, ports)];
        head.extend(end);
        let ((children, skips), timers) =
            self.with_timers(|it| it.children(site, Parent::KEEPING_STATE));
        if skips.iter().any(Skip::is_possible) {
            site.warn("The stub hears of a skipped child as a Success.");
        }
        site.resetting(site.node(head, children), timers)
    }

    fn ports_of_tree(
        &self,
        site: &mut Site<'a>,
        declaration: Option<Item<'a>>,
    ) -> (Ports<'a>, Sharing) {
        if site.flag("__shared_blackboard").unwrap_or(false) {
            for (name, _) in site.take_ports() {
                site.warn(format!(
                    "{} is left out, as a shared blackboard takes no ports.",
                    quoted(name)
                ));
            }
            return (Ports::new(), Sharing::All);
        }
        let flags = [site.flag("_autoremap"), site.flag("__autoremap")];
        let sharing = if flags.contains(&Some(true)) { Sharing::Public } else { Sharing::None };
        let takes_keys = self.is_version_3() && site.element.name != "SubTreePlus";
        let takes_defaults = sharing == Sharing::None && !self.is_version_3();
        let mut ports = Ports::from_iter(defaults(declaration.filter(|_| takes_defaults)));
        for (name, text) in site.take_ports() {
            let value = match Expr::of_port(name, text) {
                Expr::Literal(key) if takes_keys && key.starts_with(char::is_alphabetic) => {
                    site.warn(format!(
                        "{} is taken for a key, as in version 3. If it is text, give the root \
                         `BTCPP_format=\"4\"`.",
                        quoted(&key)
                    ));
                    Expr::Key(Key::new(&key))
                }
                value => value,
            };
            ports.insert(name, value);
        }
        (ports, sharing)
    }

    fn subtree(&mut self, site: &mut Site<'a>, Callee { tree, rivals }: Callee) -> Translated {
        let source = self.catalog.trees[tree];
        let declaration = self.catalog.tree_declarations[tree];
        let (ports, sharing) = self.ports_of_tree(site, declaration);
        let too_long = || format!("subtrees nest more than {MAX_CHAIN} deep");
        let done = match self.open.iter().position(|it| it.tree == tree) {
            Some(start) => {
                let cycle = self.open[start..].iter().map(|it| it.tree).chain([tree]);
                let names = Vec::from_iter(cycle.map(|it| quoted(self.catalog.trees[it].id())));
                Err(format!("these trees call each other: {}", names.join(" -> ")))
            }
            None if self.open.len() > MAX_CHAIN => Err(too_long()),
            None => Some(self.tree(tree)).filter(|it| it.calls < MAX_CHAIN).ok_or_else(too_long),
        };
        let done = match done {
            Ok(done) => done,
            Err(cause) => {
                self.report.error(site.place(), format!("this call is left out: {cause}"));
                let warning = format!("The call of {} is left out: {cause}.", quoted(source.id()));
                return Node::todo(site.place(), warning).into();
            }
        };
        if rivals > 1 {
            let (id, home) = (quoted(source.id()), self.catalog.short_path(source.file));
            let line = source.element.place.line;
            site.warn(format!(
                "{rivals} trees are named {id}. This calls the nearest, at {home}:{line}."
            ));
        }
        self.current().calls = self.current().calls.max(done.calls + 1);
        self.plan.trees[done.index].is_called = true;
        let arguments = ports.into_iter().map(|(name, value)| (Key::new(name), value)).collect();
        let call = Piece::Subtree(Call { tree: done.index, arguments, sharing });
        let skip = if done.can_be_skipped { Skip::Sometimes } else { Skip::Never };
        site.settle(site.node(pieces!["subtree ", call], Vec::new()), skip, Some(Success))
    }
}

fn defaults<'a>(declaration: Option<Item<'a>>) -> impl Iterator<Item = (&'a str, Expr)> {
    let ports = declaration.into_iter().flat_map(|it| it.ports());
    ports.filter_map(|(name, port)| Some((name, Expr::of_port(name, port.attribute("default")?))))
}
