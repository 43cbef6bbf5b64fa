//! What the workloads benchmark takes from another crate.

pub mod leaves;
pub mod mixed;

use leaves::Context;
use mixed::*;

macro_rules! subtrees {
    ($cx:ident, [$($flee:tt)*], [$($fight:tt)*], [$($forage:tt)*], [$($patrol:tt)*]) => {
        bt_runtime::behavior_tree! {
            pub tree Flee($cx: &mut Context) { $($flee)* }
            pub tree Fight($cx: &mut Context) { $($fight)* }
            pub tree Forage($cx: &mut Context) { $($forage)* }
            pub tree Patrol($cx: &mut Context) { $($patrol)* }
        }
    };
}

with_mixed_branches!(subtrees);
