//! Finds a `priority`'s hard children through subtrees and slots.

use super::Caller;
use crate::{Kind, TreeInfo};

/// Whether the node is a `guard(…, hard)`, or leads to one through logs, subtrees and slots alone.
pub const fn is_hard(tree: &TreeInfo, mut node: usize, caller: Option<&Caller<'_>>) -> bool {
    // A tree on a cycle, which has an error already, is given an empty table.
    while node < tree.nodes().len() {
        let info = &tree.nodes()[node];
        match (info.kind(), info.subtree(), caller) {
            (Kind::Log, ..) if tree.child_after(node, None).is_some() => node += 1,
            (_, Some(subtree), _) => {
                return is_hard(subtree, 0, Some(&Caller { tree, node, caller }));
            }
            (Kind::Slot, _, Some(call)) => {
                let Some(body) = call.tree.body_for(call.node, info) else { break };
                return is_hard(call.tree, body, call.caller);
            }
            _ => return info.is_hard_guard,
        }
    }
    false
}
