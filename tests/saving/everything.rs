//! A tree with every kind of node. Those that the frozen tree lacks are added here, beside it.

use bt_runtime::behavior_tree;

use crate::frozen::{Frozen, World};

behavior_tree! {
    #[save]
    pub tree Everything(w: &mut World, stride: u32) { subtree Frozen(w, stride: stride) }
}
