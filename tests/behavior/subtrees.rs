//! Subtrees across modules and crates, and what their slots can reach.

use bt_runtime::{Micros, Tree, behavior_tree};
use bt_test_library::{Agent, Flee as RunAway, Hunt, Warily};

use crate::stage::{Play, Running, Stage, Success};

#[test]
fn a_priority_sees_the_tests_in_another_crates_subtrees() {
    behavior_tree! {
        #[derive(Clone, Debug)]
        tree Brain(me: &mut Agent) {
            priority {
                subtree RunAway(me),
                subtree Hunt(me, reach: 5),
                subtree bt_test_library::Walk(me),
            }
        }
    }
    let (mut tree, mut me) = (Brain::new(), Agent::default());
    for (afraid, prey, gait, starts) in [
        (false, None, "walk", 1),
        (false, Some(6), "walk", 1),
        (false, Some(5), "hunt", 2),
        (false, None, "hunt", 2),
        (true, None, "flee", 3),
        (false, None, "walk", 4),
    ] {
        (me.afraid, me.prey) = (afraid, prey);
        assert_eq!((tree.tick(&mut me), me.gait, me.starts), (Running, Some(gait), starts));
    }
    assert_eq!(Brain::INFO.claims(), ["legs"]);
}

#[test]
fn another_crates_tree_halts_the_body_of_its_slot() {
    behavior_tree! {
        tree Brain(me: &mut Agent) {
            blackboard { interruptions: u32 }

            subtree Warily(me) {
                work(me) => finally(bb.interruptions += 1) { subtree bt_test_library::Walk(me) }
            }
        }
    }
    let (mut tree, mut me) = (Brain::new(), Agent::default());
    tree.tick(&mut me);
    me.afraid = true;
    tree.tick(&mut me);
    assert_eq!((me.gait, tree.blackboard.interruptions), (Some("flee"), 1));
}

#[test]
fn claims_from_another_crate_are_settled_at_run_time() {
    behavior_tree! {
        tree Brain(me: &mut Agent) {
            parallel(success = 2, failure = 2, on_conflict = wait) {
                force_success { subtree RunAway(me) },
                subtree bt_test_library::Walk(me),
            }
        }
    }
    let (mut tree, mut me) = (Brain::new(), Agent { afraid: true, ..Agent::default() });
    tree.tick(&mut me);
    assert_eq!(me.gait, Some("flee"));
    me.afraid = false;
    tree.tick(&mut me);
    assert_eq!(me.gait, Some("walk"));
}

mod parts {
    use super::{Stage, behavior_tree};

    behavior_tree! {
        pub(super) tree Count(out: &mut Vec<u32>) {
            blackboard { visits: u32 }

            action(bb.visits += 1; out.push(bb.visits))
        }

        pub(super) tree Twice(target: &mut u32) { repeat(2) { slot body } }

        pub(super) tree Loud(stage: &mut Stage) { action(stage.note("in")), slot body }
    }
}

#[test]
fn each_use_has_its_own_blackboard_which_fresh_resets() {
    behavior_tree! {
        tree T(out: &mut Vec<u32>) {
            subtree parts::Count(out),
            subtree self::parts::Count(out),
            fresh { subtree parts::Count(out) },
        }
    }
    let (mut tree, mut out) = (T::new(), Vec::new());
    tree.tick(&mut out);
    tree.tick(&mut out);
    assert_eq!(out, [1, 1, 1, 2, 2, 1]);
}

#[test]
fn a_body_reaches_what_the_call_has_not_lent() {
    behavior_tree! {
        tree T(pair: &mut (u32, u32), step: u32) {
            blackboard { lent: u32, kept: u32 }

            subtree parts::Twice(&mut bb.lent) {
                body(lent) => subtree parts::Twice(&mut pair.0) {
                    body(first) => action(*lent += step; bb.kept += 1; *first += 2; pair.1 += 3)
                }
            }
        }
    }
    let (mut tree, mut pair) = (T::new(10), (0, 0));
    assert_eq!([(); 4].map(|()| tree.tick(&mut pair)), [Running, Running, Running, Success]);
    assert_eq!((tree.blackboard.lent, tree.blackboard.kept, pair), (40, 4, (8, 12)));
}

#[test]
fn a_task_in_a_body_is_lent_the_first_parameter_under_any_name() {
    behavior_tree! {
        tree T(s: &mut Stage) {
            subtree parts::Loud(s) { body(other) => task(Play::new(other, "a", "R")) }
        }
    }
    let (tree, s) = (&mut T::new(), &mut Stage::default());
    s.expect(tree, Running, "in, new a, a");
    tree.halt(s);
    assert_eq!(s.calls(), "halt a");
}

#[test]
fn a_subtree_reads_its_clock_and_seed_once_in_a_tick_that_calls_it_three_times() {
    behavior_tree! {
        tree T(s: &mut Stage) {
            race {
                priority { subtree Timed(s), task(Play::new(s, "low", "R")) },
                wait_until(s.flag),
            }
        }

        tree Timed(s: &mut Stage) {
            clock = { s.note("clock"); Micros(0) };
            random = { s.note("seed"); 0 };

            guard(s.flag) { cooldown(1s) { random { 1 => task(Play::new(s, "high", "R")) } } }
        }
    }
    let (tree, s) = (&mut T::new(), &mut Stage::default());
    s.expect(tree, Running, "clock, seed, new low, low");
    s.flag = true;
    s.expect(tree, Success, "clock, seed, halt low, new high, high, halt high");
}

trait Speaker {
    fn say(&mut self, word: &str);
}

impl Speaker for String {
    fn say(&mut self, word: &str) {
        self.push_str(word);
    }
}

behavior_tree! {
    tree Echo<T: Copy>(near: &mut dyn Speaker, far: &mut impl Speaker, times: T) {
        guard(true) { slot body(times: times) }
    }

    tree EchoTwice<T: Copy>(near: &mut dyn Speaker, far: &mut impl Speaker, times: T) {
        subtree Echo<T>(near, far, times: times) { body(near, far) => slot body(times: times) }
    }

    tree EchoThrice<'w>(near: &mut dyn Speaker, far: &mut impl Speaker, word: &'w str) {
        subtree EchoTwice<u32>(near, far, times: 2) {
            body(near, far, times: u32) => sequence {
                action(near.say(word);),
                slot body(count: times),
            }
        }
    }

    tree Canyon(near: &mut String, far: &mut String) {
        subtree EchoThrice(near, far, "ho") {
            body(_, far, _, count: u32) => repeat(count) { action(far.say("o");) }
        }
    }
}

#[test]
fn a_slot_that_is_passed_on_twice_still_gets_every_kind_of_parameter() {
    let (mut tree, mut near, mut far) = (Canyon::new(), String::new(), String::new());
    assert_eq!([(); 2].map(|()| tree.tick(&mut near, &mut far)), [Running, Success]);
    assert_eq!((near.as_str(), far.as_str()), ("ho", "oo"));
}
