//! A tree with each subtree in the place of its call, and each body in the place of its slot.

use std::ops::Index;

use crate::nodes::Kind;
use crate::outline::Tree;
use crate::suspicion::Suspicion;
use crate::syntax::Node;

/// A tree's size can double with each level of subtrees. Calls past these limits are left closed.
const MAX_BORROWED_NODES: usize = 20_000;
const MAX_CALL_DEPTH: usize = 64;
const MAX_QUOTED_CHARS: usize = 48;

/// The places are in depth-first order, so a parent's is less than its children's.
pub type Id = usize;

pub struct Unfolded<'a> {
    places: Vec<Place<'a>>,
    scopes: Vec<Scope<'a>>,
}

/// One use of a node.
pub struct Place<'a> {
    pub node: &'a Node,
    pub parent: Option<Id>,
    pub children: Vec<Id>,
    /// A call of an unknown tree, or a slot of the outermost one. It may do anything with its children.
    pub is_closed: bool,
    pub scope: usize,
}

/// One use of a tree. The first is the outermost.
struct Scope<'a> {
    tree: usize,
    name: &'a str,
    depth: usize,
    /// The caller's scope, and its `subtree` node.
    call: Option<(usize, &'a Node)>,
}

impl<'a> Index<Id> for Unfolded<'a> {
    type Output = Place<'a>;

    fn index(&self, id: Id) -> &Place<'a> {
        &self.places[id]
    }
}

impl<'a> Unfolded<'a> {
    pub fn of(
        tree: usize,
        trees: &dyn Fn(usize) -> &'a Tree,
        callee: &dyn Fn(usize, usize) -> Option<usize>,
    ) -> Self {
        let mut scopes = vec![Scope { tree, name: &trees(tree).name, depth: 0, call: None }];
        let (mut places, mut borrowed) = (Vec::<Place<'a>>::new(), 0);
        let mut pending = Vec::from_iter(trees(tree).root.as_ref().map(|root| (root, 0, None)));
        while let Some((node, scope, parent)) = pending.pop() {
            let (id, Scope { tree, depth, call, .. }) = (places.len(), &scopes[scope]);
            let may_open =
                node.call().is_some() && *depth < MAX_CALL_DEPTH && borrowed < MAX_BORROWED_NODES;
            let called = may_open.then(|| callee(*tree, node.id.into())).flatten();
            let body = call.zip(node.slot()).and_then(|((caller, call), slot)| {
                Some((call.children.iter().find(|body| body.fills() == Some(slot))?, caller))
            });
            let mut is_closed = false;
            if let Some((tree, root)) = called.and_then(|it| Some((it, trees(it).root.as_ref()?))) {
                let (name, depth) = (&trees(tree).name, depth + 1);
                borrowed += usize::from(root.end());
                pending.push((root, scopes.len(), Some(id)));
                scopes.push(Scope { tree, name, depth, call: Some((scope, node)) });
            } else if let Some((body, caller)) = body {
                pending.push((body, caller, Some(id)));
            } else {
                let is_unfilled = node.slot().is_some() && (scope == 0 || node.children.is_empty());
                is_closed = node.call().is_some() || is_unfilled;
                pending.extend(node.children.iter().rev().map(|child| (child, scope, Some(id))));
            }
            places.push(Place { node, parent, children: Vec::new(), is_closed, scope });
            if let Some(parent) = parent {
                places[parent].children.push(id);
            }
        }
        Self { places, scopes }
    }

    pub fn ids(&self) -> std::ops::Range<Id> {
        0..self.places.len()
    }

    pub fn kind(&self, id: Id) -> Kind {
        self[id].node.kind()
    }

    pub fn of_kind(&self, kind: Kind) -> impl Iterator<Item = Id> {
        self.ids().filter(move |&id| self.kind(id) == kind)
    }

    /// Works out something for each place, from what has been worked out for its children.
    pub fn upwards<T: Clone + Default>(&self, rule: impl Fn(Id, &[T]) -> T) -> Vec<T> {
        let mut values = vec![T::default(); self.places.len()];
        for id in self.ids().rev() {
            let children = Vec::from_iter(self[id].children.iter().map(|&it| values[it].clone()));
            values[id] = rule(id, &children);
        }
        values
    }

    /// Itself, and then each node above it.
    pub fn ancestry(&self, id: Id) -> impl Iterator<Item = Id> {
        std::iter::successors(Some(id), |&id| self[id].parent)
    }

    /// Itself, and each node beneath it.
    pub fn branch(&self, id: Id) -> std::ops::RangeInclusive<Id> {
        id..=std::iter::successors(Some(id), |&id| self[id].children.last().copied())
            .last()
            .unwrap_or(id)
    }

    /// Up from one to the nearest node that holds both, and down to the other.
    pub fn path(&self, mut from: Id, mut to: Id) -> Vec<Id> {
        let (mut up, mut down) = (Vec::new(), Vec::new());
        while from != to {
            let (later, list) = if from > to { (&mut from, &mut up) } else { (&mut to, &mut down) };
            list.push(*later);
            *later = self[*later].parent.unwrap_or(0);
        }
        up.into_iter().chain([from]).chain(down.into_iter().rev()).collect()
    }

    /// Whether it is written in the outermost tree.
    pub fn is_own(&self, id: Id) -> bool {
        self[id].scope == 0
    }

    /// The `subtree` nodes that lead from one scope to another, or `None` if none do.
    pub fn calls_between(&self, outer: usize, mut inner: usize) -> Option<Vec<(usize, &'a Node)>> {
        let mut calls = Vec::new();
        while inner != outer {
            calls.push(self.scopes[inner].call?);
            inner = calls[calls.len() - 1].0;
        }
        Some(calls)
    }

    pub fn allows(&self, id: Id, suspicion: Suspicion) -> bool {
        let mut places = self.ancestry(self.written(id));
        places.any(|id| self[id].node.allowed.contains(&suspicion))
    }

    /// Several children in the place of one form a `sequence` that has no text, and stands where the
    /// first does.
    fn written(&self, id: Id) -> Id {
        let start = |id: Id| (self[id].scope, self[id].node.span.byte_range().start);
        self[id].children.first().copied().filter(|&first| start(first) == start(id)).unwrap_or(id)
    }

    /// For a message: its text, its label, and its tree if that is another.
    pub fn name(&self, id: Id) -> String {
        let node = self[id].node;
        let mut text: String = node.source.chars().take(MAX_QUOTED_CHARS).collect();
        text.extend((text.len() < node.source.len()).then_some('…'));
        text.extend(node.label_text().map(|label| format!(" {label:?}")));
        match self.is_own(id) {
            true => format!("`{text}`"),
            false => format!("`{text}` in `{}`", self.scopes[self[id].scope].name),
        }
    }
}
