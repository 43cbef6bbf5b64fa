use core::{fmt, hash, iter, ptr};

use super::{Kind, NodeInfo, TreeInfo};

/// A node at its place in a whole tree. A subtree that is used twice has two of each of its nodes.
///
/// It displays as its kind and label, or as its source if it has no label.
#[derive(Clone, Copy)]
pub struct Node {
    root: &'static TreeInfo,
    id: u32,
}

/// Where a node is written.
struct Place {
    tree: &'static TreeInfo,
    index: usize,
    /// The id of that tree's root.
    base: u32,
    /// The `subtree` node that runs that tree.
    call: Option<Node>,
}

impl Node {
    pub(crate) const fn new(root: &'static TreeInfo, id: u32) -> Self {
        Self { root, id }
    }

    /// A number below [`Tree::NODES`](crate::Tree::NODES) that no other node of the whole tree has.
    /// For the nodes written in the outermost tree it is the index in [`TreeInfo::nodes`].
    pub const fn id(self) -> usize {
        self.id as usize
    }

    /// Its row in the table of [`tree`](Self::tree).
    pub fn info(self) -> &'static NodeInfo {
        let place = self.place();
        &place.tree.nodes()[place.index]
    }

    /// The tree in which it is written.
    pub fn tree(self) -> &'static TreeInfo {
        self.place().tree
    }

    /// What kind of node it is.
    pub fn kind(self) -> Kind {
        self.info().kind()
    }

    /// The label written on it.
    pub fn label(self) -> Option<&'static str> {
        self.info().label()
    }

    /// The node that runs it: for a subtree's root the `subtree` node, and for a slot's body the `slot`.
    pub fn parent(self) -> Option<Self> {
        let Place { tree, index, base, call } = self.place();
        let info = &tree.nodes()[index];
        let Some(parent) = info.parent() else { return call };
        let parent_info = &tree.nodes()[parent];
        let Some(subtree) = parent_info.subtree() else { return Some(self.at(base, parent)) };
        let name = info.arm()?;
        let slot = subtree.nodes().iter().position(|node| node.is_slot(name))?;
        Some(self.at(base + parent_info.subtree_start, slot))
    }

    /// The nodes that have it for a [`parent`](Self::parent), in order. The default of a `slot` is left
    /// out if the caller has replaced it.
    pub fn children(self) -> impl Iterator<Item = Self> + Clone {
        self.children_and_defaults().take(if self.kind() == Kind::Slot { 1 } else { usize::MAX })
    }

    /// As [`children`](Self::children), with a replaced default after the body.
    pub(crate) fn children_and_defaults(self) -> impl Iterator<Item = Self> + Clone {
        let Place { tree, index, base, call } = self.place();
        let info = &tree.nodes()[index];
        let (elsewhere, first) = match info.kind() {
            Kind::Subtree => (Some(self.at(base + info.subtree_start, 0)), None),
            Kind::Slot => {
                (call.and_then(|call| call.body_for(info)), tree.child_after(index, None))
            }
            _ => (None, tree.child_after(index, None)),
        };
        let here = iter::successors(first, move |&child| tree.child_after(index, Some(child)));
        elsewhere.into_iter().chain(here.map(move |child| self.at(base, child)))
    }

    /// Itself, its parent, and so on to the root.
    pub(crate) fn ancestry(self) -> impl Iterator<Item = Self> {
        iter::successors(Some(self), |node| node.parent())
    }

    fn body_for(self, slot: &NodeInfo) -> Option<Self> {
        let place = self.place();
        Some(self.at(place.base, place.tree.body_for(place.index, slot)?))
    }

    fn at(self, base: u32, index: usize) -> Self {
        Self::new(self.root, base + index as u32)
    }

    fn place(self) -> Place {
        let (mut tree, mut base, mut call) = (self.root, 0, None);
        loop {
            let offset = self.id - base;
            let nodes = tree.nodes();
            if (offset as usize) < nodes.len() {
                return Place { tree, index: offset as usize, base, call };
            }
            let index = nodes.partition_point(|node| node.subtree_start <= offset) - 1;
            call = Some(self.at(base, index));
            base += nodes[index].subtree_start;
            tree = nodes[index].subtree().expect("an id past a table belongs to a subtree");
        }
    }
}

impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id && ptr::eq(self.root, other.root)
    }
}

impl Eq for Node {}

impl hash::Hash for Node {
    fn hash<H: hash::Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}

impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let info = self.info();
        match info.label() {
            Some(label) => write!(f, "{} {label:?}", info.kind()),
            None => f.write_str(info.source()),
        }
    }
}

impl fmt::Debug for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{} {self}", self.id)
    }
}
