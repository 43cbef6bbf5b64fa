//! `bt_runtime::testing`, with what it says when a test fails.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use bt_runtime::NodeState::{Failure, Halted, Running, Success};
use bt_runtime::testing::{Coverage, Trial};
use bt_runtime::{Micros, Status, behavior_tree};

const DOOR_LINE: u32 = line!() + 2;
behavior_tree! {
    tree Door(open: &bool) { selector { condition(*open), wait_ticks(2) "knock" } }

    tree Visit(open: &bool, alarm: &bool) {
        priority "choose" {
            guard(*alarm) "flee" { wait_ticks(1) "run" },
            sequence "visit" { subtree Door(open) "front", subtree Door(&false) "back" },
        }
    }

    tree Juggle() { parallel "both" { wait_ticks(1) "left", wait_ticks(2) "right" } }

    tree Twice() { repeat(2) { slot work } }

    tree Chores() { subtree Twice() "twice" { work => wait_ticks(1) "sweep" } }

    tree Either<const FIRST: bool>() { if FIRST { wait_ticks(1) } else { wait_ticks(2) } }
}

const CALM: (&bool, &bool) = (&false, &false);
const ALARM: (&bool, &bool) = (&false, &true);

fn knocking() -> Trial<Visit> {
    let mut trial = Trial::new(Visit::new());
    trial.tick(CALM);
    trial
}

/// The message with which `test` panics. It must blame the line of this call.
#[track_caller]
fn failure<R>(test: impl FnOnce() -> R) -> String {
    thread_local!(static BLAMED: Cell<Option<(String, u32)>> = const { Cell::new(None) });
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let print = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            BLAMED.set(info.location().map(|at| (at.file().to_owned(), at.line())));
            print(info);
        }));
    });
    let payload = panic::catch_unwind(AssertUnwindSafe(test)).err().expect("it should fail");
    assert_eq!(BLAMED.take(), Some((file!().to_owned(), panic::Location::caller().line())));
    let literal = payload.downcast_ref::<&str>().map(|text| text.to_string());
    literal.unwrap_or_else(|| *payload.downcast().unwrap())
}

/// What `test` says is wrong, above the tree that it must print.
#[track_caller]
fn problem<R>(test: impl FnOnce() -> R) -> String {
    let message = failure(test);
    let (problem, tree) = message.split_once("\n\nAfter ").expect("it should print the tree");
    assert!(tree.contains("priority \"choose\""), "{tree}");
    problem.to_owned()
}

#[test]
fn a_failure_prints_the_tree_with_its_states() {
    let mut trial = Trial::new(Visit::new());
    trial.tick((&true, &false));
    trial.tick(ALARM);
    assert_eq!(
        failure(|| trial.assert_running(&["back", "knock"])),
        r#"["back", "knock"] is not running

After 2 ticks of Visit
└─▶ priority "choose"
    ├─▶ guard(*alarm) "flee"
    │   └─▶ wait_ticks(1) "run"
    └── sequence "visit"  [Halted]
        ├── subtree Door(open) "front"  [Success]
        │   └── selector  [Success]
        │       ├── condition(*open)  [Success]
        │       └── wait_ticks(2) "knock"
        └── subtree Door(&false) "back"  [Halted]
            └── selector  [Halted]
                ├── condition(*open)  [Failure]
                └── wait_ticks(2) "knock"  [Halted]
"#
    );
}

#[test]
fn each_assertion_says_what_it_found() {
    let mut trial = knocking();
    assert_eq!(problem(|| trial.assert_not_running(&["knock"])), r#"["knock"] is running"#);
    assert_eq!(problem(|| trial.assert(false, "too loud")), "too loud");
    assert_eq!(
        problem(|| trial.assert_history(&["flee"], &[Running])),
        r#"the history of ["flee"] is [Running, Failure], not [Running]"#
    );
    assert_eq!(
        problem(|| trial.assert_status(Status::Success)),
        "the last tick gave Running, not Success"
    );
    trial.halt(CALM);
    assert_eq!(
        problem(|| trial.assert_status(Status::Running)),
        "expected Running, but the tree is halted or not yet ticked"
    );
}

#[test]
fn a_path_that_names_no_node_is_an_error() {
    let mut trial = knocking();
    let unknown = r#"no node is labelled "nock"; the labels are ["back", "choose", "flee", "front", "knock", "run", "visit"]"#;
    assert_eq!(problem(|| trial.assert_not_running(&["nock"])), unknown);
    assert_eq!(problem(|| trial.is_running(&["nock", "run"])), unknown);
    assert_eq!(problem(|| trial.assert_history(&["nock"], &[])), unknown);
    assert_eq!(problem(|| trial.run_until(&["nock"], 9, |trial| trial.tick(CALM))), unknown);
    assert_eq!(problem(|| trial.assert_not_running(&[])), "a path needs at least one label");
    for path in [&["flee", "knock"][..], &["front", "visit", "knock"], &["run", "run"]] {
        assert_eq!(
            problem(|| trial.assert_not_running(path)),
            format!("no node has the path {path:?}; labels go outermost first")
        );
    }
}

#[test]
fn a_path_tells_two_uses_of_a_subtree_apart_and_may_skip_labels() {
    let trial = knocking();
    trial.assert_running(&["choose", "visit", "front", "knock"]);
    trial.assert_running(&["choose", "knock"]);
    trial.assert_not_running(&["back", "knock"]);
}

#[test]
fn a_path_leads_through_parallels_and_slots() {
    let mut juggle = Trial::new(Juggle::new());
    juggle.run_for(2, |trial| trial.tick(()));
    juggle.assert_not_running(&["both", "left"]);
    juggle.assert_running(&["both", "right"]);

    let mut chores = Trial::new(Chores::new());
    chores.tick(());
    chores.assert_running(&["twice", "sweep"]);
}

#[test]
fn the_history_has_each_start_result_and_halt() {
    let mut trial = knocking();
    trial.tick(ALARM);
    trial.halt(ALARM);
    let history = |label| -> Vec<_> {
        let records = trial.history_of(&[label]).into_iter();
        records.map(|it| (it.tick, it.state, it.cause.and_then(|cause| cause.label()))).collect()
    };
    assert_eq!(history("knock"), [(1, Running, None), (2, Halted, Some("choose"))]);
    assert_eq!(
        history("flee"),
        [(1, Running, None), (1, Failure, None), (2, Running, None), (2, Halted, None)]
    );
}

#[test]
fn a_run_may_use_its_whole_limit_and_no_more() {
    let step = |trial: &mut Trial<Visit>| trial.tick(CALM);
    assert_eq!(knocking().run_to_end(4, step), Status::Success);
    assert_eq!(problem(|| knocking().run_to_end(3, step)), "the tree did not end within 3 ticks");

    let mut trial = knocking();
    trial.run_until(&["front"], 0, step);
    trial.run_until(&["back"], 2, step);
    assert_eq!(trial.ticks(), 3);
    assert_eq!(
        problem(|| knocking().run_until(&["back"], 1, step)),
        r#"["back"] was not running within 1 tick"#
    );
}

#[test]
fn a_run_after_a_result_starts_the_tree_again() {
    let mut trial = Trial::new(Door::new());
    trial.tick(&true);
    trial.run_to_end(3, |trial| trial.tick(&false));
    trial.run_for(4, |trial| trial.tick(&false));
    trial.assert_history(&["knock"], &[Running, Success, Running, Success, Running]);
}

#[test]
fn a_step_must_tick_once() {
    assert_eq!(
        problem(|| knocking().run_for(1, |trial| trial.tree.tick(&false, &false))),
        "a step must call `Trial::tick` once, not 0 times"
    );
    assert_eq!(
        problem(|| knocking().run_to_end(9, |trial| [trial.tick(CALM), trial.tick(CALM)])),
        "a step must call `Trial::tick` once, not 2 times"
    );
}

#[test]
fn a_trial_takes_over_a_running_tree() {
    let trial = Trial::new(knocking().tree);
    trial.assert_running(&["front", "knock"]);
    let mut coverage = Coverage::new();
    coverage.add(&trial);
    assert!(coverage.to_string().starts_with("5 of 9 nodes reached"), "{coverage}");
}

#[test]
fn coverage_counts_a_subtree_once_wherever_it_ran() {
    let mut coverage = Coverage::new();
    let mut door = Trial::new(Door::new());
    door.tick(&false);
    coverage.add(&door);

    let mut visit = Trial::new(Visit::new());
    visit.tick(ALARM);
    coverage.add(&visit);
    let labels: Vec<_> = coverage.unreached().iter().map(|node| node.label()).collect();
    assert_eq!(labels, ["visit", "front", "back"].map(Some));

    visit.halt(ALARM);
    visit.tick((&true, &false));
    coverage.add(&visit);
    assert_eq!(coverage.to_string(), "9 of 9 nodes reached\n");
}

#[test]
fn coverage_joins_the_instances_of_a_generic_tree() {
    let (mut first, mut second) =
        (Trial::new(Either::<true>::new()), Trial::new(Either::<false>::new()));
    first.tick(());
    second.tick(());
    let mut coverage = Coverage::new();
    coverage.add(&first);
    assert_eq!(coverage.unreached().len(), 1);
    coverage.add(&second);
    coverage.assert_complete();
}

#[test]
fn coverage_keeps_trees_of_one_name_apart() {
    let mut coverage = Coverage::new();
    coverage.add(&Trial::new(Juggle::new()));
    {
        behavior_tree! { tree Juggle() { wait_ticks(1) } }
        let mut namesake = Trial::new(Juggle::new());
        namesake.tick(());
        coverage.add(&namesake);
    }
    assert!(coverage.to_string().starts_with("1 of 4 nodes reached"), "{coverage}");
}

#[test]
fn incomplete_coverage_points_at_the_nodes() {
    let mut coverage = Coverage::new();
    assert_eq!(failure(|| coverage.assert_complete()), "no trial was added to this coverage");

    let mut door = Trial::new(Door::new());
    door.tick(&true);
    coverage.add(&door);
    let place = format!("{}:{DOOR_LINE}:59", file!());
    assert_eq!(
        failure(|| coverage.assert_complete()),
        format!("2 of 3 nodes reached\n{place}: not reached in Door: wait_ticks \"knock\"\n")
    );
}

behavior_tree! {
    tree Lamp(uptime: &Micros, blinks: &mut u32) {
        clock = *uptime;

        forever { action(*blinks += 1), wait(1min) }
    }
}

#[test]
fn fast_forward_goes_through_each_deadline_and_ends_on_time() {
    let (mut trial, mut uptime, mut blinks) = (Trial::new(Lamp::new()), Micros(0), 0);
    for (seconds, expected) in [(3_600, (61, 121)), (30, (61, 123))] {
        let (before, time) = (uptime, Micros::from_secs(seconds));
        let status = trial.fast_forward(time, Micros(1), |trial, slept, alarm| {
            uptime += slept;
            trial.tick_with_alarm((&uptime, &mut blinks), alarm)
        });
        assert_eq!((status, uptime - before), (Status::Running, time));
        assert_eq!((blinks, trial.ticks()), expected);
    }
}

#[test]
#[should_panic(expected = "must call `tick_with_alarm`, not `tick`")]
fn fast_forward_refuses_a_plain_tick() {
    let mut trial = Trial::new(Lamp::new());
    trial.fast_forward(Micros(9), Micros(1), |trial, _, _| trial.tick((&Micros(0), &mut 0)));
}
