//! The tree from which the saves in `fixtures/` were made, and a world that records what it does.
//!
//! Never change what this tree is or does: a new kind of node goes in `everything.rs`. The fuzzer
//! restores it with any values, so its sums wrap.

use bt_runtime::{Control, Event, Last, Micros, Status, Step, Task, Turn, behavior_tree};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct World {
    pub t: u32,
    /// The clock reads this at `t` = 0.
    pub epoch: u64,
    pub calls: Vec<String>,
}

impl World {
    fn note(&mut self, call: impl std::fmt::Debug) {
        self.calls.push(format!("{} {call:?}", self.t));
    }

    pub fn time(&self) -> Micros {
        Micros::from_millis(self.epoch + u64::from(self.t))
    }
}

#[derive(Debug, Serialize, Deserialize)]
struct Walk {
    left: u32,
}

impl Task<&mut World> for Walk {
    fn tick(&mut self, w: &mut World) -> Status {
        w.note(&self);
        self.left = self.left.saturating_sub(1);
        if self.left == 0 { Status::Success } else { Status::Running }
    }

    fn halt(&mut self, w: &mut World) {
        w.note(("halt", self));
    }
}

/// Ticks both children, and gives up on its third tick.
#[derive(Serialize, Deserialize)]
struct Impatient(u8);

impl Control<&mut World> for Impatient {
    fn step(&mut self, _: &mut World, turn: Turn) -> Step {
        self.0 = self.0.wrapping_add(u8::from(turn.last == Last::Began));
        match turn.last {
            Last::Began => Step::Tick(0),
            Last::Ticked(0, _) => Step::Tick(1),
            _ => Step::End(if self.0 < 3 { Status::Running } else { Status::Success }),
        }
    }
}

behavior_tree! {
    #[save]
    pub tree Frozen(w: &mut World, stride: u32) {
        clock = w.time();
        random = w.t;
        blackboard { ping: Event, laps: u32 }

        priority {
            guard(w.t % 97 < 2) { fired(bb.ping), once { log("alarm"), task(Walk { left: 2 }) } },
            sequence {
                action(bb.laps = bb.laps.wrapping_add(1)),
                let n: u32 = bb.laps.checked_rem(3)?,
                let ref name: String = format!("lap {}", bb.laps),
                race {
                    sequence { wait(3ms), wait_for(bb.ping) },
                    every(Micros::from_millis(2 + u64::from(n))) { action(bb.ping.fire(())) },
                    every(2ms) { action(w.note(name)) },
                    forever { wait(1ms) },
                },
                parallel(on_conflict = wait) {
                    #[claims(legs)]
                    wait_ticks(n),
                    #[claims(legs)]
                    subtree Framed(w, pause: n) { body(w) => wait_until(w.t.is_multiple_of(3)) },
                    task(Walk { left: 2 }),
                },
                parallel(success = 2) {
                    wait_ticks(1),
                    wait_ticks(2),
                    uninterruptible { task(Walk { left: stride }) },
                },
                uninterruptible { wait_ticks(1) },
                force_success {
                    selector {
                        changed::<Option<u32>>((n == 0).then_some(n)),
                        force_failure {
                            timeout(3ms) {
                                repeat(2) { retry(3) { condition(w.t.is_multiple_of(4)) } }
                            }
                        },
                        cooldown(70ms) {
                            invert { until_failure { condition(!w.t.is_multiple_of(4)) } }
                        },
                        fresh { cooldown(Micros(n.into())) { wait_ticks(1) } },
                    }
                },
                match n {
                    0 => random {
                        1 => until_success { condition(w.t.is_multiple_of(3)) },
                        1 => wait(2ms),
                    },
                    m: u32 => utility(margin = 0.5) {
                        1.0 => for i: u32 in 0..2 { task(Walk { left: i.wrapping_add(m) }) }
                    },
                },
                reactive_sequence {
                    all(i in 0..3) { any(j in 0..3) { condition(i == j) } },
                    reactive_selector {
                        if n == 0 { condition(false) },
                        control(Impatient(0)) {
                            wait(1ms),
                            uninterruptible { task(Walk { left: 5 }) },
                        },
                    },
                },
            },
        }
    }

    #[save]
    tree Framed(w: &mut World, pause: u32) {
        clock = super;
        blackboard { visits: u32 }

        finally(|ending| bb.visits = bb.visits.wrapping_add(1); w.note((ending, bb.visits))) {
            wait(Micros::from_millis(pause.into())),
            slot body,
        }
    }
}

/// Ticks a tree some more, and gives the calls and statuses.
pub fn run(tree: &mut impl for<'w> Task<&'w mut World>, w: &mut World, ticks: u32) -> Vec<String> {
    for _ in 0..ticks {
        let status = tree.tick(w);
        w.note(status);
        w.t += 1;
    }
    std::mem::take(&mut w.calls)
}

/// The tree and its world after that many ticks.
pub fn after(ticks: u32) -> (Frozen, World) {
    let (mut tree, mut world) = (Frozen::new(4), World::default());
    run(&mut tree, &mut world, ticks);
    (tree, world)
}
