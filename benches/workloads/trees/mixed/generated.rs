//! The mixed workload as trees.

use bt_runtime::behavior_tree;

use super::*;
use crate::harness::impl_machine;
use crate::leaves::Context;

/// Writes the same four branches under each root.
macro_rules! trees {
    ($cx:ident, [$($flee:tt)*], [$($fight:tt)*], [$($forage:tt)*], [$($patrol:tt)*]) => {
        behavior_tree! {
            pub tree Selector($cx: &mut Context) {
                selector { $($flee)*, $($fight)*, $($forage)*, $($patrol)* }
            }

            /// The same again. With two callers a tick would not be inlined into the harness's
            /// boundary, as the hand-written one is, and would pay for a second call.
            pub tree Crowd($cx: &mut Context) {
                selector { $($flee)*, $($fight)*, $($forage)*, $($patrol)* }
            }

            pub tree Reactive($cx: &mut Context) {
                reactive_selector { $($flee)*, $($fight)*, $($forage)*, $($patrol)* }
            }

            pub tree Priority($cx: &mut Context) {
                priority { $($flee)*, $($fight)*, $($forage)*, $($patrol)* }
            }

            pub tree Subtrees($cx: &mut Context) {
                selector {
                    subtree Flee($cx),
                    subtree Fight($cx),
                    subtree Forage($cx),
                    subtree Patrol($cx),
                }
            }

            pub tree Flee($cx: &mut Context) { $($flee)* }
            pub tree Fight($cx: &mut Context) { $($fight)* }
            pub tree Forage($cx: &mut Context) { $($forage)* }
            pub tree Patrol($cx: &mut Context) { $($patrol)* }
        }
    };
}

bt_bench_library::with_mixed_branches!(trees);

behavior_tree! {
    pub tree OtherCrate(cx: &mut Context) {
        selector {
            subtree bt_bench_library::Flee(cx),
            subtree bt_bench_library::Fight(cx),
            subtree bt_bench_library::Forage(cx),
            subtree bt_bench_library::Patrol(cx),
        }
    }
}

impl_machine!(Selector);
impl_machine!(Crowd);
impl_machine!(Reactive);
impl_machine!(Priority);
impl_machine!(Subtrees);
impl_machine!(OtherCrate);
