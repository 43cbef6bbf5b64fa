//! Faults that users of other libraries have met. Those that are compile errors here, an empty
//! `parallel`, a threshold of 0, a cycle and a half-typed leaf, are in `compile_errors`.

use bt_runtime::{Event, Uptime, behavior_tree};

use crate::stage::{Failure, Play, Running, Stage, Success};

#[test]
fn the_loser_of_a_race_is_halted_in_the_deciding_tick() {
    behavior_tree! {
        tree T(s: &mut Stage) {
            clock = s.now;

            race { wait(5s), task(Play::new(s, "animate", "R")) }
        }
    }
    let (tree, s) = (&mut T::new(), &mut Stage::default());
    s.expect(tree, Running, "new animate, animate");
    s.at(4_999).expect(tree, Running, "animate");
    s.at(5_000).expect(tree, Success, "halt animate");
}

#[test]
fn a_guard_in_a_parallel_halts_its_child_at_once() {
    behavior_tree! {
        tree T(s: &mut Stage) {
            parallel {
                guard(!s.flag) { task(Play::new(s, "a", "R")) },
                task(Play::new(s, "b", "R")),
            }
        }
    }
    let (tree, s) = (&mut T::new(), &mut Stage::default());
    s.expect(tree, Running, "new a, a, new b, b");
    s.flag = true;
    s.expect(tree, Failure, "halt a, halt b");
}

#[test]
fn only_the_first_halt_calls_user_code() {
    behavior_tree! {
        tree T(s: &mut Stage) {
            clock = { s.note("clock"); s.now };

            finally(s.note("finally")) { task(Play::new(s, "a", "R")) }
        }
    }
    let mut s = Stage::default();
    {
        let mut tree = T::new();
        s.expect(&mut tree, Running, "clock, new a, a");
        tree.halt(&mut s);
        assert_eq!(s.calls(), "clock, halt a, finally");
        tree.halt(&mut s);
    }
    assert_eq!(s.calls(), "");
}

#[test]
fn a_priority_halts_before_it_builds() {
    behavior_tree! {
        tree T(s: &mut Stage) {
            priority {
                sequence { condition(s.flag), task(Play::new(s, "dock", "R")) },
                task(Play::new(s, "patrol", "R")),
            }
        }
    }
    let (tree, s) = (&mut T::new(), &mut Stage::default());
    s.expect(tree, Running, "new patrol, patrol");
    s.expect(tree, Running, "patrol");
    s.flag = true;
    s.expect(tree, Running, "halt patrol, new dock, dock");
}

#[test]
fn an_earlier_child_that_starts_running_halts_the_later_one() {
    behavior_tree! {
        tree T(s: &mut Stage) {
            reactive_sequence { task(Play::new(s, "a", "SR")), task(Play::new(s, "b", "R")) }
        }
    }
    let (tree, s) = (&mut T::new(), &mut Stage::default());
    s.expect(tree, Running, "new a, a, new b, b");
    s.expect(tree, Running, "new a, a, halt b");
    s.expect(tree, Running, "a");
}

#[test]
fn a_reactive_sequence_resumes_its_running_child() {
    behavior_tree! {
        tree T(s: &mut Stage) {
            reactive_sequence { task(Play::new(s, "a", "RS")), task(Play::new(s, "b", "S")) }
        }
    }
    let (tree, s) = (&mut T::new(), &mut Stage::default());
    s.expect(tree, Running, "new a, a");
    s.expect(tree, Success, "a, new b, b");
}

#[test]
fn a_halted_timer_has_its_whole_time_again() {
    behavior_tree! {
        tree Wait(s: &mut Stage) {
            clock = s.now;

            wait(1s)
        }

        tree Timeout(s: &mut Stage) {
            clock = s.now;

            invert { timeout(1s) { action(Running) } }
        }
    }
    fn interrupt(tree: &mut impl for<'a> bt_runtime::Task<&'a mut Stage>) {
        let s = &mut Stage::default();
        s.expect(tree, Running, "");
        tree.halt(s.at(500));
        s.at(600).expect(tree, Running, "");
        s.at(1_599).expect(tree, Running, "");
        s.at(1_600).expect(tree, Success, "");
    }
    interrupt(&mut Wait::new());
    interrupt(&mut Timeout::new());
}

#[test]
fn a_failed_selector_starts_afresh() {
    behavior_tree! {
        tree T(s: &mut Stage) {
            selector {
                task(Play::new(s, "a", "F")),
                task(Play::new(s, "b", "F")),
                task(Play::new(s, "c", "F")),
            }
        }
    }
    let (tree, s) = (&mut T::new(), &mut Stage::default());
    for _ in 0..3 {
        s.expect(tree, Failure, "new a, a, new b, b, new c, c");
    }
}

#[test]
fn a_loop_makes_one_pass_a_tick() {
    behavior_tree! {
        tree T(s: &mut Stage) { until_success { condition(s.check()) } }
    }
    let (tree, s) = (&mut T::new(), &mut Stage::default());
    s.expect(tree, Running, "check");
    s.expect(tree, Running, "check");
    s.flag = true;
    s.expect(tree, Success, "check");
}

#[test]
fn a_guard_is_checked_between_the_passes_of_a_loop() {
    behavior_tree! {
        tree T(s: &mut Stage) {
            guard(!s.check()) { forever { action(s.note("steer")), action(s.note("lift")) } }
        }
    }
    let (tree, s) = (&mut T::new(), &mut Stage::default());
    s.expect(tree, Running, "check, steer, lift");
    s.expect(tree, Running, "check, steer, lift");
    s.flag = true;
    s.expect(tree, Failure, "check");
}

#[test]
fn a_finished_branch_rests() {
    behavior_tree! {
        tree T(s: &mut Stage) {
            parallel { task(Play::new(s, "a", "RS")), task(Play::new(s, "b", "RRS")) }
        }
    }
    let (tree, s) = (&mut T::new(), &mut Stage::default());
    s.expect(tree, Running, "new a, a, new b, b");
    s.expect(tree, Running, "a, b");
    s.expect(tree, Success, "b");
}

#[test]
fn a_cooldown_runs_out_while_nobody_looks() {
    behavior_tree! {
        tree T(s: &mut Stage) {
            clock = s.now;

            cooldown(1s) { action(s.note("shout")) }
        }
    }
    let (tree, s) = (&mut T::new(), &mut Stage::default());
    s.expect(tree, Success, "shout");
    s.at(1_000).expect(tree, Success, "shout");
    s.at(1_999).expect(tree, Failure, "");
    s.at(2_000).expect(tree, Success, "shout");
}

#[test]
fn a_change_is_noticed_though_the_parent_ends_on_every_tick() {
    behavior_tree! {
        tree T(s: &mut Stage) { sequence { changed::<bool>(s.flag), action(s.note("replan")) } }
    }
    let (tree, s) = (&mut T::new(), &mut Stage::default());
    s.expect(tree, Failure, "");
    s.flag = true;
    s.expect(tree, Success, "replan");
    s.expect(tree, Failure, "");
}

#[test]
fn firings_while_another_branch_runs_are_seen_once() {
    behavior_tree! {
        tree T(s: &mut Stage) {
            blackboard { hit: Event }

            selector { fired(bb.hit), invert { task(Play::new(s, "a", "RS")) } }
        }
    }
    let (tree, s) = (&mut T::new(), &mut Stage::default());
    s.expect(tree, Running, "new a, a");
    tree.blackboard.hit.fire(());
    tree.blackboard.hit.fire(());
    s.expect(tree, Failure, "a");
    s.expect(tree, Success, "");
    s.expect(tree, Failure, "new a, a");
}

#[test]
fn two_agents_share_nothing() {
    behavior_tree! {
        #[derive(Clone, Debug, PartialEq)]
        tree T() {
            blackboard { laps: u32 }

            once { wait_ticks(2), action(bb.laps += 1) }
        }
    }
    let (mut busy, mut other) = (T::new(), T::new());
    other.tick();
    let before = other.clone();
    assert_eq!([(); 4].map(|()| busy.tick()), [Running, Running, Success, Failure]);
    assert_eq!(other, before);
    assert_eq!([(); 2].map(|()| other.tick()), [Running, Success]);
}

#[test]
fn a_timeout_fires_on_time_when_the_timer_wraps() {
    behavior_tree! {
        tree T(timer: &u32) {
            clock = bb.uptime.update(*timer);
            blackboard { uptime: Uptime<1_000> }

            timeout(100ms) { action(Running) }
        }
    }
    let mut tree = T::new();
    assert_eq!([u32::MAX - 49, 49, 50].map(|timer| tree.tick(&timer)), [Running, Running, Failure]);
}

struct Frame<'a, 'b> {
    input: &'a str,
    output: &'b mut String,
}

behavior_tree! {
    tree Echo(frame: &mut Frame<'_, '_>) { action(frame.output.push_str(frame.input)) }
}

behavior_tree! {
    tree Stamp<T>(frame: &mut Frame<'_, '_>, mark: T) where T: Copy + Into<char> {
        subtree Echo(frame),
        action(frame.output.push(mark.into())),
    }
}

#[test]
fn two_invocations_two_lifetimes_and_a_where_clause() {
    let mut output = String::new();
    assert_eq!(Stamp::new(b'!').tick(&mut Frame { input: "hi", output: &mut output }), Success);
    assert_eq!(output, "hi!");
}
