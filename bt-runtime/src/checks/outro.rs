//! Finds the slot bodies that an outro runs. A caller must be able to tick those while it halts.

use crate::{Kind, TreeInfo};

/// Whether the subtree that is given this body runs it in an outro, itself or through others.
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
