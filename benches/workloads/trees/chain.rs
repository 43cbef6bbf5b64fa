//! The cost of depth: `sequence { condition, sequence { condition, … task } }`, resting in an
//! endless task at the bottom.

use bonsai_bt::Sequence;
use bt_runtime::{Micros, Status, Task, behavior_tree};

use crate::bonsai::{bonsai_machine, condition, task};
use crate::harness::{Inputs, Machine, impl_machine};
use crate::leaves::{Check, Context, Endless};

pub const ALL_OPEN: Inputs = Inputs::Fixed(u32::MAX);

type Level<const ID: u32> = Check<ID, 1>;
type Rest = Endless<100>;

/// Wraps the nodes in one sequence for each id, the first id innermost.
macro_rules! generated_chain {
    ($cx:ident, [$id:literal $($outer:literal)*], $($nodes:tt)*) => {
        generated_chain! {
            $cx, [$($outer)*], sequence { condition(Level::<$id>::holds($cx)), $($nodes)* }
        }
    };
    ($cx:ident, [], $($nodes:tt)*) => {
        behavior_tree! {
            pub tree Generated($cx: &mut Context) { $($nodes)* }
        }
    };
}

/// Writes the contestants from the ids of the conditions, innermost first.
macro_rules! chain {
    ($module:ident: $($id:literal)*) => {
        pub mod $module {
            use super::*;

            const LEVELS: &[fn(&mut Context) -> bool] = &[$(Level::<$id>::holds),*];

            generated_chain!(cx, [$($id)*], task::<Rest>(Endless));
            impl_machine!(Generated);

            pub struct Hand {
                resting: bool,
            }

            impl Machine for Hand {
                fn new() -> Self {
                    Self { resting: false }
                }

                #[inline(always)]
                fn tick(&mut self, cx: &mut Context, _: Micros) -> Status {
                    if self.resting { Rest {}.tick(cx) } else { self.enter(cx) }
                }
            }

            impl Hand {
                #[cold]
                #[inline(never)]
                fn enter(&mut self, cx: &mut Context) -> Status {
                    self.resting = LEVELS.iter().rev().all(|holds| holds(cx));
                    if self.resting { Rest {}.tick(cx) } else { Status::Failure }
                }
            }

            bonsai_machine!(
                Bonsai,
                LEVELS.iter().fold(task::<Rest>(), |inner, &holds| {
                    Sequence(vec![condition(holds), inner])
                })
            );
        }
    };
}

chain!(depth_4: 1 2 3 4);
chain!(depth_16: 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16);
chain!(depth_64:
    1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32
    33 34 35 36 37 38 39 40 41 42 43 44 45 46 47 48 49 50 51 52 53 54 55 56 57 58 59 60 61 62 63 64
);
