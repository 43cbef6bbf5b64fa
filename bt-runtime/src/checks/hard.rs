//! Finds a `priority`'s hard children through subtrees and slots.

use super::{Caller, body_for};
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
            (Kind::Slot, ..) => match (body_for(info, caller), caller) {
                (Some(body), Some(call)) => return is_hard(call.tree, body, call.caller),
                _ if tree.child_after(node, None).is_some() => node += 1,
                _ => break,
            },
            _ => return info.is_hard_guard,
        }
    }
    false
}
