//! Matches slots with the bodies that a call gives for them.

use super::Caller;
use crate::{Kind, NodeInfo, TreeInfo};

/// What [`body_number`] gives for a slot that is left to its default.
pub const UNFILLED: u16 = u16::MAX;

/// The index of the slot's body, in the caller's table.
pub(super) const fn body_for(slot: &NodeInfo, caller: Option<&Caller<'_>>) -> Option<usize> {
    match caller {
        Some(call) => call.tree.body_for(call.node, slot),
        None => None,
    }
}

/// The place of the slot's body among those of the call, as they are written.
pub const fn body_number(tree: &TreeInfo, slot: usize, caller: Option<&Caller<'_>>) -> u16 {
    let (Some(body), Some(call)) = (body_for(&tree.nodes()[slot], caller), caller) else {
        return UNFILLED;
    };
    let (mut number, mut child) = (0, call.node + 1);
    while child != body {
        (number, child) = (number + 1, call.tree.nodes()[child].end as usize);
    }
    number
}

/// Whether the subtree that is given this body runs it in an outro, itself or through others.
/// The caller must then be able to tick it while it halts.
pub const fn runs_in_outro(tree: &TreeInfo, body: usize) -> bool {
    // A tree on a cycle, which has an error already, is given an empty table.
    let Some(call) = tree.nodes()[body].parent() else { return false };
    let (Some(callee), Some(name)) = (tree.nodes()[call].subtree(), tree.nodes()[body].arm())
    else {
        return false;
    };
    let mut node = 0;
    while node < callee.nodes().len() && !callee.nodes()[node].is_slot(name) {
        node += 1;
    }
    while node < callee.nodes().len() {
        let Some(parent) = callee.nodes()[node].parent() else { break };
        match callee.nodes()[parent].kind() {
            Kind::Try if node != parent + 1 => return true,
            Kind::Subtree if runs_in_outro(callee, node) => return true,
            _ => node = parent,
        }
    }
    false
}
