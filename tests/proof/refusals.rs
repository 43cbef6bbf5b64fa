//! Searches that must not pass, though they find no broken claim.

use std::cell::Cell;

use bt_runtime::testing::proof::{Search, Unproven};
use bt_runtime::{Micros, Signal, behavior_tree};

use crate::{PERIOD, broken, panic_of, take_recording};

behavior_tree! {
    #[derive(Clone, Hash)]
    tree Add(count: &mut u32) { action(*count += 1) }

    #[derive(Clone, Hash)]
    tree Nap(time: &Micros) {
        clock = *time;

        log("naps at {now:?}"),
        wait(1s),
    }

    #[derive(Clone, Hash)]
    tree Curfew(is_late: &mut bool, time: &Micros) {
        clock = *time;

        action(*is_late = now >= Micros::from_secs(2))
    }

    #[derive(Clone, Hash)]
    tree Dice(is_late: &mut bool, time: &Micros) {
        clock = *time;
        random = now.0 as u32;

        random { 1 => action(*is_late = true), 30 => action(()) }
    }

    #[derive(Clone, Hash)]
    tree Answer(bell: &Signal, answers: &mut u32) { fired(bell), action(*answers += 1) }
}

#[test]
fn a_search_that_reaches_its_bound_fails_and_says_so() {
    let search = Search::new(Add::new(), 0, PERIOD, |run, count| run.tick(count));
    let failure = panic_of(|| search.always("anything", |_, _| true).bound(50).prove());
    assert!(failure.starts_with("Not proved: the search stopped at its bound of 50 states. "));
    assert!(failure.contains("up to 49 steps"), "{failure}");
}

#[test]
fn reading_now_makes_the_time_part_of_the_state() {
    let curfew = || Search::new(Curfew::new(), false, PERIOD, |run, it| run.tick((it, &run.now())));
    assert_eq!(broken(curfew().always("early", |_, is_late| !is_late).run()).trial.ticks(), 20);
    assert!(matches!(curfew().bound(99).run(), Err(Unproven::Bound { reads_now: true, .. })));

    let dice = Search::new(Dice::new(), false, PERIOD, |run, it| run.tick((it, &run.now())));
    assert!(broken(dice.always("never", |_, is_late| !is_late).run()).trial.ticks() > 1);
}

#[test]
fn a_log_may_read_now() {
    let search = Search::new(Nap::new(), (), PERIOD, |run, ()| run.tick(&run.now()));
    assert_eq!(search.prove().states(), 11);
}

#[test]
fn a_tree_with_another_clock_is_refused() {
    let search = Search::new(Nap::new(), (), PERIOD, |run, ()| run.tick(&Micros(0)));
    let failure = panic_of(|| search.run());
    assert!(
        failure.starts_with("a `clock` of the tree read 0ns in the step at 100ms"),
        "{failure}"
    );
    take_recording(&failure);
}

#[test]
fn the_count_of_an_event_outside_the_state_is_kept_whole() {
    let search = Search::new(Answer::new(), (0, false), PERIOD, |run, (rings, is_answered)| {
        *rings = 3.min(*rings + 1);
        let (bell, mut answers) = (Signal::new(), 0);
        (0..*rings).for_each(|_| bell.fire());
        if run.choose("listens", [true, false]) {
            run.tick((&bell, &mut answers));
        } else {
            run.halt((&bell, &mut answers));
        }
        *is_answered = answers > 0;
    });
    // The start, and for 1, 2 and 3 rings: each count seen so far, and the moment of answering.
    assert_eq!(search.prove().states(), 1 + 2 + 3 + 5);
}

#[test]
fn a_step_that_depends_on_something_outside_is_refused() {
    let calls = Cell::new(0);
    let search = Search::new(Add::new(), 0, PERIOD, |run, count| {
        run.tick(&mut 0);
        *count = calls.replace(calls.get() + 1) % 3;
    });
    assert!(panic_of(|| search.run()).starts_with("the same choices led to another state"));
}

#[test]
fn a_panic_gains_the_shortest_run_to_it() {
    let search = Search::new(Add::new(), 0, PERIOD, |run, count| {
        *count += run.choose("bonus", [0, 5]);
        run.tick(&mut *count);
        assert!(*count < 12, "too many");
    });
    let failure = panic_of(|| search.run());
    let start = "too many\n\nBroken: nothing panics\n\nsteps 1 to 2, until 200ms: bonus = 5\n";
    assert!(failure.starts_with(start), "{failure}");
    assert_eq!(&take_recording(&failure)[1..4], b"BTR");
}

#[test]
fn a_misuse_is_named() {
    let add = |step: fn(&mut _, &mut u32)| Search::new(Add::new(), 0, PERIOD, step);
    let misspelt = add(|run, _| _ = run.tick(&mut 0)).always("", |it, _| it.is_running(&["ad"]));
    for (search, problem) in [
        (add(|_, _| {}), "a step must call `Run::tick` or `Run::halt`"),
        (
            add(|run, it| *it = run.choose("die", 0..0)),
            "there is nothing to choose from for \"die\"",
        ),
        (misspelt, "no node is labelled \"ad\""),
    ] {
        let failure = panic_of(|| search.run());
        assert!(failure.starts_with(problem), "{failure}");
        take_recording(&failure);
    }
    let timeless = panic_of(|| Search::new(Add::new(), 0, Micros(0), |run, it| run.tick(it)));
    assert_eq!(timeless, "the period of a search must be more than zero");
}
