//! The tree from which the saves in `fixtures/` were made, and a patched version of it.
//!
//! Never change the text of `original`: a new kind of node needs a tree and fixtures of its own. The
//! fuzzer restores both with any values, so their sums wrap.

use std::task::{Context, Poll};

use bt_runtime::job::Job;
use bt_runtime::{Control, Last, Micros, Status, Step, Task, Turn};
use serde::{Deserialize, Serialize};

#[derive(Default)]
pub struct Stage {
    pub t: u32,
    pub calls: Vec<String>,
}

impl Stage {
    fn note(&mut self, call: impl std::fmt::Debug) {
        self.calls.push(format!("{} {call:?}", self.t));
    }

    /// Ticks a tree until the time `end`, and gives its calls.
    pub fn run(mut self, tree: &mut impl for<'s> Task<&'s mut Self>, end: u32) -> Vec<String> {
        for t in self.t..end {
            self.t = t;
            tree.tick(&mut self);
        }
        self.calls
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Pace {
    Still,
    Walking(u8),
    Flying { height: f32, lane: Option<Option<i16>> },
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Travel {
    left: u8,
    pace: Pace,
}

impl Task<&mut Stage> for Travel {
    fn tick(&mut self, stage: &mut Stage) -> Status {
        stage.note(&self);
        self.left = self.left.saturating_sub(1);
        if self.left == 0 { Status::Success } else { Status::Running }
    }
}

/// Ticks its first child twice, then halts it and ticks the second to its end.
#[derive(Serialize, Deserialize)]
pub struct Relay(u8);

impl Control<&mut Stage> for Relay {
    fn step(&mut self, _: &mut Stage, turn: Turn) -> Step {
        self.0 = self.0.saturating_add(u8::from(turn.last == Last::Began));
        match turn.last {
            Last::Began if self.0 < 3 => Step::Tick(0),
            Last::Began => Step::Halt(0),
            Last::Halted(_) => Step::Tick(1),
            Last::Ticked(1, status) => Step::End(status),
            _ => Step::End(Status::Running),
        }
    }
}

/// Is done at each third tick, whatever it was asked.
pub struct Bell(u32);

impl Job<()> for Bell {
    type Output = ();

    fn is_busy(&self) -> bool {
        false
    }

    fn start(&mut self, (): ()) {}

    fn poll(&mut self, _: &mut Context<'_>) -> Poll<()> {
        if self.0.is_multiple_of(3) { Poll::Ready(()) } else { Poll::Pending }
    }

    fn cancel(&mut self) {}
}

macro_rules! version {
    ($module:ident $s:ident { $($field:tt)* } { $($node:tt)* }) => {
        pub mod $module {
            use super::*;

            bt_runtime::behavior_tree! {
                #[save(durable, version = 2)]
                pub tree Show($s: &mut Stage, stride: u8) {
                    clock = Micros::from_millis($s.t.into());
                    random = $s.t;
                    blackboard { $($field)* cue: bt_runtime::Event, scenes: u32 }

                    $($node)*
                    parallel {
                        every(7ms) { action(bb.cue.fire(())) },
                        forever { subtree Interrupted($s) },
                        forever { subtree Chosen($s) },
                        forever "scene" {
                            action(bb.scenes = bb.scenes.wrapping_add(1)),
                            let ref title: String = format!("scene {}", bb.scenes),
                            wait_for(bb.cue),
                            selector { invert { fired(bb.cue) }, force_failure { once { log("first") } }, action($s.note(title)) },
                            parallel(success = 2) {
                                wait_ticks(1),
                                uninterruptible { task(Travel { left: stride, pace: Pace::Still }) },
                                retry(3) { condition($s.t % 2 == 0) },
                            },
                            match bb.scenes % 2 {
                                0 => until_success { changed::<u32>($s.t / 3) },
                                odd: u32 => for step: u8 in [1, 2] {
                                    task(Travel { left: step, pace: Pace::Walking(odd as u8) })
                                },
                            },
                            control(Relay(0)) { subtree Gentle($s, name: 'a'), await(Bell($s.t)) },
                            fresh { cooldown(Micros(stride.into())) { until_failure { condition($s.t % 3 != 0) } } },
                        },
                    },
                }

                #[save(durable)]
                tree Gentle($s: &mut Stage, name: char) {
                    clock = super;

                    $($node)*
                    try {
                        finally(|ending| $s.note((name, ending))) { wait(4ms), slot encore { condition($s.t % 3 != 0) } }
                    } on_halt {
                        task(Travel { left: 2, pace: Pace::Flying { height: f32::INFINITY, lane: Some(None) } })
                    },
                }

                #[save(durable)]
                tree Interrupted($s: &mut Stage) {
                    clock = super;

                    $($node)*
                    priority(resume) {
                        guard($s.t % 17 < 2) { wait_until(false) },
                        sequence(memory) {
                            force_success { timeout(2ms) { subtree Gentle($s, name: 'b') } },
                            force_success {
                                priority {
                                    guard($s.t % 4 == 0) { action($s.note("cut in")) },
                                    guard($s.t % 5 != 0) { subtree Gentle($s, name: 'c') },
                                }
                            },
                            reactive_sequence {
                                all(i in 0..2) { any(j in 0..2) { condition(i == j) } },
                                reactive_selector { if $s.t % 6 == 0 { wait_ticks(1) }, subtree Gentle($s, name: 'd') },
                            },
                            race { subtree Gentle($s, name: 'e'), wait_ticks(2) },
                        },
                    },
                }

                #[save(durable)]
                tree Chosen($s: &mut Stage) {
                    clock = super;
                    random = super;
                    blackboard { $($field)* rounds: u16 }

                    action(bb.rounds = bb.rounds.wrapping_add(1); $s.note(bb.rounds)),
                    random(no_repeat, fallback) {
                        1 => try { repeat(2) { wait_ticks(1) } } on_end { wait(1ms) },
                        1 => round_robin { invert { wait_ticks(1) }, timeout(5ms) { every(1ms..3ms) { action($s.note("beat")) } } },
                        1 => subtree Gentle($s, name: 'f') { encore => wait_ticks(2) },
                    },
                    utility(margin = 0.5) {
                        ($s.t % 4) as f32 => wait_ticks(1),
                        2.0 => subtree Gentle($s, name: 'g'),
                    },
                    utility(fallback, margin = 0.5) {
                        ($s.t % 5) as f32 => wait_ticks(1),
                        3.0 => subtree Gentle($s, name: 'h'),
                    },
                }
            }
        }
    };
}

version!(original s {} {});
version!(patched s { added: u8, } { log("patched"), });

/// The original after that many ticks.
pub fn after(ticks: u32) -> original::Show {
    let mut tree = original::Show::new(3);
    Stage::default().run(&mut tree, ticks);
    tree
}
