//! The interpreter judges the random trees, so it must first agree with the recordings.

use bt_model::interpreter::Interpreter;
use bt_model::run::compare;
use bt_model::trace::{self, Case};

fn replay(cases: Vec<Case>, expected_count: usize) {
    assert_eq!(cases.len(), expected_count);
    for case in cases {
        let actual = Interpreter::new(&case.program).play_all(&case.moves);
        if let Err(difference) = compare(&case.moves, &case.expected, &actual) {
            panic!("{}\n{difference}", case.id);
        }
    }
}

#[test]
fn the_interpreter_replays_the_btcpp_traces() {
    replay(trace::btcpp(), 300);
}

#[test]
fn the_interpreter_replays_the_language_traces() {
    replay(trace::language(), 200);
}

#[test]
fn the_interpreter_replays_the_outro_traces() {
    replay(trace::outros(), 200);
}

#[test]
fn the_interpreter_replays_the_pause_traces() {
    replay(trace::pauses(), 100);
}
