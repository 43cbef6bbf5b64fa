//! The cost of polling: a `reactive_selector` of eight branches, each two guards around an endless
//! task. Only the last branch is open, so every tick makes 16 checks and ticks one task.

use bonsai_bt::{Race, Select};
use bt_runtime::{Micros, Status, Task, behavior_tree};

use crate::bonsai::{Behavior, bonsai_machine, task, watch};
use crate::harness::{Inputs, Machine, impl_machine};
use crate::leaves::{Check, Context, Endless};

/// Every outer guard holds, and the last inner one.
pub const LAST_BRANCH_OPEN: Inputs = Inputs::Fixed(0xd555);

/// Writes the contestants from a list of `task id: outer bit, inner bit`.
macro_rules! contestants {
    ($($id:literal: $outer:literal, $inner:literal;)*) => {
        behavior_tree! {
            pub tree Generated(cx: &mut Context) {
                reactive_selector {$(
                    guard(Check::<{ 1 + $outer }, { 1 << $outer }>::holds(cx)) {
                        guard(Check::<{ 1 + $inner }, { 1 << $inner }>::holds(cx)) {
                            task::<Endless<$id>>(Endless)
                        }
                    },
                )*}
            }
        }

        impl Machine for Hand {
            fn new() -> Self {
                Self { running: IDLE }
            }

            #[inline(always)]
            fn tick(&mut self, cx: &mut Context, _: Micros) -> Status {
                $(
                    if Check::<{ 1 + $outer }, { 1 << $outer }>::holds(cx)
                        && Check::<{ 1 + $inner }, { 1 << $inner }>::holds(cx)
                    {
                        Endless::<$id>.tick(cx);
                        if self.running != $id {
                            return self.switch_to($id, cx);
                        }
                        return Status::Running;
                    }
                    if self.running == $id {
                        std::hint::cold_path();
                        Endless::<$id>.halt(cx);
                        self.running = IDLE;
                    }
                )*
                Status::Failure
            }
        }

        impl Hand {
            #[cold]
            fn switch_to(&mut self, task: u8, cx: &mut Context) -> Status {
                match std::mem::replace(&mut self.running, task) {
                    $($id => Endless::<$id>.halt(cx),)*
                    _ => {}
                }
                Status::Running
            }
        }

        /// The tasks have no state to lose, so bonsai-bt's memoryless selector serves. One race
        /// for each branch takes fewer instructions than either kind of sequence.
        fn behavior() -> Behavior {
            let branches = vec![$(
                Race(vec![
                    watch(Check::<{ 1 + $outer }, { 1 << $outer }>::holds),
                    watch(Check::<{ 1 + $inner }, { 1 << $inner }>::holds),
                    task::<Endless<$id>>(),
                ]),
            )*];
            Select(branches).memory(false)
        }
    };
}

const IDLE: u8 = 0;

pub struct Hand {
    /// The id of the running task, or `IDLE`.
    running: u8,
}

contestants! {
    21: 0, 1;
    22: 2, 3;
    23: 4, 5;
    24: 6, 7;
    25: 8, 9;
    26: 10, 11;
    27: 12, 13;
    28: 14, 15;
}
impl_machine!(Generated);
bonsai_machine!(Bonsai, behavior());
