//! What a search says of invariants and responses.

use std::hash::{Hash, Hasher};

use bt_runtime::testing::proof::{Search, Unproven};
use bt_runtime::{Micros, NodeState, Status, behavior_tree};

use crate::{PERIOD, broken, panic_of, take_recording};

#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Shaft {
    is_open: bool,
    motor: bool,
}

behavior_tree! {
    #[derive(Clone, Hash)]
    tree Lift(shaft: &mut Shaft, time: &Micros) {
        clock = *time;

        guard(!shaft.is_open) {
            wait(200ms) "warn",
            finally(shaft.motor = false) {
                action(shaft.motor = true),
                uninterruptible { wait(300ms) "start" },
                #[allow(never_runs)]
                selector { wait(1s) "travel", action(()) "never" },
            },
        }
    }
}

fn lift() -> Search<'static, Lift, Shaft> {
    Search::new(Lift::new(), Shaft::default(), PERIOD, |run, shaft| {
        shaft.is_open = run.choose("open", [false, true]);
        run.tick((shaft, &run.now()))
    })
}

fn stops_within(millis: u64) -> Search<'static, Lift, Shaft> {
    let limit = Micros::from_millis(millis);
    lift().within("it stops", limit, |_, it| it.is_open, |_, it| !it.motor || !it.is_open)
}

#[test]
fn a_proof_gives_its_claims_its_states_and_what_no_run_reaches() {
    let proof = stops_within(300)
        .always("it warns with the motor off", |trial, it| {
            !(trial.is_running(&["warn"]) && it.motor)
        })
        .prove();
    let text = proof.to_string();
    let start = format!(
        "Proved: it warns with the motor off\nProved: it stops within 300ms (at worst 300ms)\n\
         {} states; 10 of 11 nodes reached\n",
        proof.states()
    );
    assert!(text.starts_with(&start) && text.ends_with("action \"never\"\n"), "{text}");
}

#[test]
fn each_state_is_counted_once() {
    // Idle with the door shut or open, and the wait with each of its ten times left.
    behavior_tree! {
        #[derive(Clone, Hash)]
        tree Hold(is_open: &bool, time: &Micros) {
            clock = *time;

            guard(!*is_open) { wait(1s) }
        }
    }
    let search = || {
        Search::new(Hold::new(), false, PERIOD, |run, is_open| {
            *is_open = run.choose("open", [false, true]);
            run.tick((is_open, &run.now()))
        })
    };
    assert_eq!(search().bound(12).prove().states(), 12);
    assert!(matches!(search().bound(11).run(), Err(Unproven::Bound { states: 11, steps: 9, .. })));
}

#[test]
fn a_broken_invariant_gives_the_shortest_run() {
    let safe = || lift().always("never on while open", |_, it| !(it.motor && it.is_open));
    let run = broken(safe().run());
    assert_eq!(
        run.to_string(),
        r#"Broken: never on while open

steps 1 to 3, until 300ms: open = false
step 4, at 400ms: open = true

After 4 ticks of Lift
└─▶ guard(!shaft.is_open)
    └─▶ sequence
        ├── wait(200ms) "warn"  [Success]
        └─▶ finally(shaft.motor = false)
            └─▶ sequence
                ├── action(shaft.motor = true)  [Success]
                ├─▶ uninterruptible
                │   └─▶ wait(300ms) "start"
                └── selector
                    ├── wait(1s) "travel"
                    └── action(()) "never"
"#
    );
    assert!(run.world.motor && run.world.is_open);
    run.trial.assert_history(&["warn"], &[NodeState::Running, NodeState::Success]);

    let failure = panic_of(|| safe().prove());
    assert!(failure.starts_with(&run.to_string()));
    assert_eq!(take_recording(&failure), run.recording);
}

#[test]
fn the_start_is_checked_too() {
    let run = broken(lift().always("it has run", |trial, _| trial.last_status().is_some()).run());
    assert_eq!(run.trial.ticks(), 0);
}

#[test]
fn a_response_may_come_on_the_dot_and_no_later() {
    stops_within(300).prove();
    assert_eq!(broken(stops_within(299).run()).trial.ticks(), 7);
    assert_eq!(broken(stops_within(200).run()).trial.ticks(), 6);
}

#[test]
fn a_response_is_owed_even_if_its_trigger_has_gone() {
    let search =
        lift().within("it stops", Micros::from_secs(1), |_, it| it.is_open, |_, it| !it.motor);
    assert!(!broken(search.run()).world.is_open);
}

#[test]
fn a_delay_counts_against_a_response() {
    let search = Search::new(Lift::new(), Shaft::default(), PERIOD, |run, shaft| {
        let lag = run.choose("lag", [0, 50]);
        run.delay(Micros::from_millis(lag));
        shaft.is_open |= run.choose("opens", [false, true]);
        run.tick((shaft, &run.now()))
    });
    let proof = search.within("stops", Micros::from_secs(1), |_, it| it.is_open, |_, it| !it.motor);
    assert!(proof.prove().to_string().contains("(at worst 450ms)"));
}

#[test]
fn a_response_that_nothing_triggers_is_not_proved() {
    let outcome = lift().within("it lands", PERIOD, |_, _| false, |_, _| true).run();
    assert!(matches!(outcome, Err(Unproven::NeverTriggered { .. })));
}

#[test]
fn a_claim_sees_what_happened_in_a_step_to_a_known_state() {
    // The tree is idle and the door open, as in an earlier state.
    let is_halted = |it: &bt_runtime::testing::Transition| it.state == NodeState::Halted;
    let search = lift().always("", |trial, _| !trial.history_of(&["travel"]).iter().any(is_halted));
    let run = broken(search.run());
    assert_eq!(run.trial.last_status(), Some(Status::Failure));
}

#[test]
fn a_step_may_halt_the_tree() {
    let search = Search::new(Lift::new(), Shaft::default(), PERIOD, |run, shaft| {
        match run.choose("off", [false, true]) {
            true => run.halt((shaft, &run.now())),
            false => _ = run.tick((shaft, &run.now())),
        }
    });
    let search = search.always("it never stops", |trial, _| {
        trial.history_of(&["start"]).iter().all(|it| it.state != NodeState::Halted)
    });
    assert!(broken(search.run()).to_string().contains("step 4, at 400ms: off = true"));
}

#[test]
fn later_choices_may_depend_on_earlier_ones() {
    behavior_tree! {
        #[derive(Clone, Hash)]
        tree Idle() { condition(true) }
    }
    let search = Search::new(Idle::new(), (0, 0), PERIOD, |run, pair| {
        let first = run.choose("first", 0..4);
        *pair = (first, if first == 2 { 0 } else { run.choose("second", 0..=first) });
        run.tick(())
    });
    assert_eq!(search.prove().states(), 1 + 2 + 1 + 4);
}

#[test]
fn worlds_that_hash_alike_are_still_told_apart() {
    #[derive(Clone, PartialEq, Eq)]
    struct Count(u8);

    impl Hash for Count {
        fn hash<H: Hasher>(&self, _: &mut H) {}
    }

    behavior_tree! {
        #[derive(Clone, Hash)]
        tree Add(count: &mut u8) { action(*count += 1) }
    }
    let search = Search::new(Add::new(), Count(0), PERIOD, |run, count| run.tick(&mut count.0));
    assert_eq!(broken(search.always("few", |_, count| count.0 < 9).run()).trial.ticks(), 9);
}
