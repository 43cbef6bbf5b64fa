use core::fmt;

use super::{Kind, Node, TreeDisplay};
use crate::checks::same_bytes;
use crate::engine::{MergedNode, NO_NODE};

/// One tree's nodes, as [`Tree::INFO`](crate::Tree::INFO) gives them. It displays as an outline.
pub struct TreeInfo {
    name: &'static str,
    file: &'static str,
    nodes: &'static [NodeInfo],
    node_count: u32,
    claims: &'static [&'static str],
    pub(crate) merged: &'static [MergedNode],
}

impl TreeInfo {
    #[doc(hidden)]
    pub const fn __new(
        name: &'static str,
        file: &'static str,
        nodes: &'static [NodeInfo],
        claims: &'static [&'static str],
    ) -> Self {
        let node_count = match nodes.last() {
            Some(last) if last.subtree_start != 0 => last.subtree_end(),
            _ => nodes.len() as u32,
        };
        Self { name, file, nodes, node_count, claims, merged: &[] }
    }

    #[doc(hidden)]
    pub const fn __merged(self, merged: &'static [MergedNode]) -> Self {
        Self { merged, ..self }
    }

    /// The name of the tree's struct.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// The source file that declares it.
    pub const fn file(&self) -> &'static str {
        self.file
    }

    /// The nodes written in this tree, depth first. Those of a subtree are in its own table.
    pub const fn nodes(&self) -> &'static [NodeInfo] {
        self.nodes
    }

    /// How many nodes it has, through subtrees.
    pub const fn node_count(&self) -> usize {
        self.node_count as usize
    }

    /// Every resource that it claims, through subtrees.
    pub const fn claims(&self) -> &'static [&'static str] {
        self.claims
    }

    /// The root, from which [`Node::children`] leads through subtrees.
    pub const fn root(&'static self) -> Node {
        Node::new(self, 0)
    }

    /// The node with this [`Node::id`].
    pub const fn node(&'static self, id: usize) -> Option<Node> {
        if id < self.node_count() { Some(Node::new(self, id as u32)) } else { None }
    }

    /// The index of the child of `parent` that follows `previous`, or of its first.
    pub(crate) const fn child_after(
        &self,
        parent: usize,
        previous: Option<usize>,
    ) -> Option<usize> {
        let next = match previous {
            Some(previous) => self.nodes[previous].end as usize,
            None => parent + 1,
        };
        if next < self.nodes[parent].end as usize { Some(next) } else { None }
    }

    /// The index of the body that the `subtree` node at `call` gives for this slot.
    pub(crate) const fn body_for(&self, call: usize, slot: &NodeInfo) -> Option<usize> {
        let mut child = self.child_after(call, None);
        while let Some(body) = child {
            if slot.is_slot(self.nodes[body].arm) {
                break;
            }
            child = self.child_after(call, child);
        }
        child
    }
}

impl fmt::Debug for TreeInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TreeInfo").field("name", &self.name).finish_non_exhaustive()
    }
}

impl fmt::Display for &'static TreeInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        TreeDisplay::new(self, None).fmt(f)
    }
}

/// One row of a [`TreeInfo`].
#[derive(Debug)]
pub struct NodeInfo {
    kind: Kind,
    source: &'static str,
    label: Option<&'static str>,
    arm: &'static str,
    claims: &'static [&'static str],
    line: u32,
    column: u32,
    pub(crate) parent: u16,
    /// One past the index of its last descendant.
    pub(crate) end: u16,
    pub(crate) settles_conflicts: bool,
    pub(crate) is_hard_guard: bool,
    subtree: Option<&'static TreeInfo>,
    /// Ids go first to a tree's own nodes, then to those of each subtree in turn. This is where
    /// this node's subtree starts, or else the next one's; 0 in a tree without subtrees.
    pub(crate) subtree_start: u32,
}

impl NodeInfo {
    /// What kind of node it is.
    pub const fn kind(&self) -> Kind {
        self.kind
    }

    /// Its text on one line, without label or children: `guard(me.hungry)`.
    pub const fn source(&self) -> &'static str {
        self.source
    }

    /// The label written on it.
    pub const fn label(&self) -> Option<&'static str> {
        self.label
    }

    /// The text before its `=>`: a pattern, a weight, a score or a slot's name.
    pub const fn arm(&self) -> Option<&'static str> {
        if self.arm.is_empty() { None } else { Some(self.arm) }
    }

    /// The resources in its own `#[claims(…)]`.
    pub const fn claims(&self) -> &'static [&'static str] {
        self.claims
    }

    /// Its line in [`TreeInfo::file`], from 1.
    pub const fn line(&self) -> u32 {
        self.line
    }

    /// Its column, from 1.
    pub const fn column(&self) -> u32 {
        self.column
    }

    /// The index of its parent in the same table. A slot's body has the `subtree` node for a parent.
    pub const fn parent(&self) -> Option<usize> {
        if self.parent == NO_NODE { None } else { Some(self.parent as usize) }
    }

    /// The table of the tree that it runs, if it is a `subtree` node.
    pub const fn subtree(&self) -> Option<&'static TreeInfo> {
        self.subtree
    }

    pub(crate) const fn is_slot(&self, name: &str) -> bool {
        let (Kind::Slot, Some((_, text))) =
            (self.kind, self.source.as_bytes().split_at_checked("slot ".len()))
        else {
            return false;
        };
        // The name may be followed by the values that the slot hands over.
        match text.split_at_checked(name.len()) {
            Some((start, [] | [b'(', ..])) => same_bytes(start, name.as_bytes()),
            _ => false,
        }
    }

    const fn subtree_end(&self) -> u32 {
        let size = match self.subtree {
            Some(subtree) => subtree.node_count,
            None => 0,
        };
        self.subtree_start
            .checked_add(size)
            .expect("this tree has more than 4,294,967,295 nodes, counted through its subtrees")
    }
}

#[doc(hidden)]
impl NodeInfo {
    pub const fn __new(
        kind: Kind,
        source: &'static str,
        line: u32,
        column: u32,
        parent: u16,
        end: u16,
    ) -> Self {
        Self {
            kind,
            source,
            label: None,
            arm: "",
            claims: &[],
            line,
            column,
            parent,
            end,
            settles_conflicts: false,
            is_hard_guard: false,
            subtree: None,
            subtree_start: 0,
        }
    }

    pub const fn __label(self, label: &'static str) -> Self {
        Self { label: Some(label), ..self }
    }

    pub const fn __arm(self, arm: &'static str) -> Self {
        Self { arm, ..self }
    }

    pub const fn __claims(self, claims: &'static [&'static str]) -> Self {
        Self { claims, ..self }
    }

    pub const fn __settles_conflicts(self) -> Self {
        Self { settles_conflicts: true, ..self }
    }

    pub const fn __hard_guard(self) -> Self {
        Self { is_hard_guard: true, ..self }
    }

    pub const fn __subtree(self, subtree: &'static TreeInfo) -> Self {
        Self { subtree: Some(subtree), ..self }
    }

    pub const fn __number_subtrees<const N: usize>(mut nodes: [Self; N]) -> [Self; N] {
        let (mut index, mut next_id) = (0, N as u32);
        while index < N {
            nodes[index].subtree_start = next_id;
            next_id = nodes[index].subtree_end();
            index += 1;
        }
        nodes
    }
}
