//! Gathers resource claims through subtrees and slots, and finds those that conflict.

use std::collections::{BTreeMap, HashSet};

use bt_compiler::outline::Node;
use proc_macro2::Ident;

use super::{Callees, Entry, Problem};

const MAX_RESOURCES: usize = 64;
/// How many different fillings of slots are followed from one call. They can double at each level.
const MAX_FILLINGS: usize = 10_000;

/// Without repeats, in the order in which they are first claimed.
type Resources<'a> = Vec<&'a Ident>;
/// What the body of each slot claims.
type Bodies<'a> = BTreeMap<&'a Ident, Resources<'a>>;

pub struct Claims<'a> {
    entries: &'a [Entry],
    callees: &'a Callees,
    of_tree: Vec<Resources<'a>>,
}

/// A tree whose slots are filled through a chain of calls.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Filling<'a> {
    tree: usize,
    bodies: Bodies<'a>,
    /// The same without what the outermost call adds. A conflict among these is not its fault.
    inner_bodies: Bodies<'a>,
}

impl<'a> Claims<'a> {
    pub fn new(entries: &'a [Entry], callees: &'a Callees) -> Self {
        Self { entries, callees, of_tree: vec![Vec::new(); entries.len()] }
    }

    /// Its subtrees must have been checked.
    pub fn check(&mut self, tree: usize, problems: &mut Vec<Problem>) {
        let (entry, unfilled) = (&self.entries[tree], Bodies::new());
        let Some(root) = &entry.tree.root else { return };
        let all = self.of_branch(tree, root, &unfilled);
        if all.len() > MAX_RESOURCES {
            let message = format!("a tree may claim at most {MAX_RESOURCES} resources");
            problems.push(Problem::at(entry, entry.tree.span, &message));
        } else if !all.is_empty() {
            self.of_tree[tree] = all;
            for node in root.walk() {
                let conflict = self.conflict(tree, node, &unfilled);
                let conflict = conflict.or_else(|| self.conflict_of_bodies(tree, node));
                problems.extend(conflict.map(|message| Problem::at(entry, node.span, &message)));
            }
        }
    }

    fn callee(&self, tree: usize, node: &Node) -> Option<usize> {
        self.callees[tree][self.entries[tree].tree.call_at(node.id.into())?]
    }

    fn of_branch(&self, tree: usize, top: &'a Node, bodies: &Bodies<'a>) -> Resources<'a> {
        let mut resources = Resources::new();
        for node in top.walk() {
            let subtree = self.callee(tree, node).map(|callee| &self.of_tree[callee]);
            let body = node.slot().and_then(|slot| bodies.get(slot));
            let beneath = subtree.into_iter().chain(body).flatten().copied();
            for resource in node.claims.iter().chain(beneath) {
                if resources.len() <= MAX_RESOURCES && !resources.contains(&resource) {
                    resources.push(resource);
                }
            }
        }
        resources
    }

    /// A conflict between two branches of this node.
    fn conflict(&self, tree: usize, fork: &'a Node, bodies: &Bodies<'a>) -> Option<String> {
        let mut holders = BTreeMap::new();
        for second in fork.children.iter().filter(|_| fork.forbids_conflicts()) {
            for resource in self.of_branch(tree, second, bodies) {
                if let Some(first) = holders.insert(resource, second) {
                    let (name, keyword) = (&self.entries[tree].tree.name, fork.kind().keyword());
                    return Some(format!(
                        "two branches of a `{keyword}` in `{name}` claim `{resource}`: {} and {}; \
                         run them in turn, or write `{keyword}(on_conflict = wait)`",
                        describe(first),
                        describe(second),
                    ));
                }
            }
        }
        None
    }

    /// A conflict inside a subtree, caused by the slot bodies that this node gives it.
    fn conflict_of_bodies(&self, tree: usize, call: &'a Node) -> Option<String> {
        let first = self.filled_by(call, &Filling { tree, ..Filling::default() })?;
        let (mut pending, mut seen) =
            (vec![Filling { inner_bodies: Bodies::new(), ..first }], HashSet::new());
        while let Some(filling) = pending.pop().filter(|_| seen.len() < MAX_FILLINGS) {
            let Filling { tree, bodies, inner_bodies } = &filling;
            if bodies == inner_bodies || !seen.insert(filling.clone()) {
                continue;
            }
            for node in self.entries[*tree].tree.root.iter().flat_map(Node::walk) {
                let conflict = self.conflict(*tree, node, bodies);
                if conflict.is_some() && self.conflict(*tree, node, inner_bodies).is_none() {
                    return conflict;
                }
                pending.extend(self.filled_by(node, &filling));
            }
        }
        None
    }

    fn filled_by(&self, call: &'a Node, caller: &Filling<'a>) -> Option<Filling<'a>> {
        let tree = self.callee(caller.tree, call)?;
        let given = |outer| {
            let claims =
                |body: &'a Node| Some((body.fills()?, self.of_branch(caller.tree, body, outer)));
            call.children.iter().filter_map(claims).filter(|it| !it.1.is_empty()).collect()
        };
        Some(Filling {
            tree,
            bodies: given(&caller.bodies),
            inner_bodies: given(&caller.inner_bodies),
        })
    }
}

fn describe(branch: &Node) -> String {
    let label = branch.label_text().map(|label| format!(" \"{label}\"")).unwrap_or_default();
    format!("`{}{label}` (line {})", branch.source, branch.span.start().line)
}
