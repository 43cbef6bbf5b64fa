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

trees! {
    cx,
    [guard(Threatened::holds(cx)) {
        condition(CanEscape::holds(cx)),
        task(Startle::new(cx)),
        task(Turn::new(cx)),
        task(Sprint::new(cx)),
    }],
    [guard(SensesPrey::holds(cx)) {
        condition(Healthy::holds(cx)),
        selector {
            sequence { condition(InReach::holds(cx)), task(Lunge::new(cx)), task(Bite::new(cx)) },
            sequence {
                invert { condition(Cornered::holds(cx)) },
                parallel {
                    sequence { task(Circle::new(cx)), task(Close::new(cx)) },
                    sequence { task(Aim::new(cx)), task(Spit::new(cx)) },
                },
            },
            task(Growl::new(cx)),
        },
        task(Recover::new(cx)),
    }],
    [sequence {
        condition(Hungry::holds(cx)),
        task(Search::new(cx)),
        guard(SmellsFood::holds(cx)) { task(Approach::new(cx)), task(Dig::new(cx)) },
        selector { condition(Sated::holds(cx)), task(Eat::new(cx)) },
    }],
    [sequence {
        task(Rise::new(cx)),
        parallel { task(Walk::new(cx)), task(Look::new(cx)) },
        invert { condition(Lost::holds(cx)) },
        task(Rest::new(cx)),
    }]
}

impl_machine!(Selector);
impl_machine!(Crowd);
impl_machine!(Reactive);
impl_machine!(Priority);
impl_machine!(Subtrees);
