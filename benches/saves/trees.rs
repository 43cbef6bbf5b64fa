//! One villager of three trees, in each form, and after a patch.

use bt_runtime::{Event, Micros, Status, Task};
use serde::{Deserialize, Serialize};

#[derive(Default)]
pub struct Senses {
    pub time: Micros,
    pub bits: u32,
    pub alarm: Event,
    /// A hash of all that the tree has done.
    pub deeds: u32,
}

impl Senses {
    fn has(&self, bit: u32) -> bool {
        self.bits >> bit & 1 == 1
    }

    fn note(&mut self, deed: u32) {
        self.deeds = self.deeds.wrapping_mul(31).wrapping_add(deed);
    }
}

#[derive(Serialize, Deserialize)]
pub struct Walk {
    to: (i16, i16),
    steps: u8,
}

impl Task<&mut Senses> for Walk {
    fn tick(&mut self, me: &mut Senses) -> Status {
        self.steps += 1;
        me.note(self.to.0 as u32 + u32::from(self.steps));
        if self.steps < 12 { Status::Running } else { Status::Success }
    }
}

macro_rules! villager {
    ($module:ident $me:ident #[$save:meta] { $($field:tt)* } { $($node:tt)* }) => {
        pub mod $module {
            use super::*;

            bt_runtime::behavior_tree! {
                #[$save]
                pub tree Villager($me: &mut Senses) {
                    clock = $me.time;
                    random = $me.bits;
                    blackboard { $($field)* coins: u32, home: (i16, i16) = (40, -12) }

                    priority {
                        sequence "flee" {
                            fired($me.alarm),
                            cooldown(5s) { action($me.note(1)) },
                            subtree Go($me, to: bb.home),
                            wait(2s..4s),
                        },
                        guard($me.has(0) && $me.has(1)) "trade" {
                            force_success { once { action(bb.coins += 10) } },
                            $($node)*
                            finally($me.note(2)) { subtree Go($me, to: (3, 9)), wait(1s), action(bb.coins += 1) },
                        },
                        parallel "work" {
                            every(3s) { action($me.note(3)) },
                            forever {
                                random {
                                    3 => subtree Chore($me),
                                    1 => sequence "rest" { subtree Go($me, to: bb.home), wait(3s) },
                                }
                            },
                        },
                    }
                }

                #[$save]
                tree Chore($me: &mut Senses) {
                    clock = super;
                    blackboard { loads: u16 }

                    let field: (i16, i16) = (($me.bits >> 8) as u8 as i16, 5),
                    subtree Go($me, to: field),
                    $($node)*
                    repeat(3) { wait(500ms), action(bb.loads += 1; $me.note(bb.loads.into())) },
                }

                #[$save]
                tree Go($me: &mut Senses, to: (i16, i16)) {
                    clock = super;

                    retry(2) { timeout(4s) { condition(to != (0, 0)), task(Walk { to, steps: 0 }) } }
                }
            }
        }
    };
}

villager!(plain me #[save] {} {});
villager!(durable me #[save(durable)] {} {});
villager!(patched me #[save(durable)] { mood: u8, } { log("patched"), condition(me.deeds != 7), });
