//! The browser tests find these nodes by their labels.

use std::fmt;

use bt_runtime::behavior_tree;

pub const MARKUP: &str = "<img src=x onerror=alert(1)></script>&amp;";
/// More ticks than any scene has.
const AGES: u32 = 1_000_000_000;

pub struct World {
    pub tick: u32,
    pub alarm: bool,
}

/// Prints without the quotes of a string.
#[derive(Default)]
pub struct Markup;

impl fmt::Debug for Markup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(MARKUP)
    }
}

behavior_tree! {
    pub tree Sentry(world: &World) {
        blackboard { paces: u32, alarms: u32 }

        parallel "watch" {
            forever "count" { action(bb.paces = world.tick / 2) "pace" },
            forever "duty" {
                priority "choose" {
                    guard(world.alarm) "alarm" {
                        sequence "respond" {
                            log("alarm at {}", world.tick) "shout",
                            action(bb.alarms += 1) "tally",
                            force_success { action(Err::<(), _>("jammed")) "fire" },
                            wait_ticks(AGES) "aim",
                        }
                    },
                    subtree Patrol() "patrol",
                }
            },
        }
    }

    tree Patrol() {
        sequence "round" { wait_ticks(1) "look", wait_ticks(AGES) "walk" }
    }

    pub tree Quarrel() {
        parallel(on_conflict = wait) {
            #[claims(voice)]
            wait_ticks(3) "speak",
            #[claims(voice)]
            wait_ticks(AGES) "reply",
        }
    }

    pub tree Juggler(balls: &u32) {
        parallel { wait_until(6 / *balls == 0) "juggle", wait_ticks(AGES) "smile" }
    }

    pub tree Hostile() {
        blackboard { value: Markup }

        log("{}", MARKUP),
        force_success { action(Err::<(), _>(Markup)) },
        wait_until(MARKUP.ends_with("<img src=x>")) "<img src=x onerror=alert(1)>",
    }

    pub tree Chatter(tick: &u32) {
        force_success { if *tick == 3 { action(Err::<(), _>("jammed")) "gun" } },
        sequence "talk" { log("line {}", tick) },
    }

    /// 1,011 nodes, of which some change in every tick.
    pub tree Army() {
        parallel {
            subtree Company(),
            subtree Company(),
            subtree Company(),
            subtree Company(),
            subtree Company(),
            subtree Company(),
            subtree Company(),
            subtree Company(),
            subtree Company(),
            subtree Company() "rearguard",
        }
    }

    tree Company() {
        parallel {
            subtree Drill(pace: 1),
            subtree Drill(pace: 2),
            subtree Drill(pace: 3),
            subtree Drill(pace: 4),
            subtree Drill(pace: 5),
            subtree Drill(pace: 6),
            subtree Drill(pace: 7),
            subtree Drill(pace: 8),
            subtree Drill(pace: 9),
        }
    }

    tree Drill(pace: u32) {
        forever {
            wait_ticks(pace),
            wait_ticks(1),
            wait_ticks(pace),
            wait_ticks(2),
            wait_ticks(pace),
            wait_ticks(3),
            wait_ticks(pace),
            wait_ticks(4),
        }
    }
}
