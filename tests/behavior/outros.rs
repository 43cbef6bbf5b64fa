//! Halts that take time. The recorded and the random trees cover how the nodes combine.

use bt_runtime::{Event, Micros, Tree, behavior_tree};

use crate::stage::{Failure, Play, Running, Stage, Success};

mod elsewhere {
    use super::*;

    behavior_tree! {
        pub tree Gently(stage: &mut Stage) {
            try { slot work } on_halt { slot stop { task(Play::new(stage, "sigh", "RS")) } }
        }
    }
}

behavior_tree! {
    tree Duel(stage: &mut Stage) {
        blackboard { hit: Event<()> }

        priority {
            sequence { fired(bb.hit), task(Play::new(stage, "attack", "R")) },
            finally(stage.note("token")) {
                try {
                    task(Play::new(stage, "walk", "R"))
                } on_halt {
                    task(Play::new(stage, "stop", "RRS"))
                }
            },
        }
    }

    tree Errand(stage: &mut Stage) {
        guard(stage.flag) {
            subtree elsewhere::Gently(stage) {
                work(stage) => task(Play::new(stage, "work", "R")),
                stop(stage) => subtree elsewhere::Gently(stage) {
                    work(stage) => task(Play::new(stage, "stop", "RS"))
                },
            }
        }
    }

    tree Grip(stage: &mut Stage) {
        clock = stage.now;

        timeout(1s, hard) {
            guard(stage.flag) {
                try {
                    task(Play::new(stage, "grip", "F"))
                } on_end {
                    task(Play::new(stage, "release", "RSR"))
                }
            }
        }
    }
}

#[test]
fn a_winner_waits_for_the_outro_and_keeps_the_event_that_it_has_used() {
    let (mut tree, mut stage) = (Duel::new(), Stage::default());
    stage.expect(&mut tree, Running, "new walk, walk");
    tree.blackboard.hit.fire(());
    stage.expect(&mut tree, Running, "halt walk, new stop, stop");
    let stacks: Vec<_> = tree.stacks().map(|stack| stack.frames().len()).collect();
    assert_eq!((stacks, Duel::MAX_STACKS), (vec![1, 4], 2));
    stage.expect(&mut tree, Running, "stop");
    stage.expect(&mut tree, Running, "stop, token, new attack, attack");
}

#[test]
fn the_trees_own_halt_cuts_an_outro_short() {
    let (mut tree, mut stage) = (Duel::new(), Stage::default());
    tree.tick(&mut stage);
    tree.blackboard.hit.fire(());
    tree.tick(&mut stage);
    stage.calls();
    tree.halt(&mut stage);
    assert_eq!((stage.calls().as_str(), tree.stacks().count()), ("halt stop, token", 0));
}

#[test]
fn an_outro_runs_a_body_that_a_caller_in_another_module_gives() {
    let (mut tree, mut stage) = (Errand::new(), Stage::default());
    stage.flag = true;
    stage.expect(&mut tree, Running, "new work, work");
    stage.flag = false;
    stage.expect(&mut tree, Running, "halt work, new stop, stop");
    stage.flag = true;
    stage.expect(&mut tree, Failure, "stop");
}

#[test]
fn on_end_gives_the_bodys_result_and_a_hard_timeout_does_not_wait_for_it() {
    let (mut tree, mut stage) = (Grip::new(), Stage::default());
    stage.flag = true;
    stage.expect(&mut tree, Running, "new grip, grip, new release, release");
    stage.expect(&mut tree, Failure, "release");
    stage.expect(&mut tree, Running, "new grip, grip, new release, release");
    stage.flag = false;
    stage.at(999).expect(&mut tree, Running, "release");
    stage.at(1_000).expect(&mut tree, Failure, "release, halt release");
}

#[test]
fn a_generic_tree_with_derives_can_wait() {
    behavior_tree! {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        tree Base<T: Copy>(go: &bool, value: T) {
            priority {
                sequence { condition(*go), let kept: T = value, slot high(kept: kept) },
                slot low,
            }
        }

        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        tree Top(go: &bool, time: &Micros) {
            clock = *time;

            subtree Base<u8>(go, value: 7) {
                high(_, kept: u8) => action(kept == 7),
                low => try { wait(1min) } on_halt { wait(1s) },
            }
        }
    }
    let mut tree = Top::new();
    assert_eq!([false, true].map(|go| tree.tick(&go, &Micros(0))), [Running; 2]);
    let mut copy = tree;
    assert_eq!(copy, tree);
    assert_eq!(copy.tick(&false, &Micros::from_secs(1)), Success);
}

#[test]
fn a_tree_whose_slots_all_keep_their_defaults_waits_for_the_outros_of_its_subtrees() {
    behavior_tree! {
        tree Relay(stage: &mut Stage) {
            subtree elsewhere::Gently(stage) {
                work(stage) => slot work { task(Play::new(stage, "work", "R")) }
            }
        }

        tree Caller(stage: &mut Stage) {
            guard(!stage.flag) { subtree Relay(stage) }
        }
    }

    let (mut tree, mut stage) = (Caller::new(), Stage::default());
    stage.expect(&mut tree, Running, "new work, work");
    stage.flag = true;
    stage.expect(&mut tree, Running, "halt work, new sigh, sigh");
    stage.expect(&mut tree, Failure, "sigh");
}
