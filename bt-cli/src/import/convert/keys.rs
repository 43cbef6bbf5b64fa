//! Decides which of a tree's keys are its parameters, and gives every call all of them.
//!
//! A key is a parameter if the tree declares it, or if any call maps it. A call that does not map
//! it lends a field of its own, so each use of a tree still has its own value.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;

use anyhow::{Result, ensure};

use super::plan::{Call, Entry, Node, Piece, Plan, Sharing, Tree, pieces};
use super::report::{Place, quoted};
use super::script::{Expr, Key, Script};
use super::stubs::Stub;

/// Each call names every port, so a small file could otherwise ask for a huge module.
const MAX_ARGUMENTS: usize = 500_000;

/// How the calls of one tree map its keys.
struct Callers {
    mapped: BTreeSet<Key>,
    sharing: Sharing,
}

pub fn assign(plan: &mut Plan) -> Result<()> {
    let mut arguments: usize = plan.stubs.list.iter().map(|it| it.uses * it.ports.len()).sum();
    for (index, callers) in callers(&plan.trees).into_iter().enumerate() {
        let (callees, [tree, ..]) = plan.trees.split_at_mut(index) else { break };
        tree.body.visit(&mut |node| {
            arguments += calls(node).map(|it| callees[it.tree].entries.len()).sum::<usize>();
        });
        ensure!(arguments <= MAX_ARGUMENTS, "the nodes have over {MAX_ARGUMENTS} ports in all");
        let (stubs, own_keys, is_root) = (&plan.stubs.list, &mut plan.own_keys, !tree.is_called);
        let mut user = User { stubs, callees, own_keys, is_root, entries: BTreeMap::new() };
        tree.body.visit_mut(&mut |node| user.node(node));
        tree.entries = user.entries;
        for (key, entry) in &mut tree.entries {
            entry.is_parameter = callers.mapped.contains(key) || callers.sharing.covers(key);
        }
        for (name, _) in tree.declaration.iter().flat_map(|it| it.ports()) {
            tree.entries.entry(Key::Named(name.into())).or_default().is_parameter = true;
        }
    }
    Ok(())
}

fn calls(node: &Node) -> impl Iterator<Item = &Call> {
    node.head.iter().filter_map(|it| if let Piece::Subtree(call) = it { Some(call) } else { None })
}

fn callers(trees: &[Tree]) -> Vec<Callers> {
    let none = |_| Callers { mapped: BTreeSet::new(), sharing: Sharing::None };
    let mut callers: Vec<_> = trees.iter().map(none).collect();
    for tree in trees {
        tree.body.visit(&mut |node| {
            for call in calls(node) {
                let callers = &mut callers[call.tree];
                callers.mapped.extend(call.arguments.keys().cloned());
                callers.sharing = callers.sharing.max(call.sharing);
            }
        });
    }
    callers
}

/// Collects the keys that one tree uses.
struct User<'p, 'a> {
    stubs: &'p [Stub<'a>],
    callees: &'p [Tree<'a>],
    own_keys: &'p mut usize,
    is_root: bool,
    entries: BTreeMap<Key, Entry>,
}

impl User<'_, '_> {
    fn node(&mut self, node: &mut Node) {
        let mut copies = Vec::new();
        for piece in node.arm.iter_mut().chain(&mut node.head) {
            match piece {
                Piece::Code(_) => {}
                Piece::Value(value, _) => self.read(value, &node.place),
                Piece::Field(key, _) => self.entry(key).is_written = true,
                Piece::Effect(script) => {
                    for (key, value) in script.assignments.iter_mut().flatten() {
                        self.read(value, &node.place);
                        self.entry(key).is_written = true;
                    }
                }
                Piece::Ports(stub, ports) => {
                    for (name, value) in ports {
                        if self.stubs[*stub].ports[name.as_str()].is_mutable() {
                            value.visit_keys(&mut |key| self.entry(key).is_written = true);
                        } else {
                            self.read(value, &node.place);
                        }
                    }
                }
                Piece::Subtree(call) => {
                    self.complete(call, &node.place, &mut node.warnings);
                    copies = self.separate(call, &mut node.warnings);
                }
            }
        }
        if !copies.is_empty() {
            let (arm, place) = (take(&mut node.arm), &node.place);
            let copy = Node::action(place, Script { assignments: Ok(copies) });
            *node = Node { arm, ..Node::new(place, pieces!["sequence"], vec![copy, node.clone()]) };
        }
    }

    fn entry(&mut self, key: &mut Key) -> &mut Entry {
        if let Key::Root(name) = key
            && self.is_root
        {
            *key = Key::Named(take(name));
        }
        self.entries.entry(key.clone()).or_default()
    }

    fn read(&mut self, value: &mut Expr, place: &Place) {
        value
            .visit_keys(&mut |key| _ = self.entry(key).reader.get_or_insert_with(|| place.clone()));
    }

    fn own_key(&mut self, call: &Call, parameter: &Key, entry: Entry) -> Key {
        let name = format!("{} {}", self.callees[call.tree].source.id(), parameter.name());
        let key = Key::own(self.own_keys, &name);
        self.entries.insert(key.clone(), entry);
        key
    }

    /// Leaves the call with one argument for each parameter.
    fn complete(&mut self, call: &mut Call, place: &Place, warnings: &mut Vec<String>) {
        let mut given = take(&mut call.arguments);
        for (key, parameter) in self.callees[call.tree].parameters() {
            let shared = || call.sharing.covers(key).then(|| Expr::Key(key.clone()));
            let mut value = match given.remove(key).or_else(shared).filter(|it| !it.is_blank()) {
                Some(Expr::Literal(text)) if parameter.is_written => {
                    let entry = Entry { initial: Some((place.clone(), text)), ..Entry::default() };
                    Expr::Key(self.own_key(call, key, entry))
                }
                Some(value) => value,
                None => Expr::Key(self.own_key(call, key, Entry::default())),
            };
            value.visit_keys(&mut |key| {
                let entry = self.entry(key);
                entry.is_written |= parameter.is_written;
                entry.reader = entry.reader.take().or_else(|| parameter.reader.clone());
            });
            call.arguments.insert(key.clone(), value);
        }
        let unused =
            |key: Key| format!("{} is left out: the tree never uses it.", quoted(key.name()));
        warnings.extend(given.into_keys().map(unused));
    }

    /// Rust lends nothing twice while it can be written, so all ports but one get copies.
    fn separate(&mut self, call: &mut Call, warnings: &mut Vec<String>) -> Vec<(Key, Expr)> {
        let entries = &self.callees[call.tree].entries;
        let ports =
            call.arguments.iter().map(|(it, value)| (it, it.name(), value, entries[it].is_written));
        let doubles: Vec<Key> = doubles(ports).into_iter().cloned().collect();
        let copy = |parameter: Key| {
            let copy =
                self.own_key(call, &parameter, Entry { is_written: true, ..Entry::default() });
            warnings.push(format!(
                "{} gets a copy of its key, made on entry, since another port may write that key.",
                quoted(parameter.name())
            ));
            let original = call.arguments.insert(parameter, Expr::Key(copy.clone()));
            (copy, original.expect("it is an argument"))
        };
        doubles.into_iter().map(copy).collect()
    }
}

/// The ports that cannot have their key, because another port of the call may write it. Each comes
/// with its name, its value and whether it may write. Of several that may, the one that keeps the
/// key is the last with `out` in its name, or else the last.
pub fn doubles<'v, P: Copy + PartialEq>(
    ports: impl Iterator<Item = (P, &'v str, &'v Expr, bool)>,
) -> Vec<P> {
    let mut by_key = BTreeMap::<_, Vec<_>>::new();
    for (port, name, value, is_mutable) in ports {
        if let Expr::Key(key) = value {
            by_key.entry(key).or_default().push((port, (is_mutable, name.contains("out"))));
        }
    }
    let mut doubles = Vec::new();
    for ports in by_key.values() {
        if let Some((keeper, (true, _))) = ports.iter().max_by_key(|(_, rank)| *rank) {
            doubles.extend(ports.iter().map(|(port, _)| *port).filter(|port| port != keeper));
        }
    }
    doubles
}
