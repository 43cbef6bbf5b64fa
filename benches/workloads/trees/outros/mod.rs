//! The cost of interruptions that take time: a fighter that sheathes its weapon and brakes before it
//! does anything else, and whom a stun pauses at any point. Its inputs keep changing.
//!
//! bonsai-bt is absent, since it can neither wind a branch down nor pause one.

pub mod hand;

use bt_runtime::behavior_tree;

use crate::harness::impl_machine;
use crate::leaves::{Check, Context, Work};

type Steady = Check<1, 0b111>;
type SeesFoe = Check<2, { 1 << 3 }>;
type Reel = Work<21, 1>;
type Aim = Work<22, 2>;
type Strike = Work<23, 3>;
type Sheathe = Work<24, 1>;
type Walk = Work<25, 4>;
type Run = Work<26, 2>;
type Brake = Work<27, 1>;

behavior_tree! {
    pub tree Generated(cx: &mut Context) {
        priority(resume) {
            guard(!Steady::holds(cx)) { task(Reel::new(cx)) },
            priority {
                guard(SeesFoe::holds(cx)) {
                    task(Aim::new(cx)),
                    try { task(Strike::new(cx)) } on_halt { task(Sheathe::new(cx)) },
                },
                try { task(Walk::new(cx)), task(Run::new(cx)) } on_halt { task(Brake::new(cx)) },
            },
        }
    }
}

impl_machine!(Generated);
