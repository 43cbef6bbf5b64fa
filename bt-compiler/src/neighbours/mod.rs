//! What the trees of one invocation can know of each other without waiting for rustc.

mod graph;
mod merge;

use crate::nodes::{Callee, Kind, Typed};
use crate::syntax::{Node, Tree};
pub use {graph::Graph, merge::merged};

/// Tells each call what its tree surely lacks, in itself and its subtrees. The code and the state for
/// that would compile to nothing in any case, but take rustc long to get through.
pub fn describe_callees(trees: &mut [Tree], graph: &Graph) {
    let anywhere = |has: fn(&Tree) -> bool| graph.through_subtrees(trees.iter().map(has));
    let has_try = anywhere(|tree| tree.root.walk().any(|node| node.kind() == Kind::Try));
    let probes_slots = anywhere(Tree::probes_own_slots);
    let remembers =
        anywhere(|tree| tree.blackboard.is_some() || tree.root.walk().any(Node::may_remember));
    let has_readings = anywhere(Tree::has_own_readings);

    for tree in trees {
        // A save lists the lasting state of every call.
        let (is_saved, mut pending) = (tree.save.is_some(), vec![&mut tree.root]);
        while let Some(node) = pending.pop() {
            if let Typed::Subtree(call) = &mut node.typed {
                call.callee = graph.callee(call).map_or(Callee::UNKNOWN, |index| Callee {
                    may_have_try: has_try[index],
                    may_probe_slots: probes_slots[index],
                    may_remember: remembers[index] || is_saved,
                    may_have_readings: has_readings[index],
                });
            }
            pending.extend(&mut node.children);
        }
    }
}
