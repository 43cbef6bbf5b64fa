//! The cost of frames that hold data: a sentry with waits, timeouts, a cooldown and a `let`, ticked
//! every 10 ms with inputs that keep changing.
//!
//! bonsai-bt is absent. It has no cooldown or stored value, and its timers count the tick that
//! enters them and hand leftover time to the next node, so it cannot make the same calls.

pub mod hand;

use bt_runtime::{Micros, Status, behavior_tree};

use crate::harness::Machine;
use crate::leaves::{Check, Context, Work};

type Armed = Check<1, { 1 << 0 }>;
type HearsNoise = Check<2, { 0b11 << 1 }>;
type Track = Work<21, 2>;
type Aim = Work<22, 1>;
type Investigate = Work<23, 3, true>;
type Sweep = Work<24, 1>;

#[inline(always)]
fn find_target(cx: &mut Context) -> Option<u32> {
    let target = (cx.call(3).inputs >> 3) % 4;
    (target != 0).then_some(target)
}

#[inline(always)]
fn fire_at(cx: &mut Context, target: u32) {
    cx.call(40 + target);
}

/// Zero to 70 ms.
#[inline(always)]
fn pause(cx: &mut Context) -> Micros {
    Micros(u64::from((cx.call(4).inputs >> 5) % 8) * 10_000)
}

behavior_tree! {
    pub tree Generated(cx: &mut Context, time: &Micros) {
        clock = *time;

        selector {
            sequence {
                condition(Armed::holds(cx)),
                let target: u32 = find_target(cx)?,
                cooldown(300ms) {
                    timeout(80ms) { task(Track::new(cx)), task(Aim::new(cx)) },
                    wait(30ms),
                    action(fire_at(cx, target)),
                },
            },
            guard(HearsNoise::holds(cx)) {
                timeout(50ms) { task(Investigate::new(cx)) },
                wait(pause(cx)),
            },
            sequence { wait(40ms), task(Sweep::new(cx)) },
        }
    }
}

impl Machine for Generated {
    fn new() -> Self {
        Generated::new()
    }

    #[inline(always)]
    fn tick(&mut self, cx: &mut Context, time: Micros) -> Status {
        Generated::tick(self, cx, &time)
    }
}
