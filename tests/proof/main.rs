//! The exhaustive search.

mod claims;
mod completeness;
mod refusals;

use bt_runtime::testing::proof::{Counterexample, Proof, Unproven};
use bt_runtime::{Micros, Tree};

const PERIOD: Micros = Micros::from_millis(100);

#[track_caller]
fn broken<T: Tree, W>(outcome: Result<Proof, Unproven<T, W>>) -> Counterexample<T, W> {
    match outcome {
        Err(Unproven::Broken(run)) => *run,
        other => panic!("expected a counterexample: {other:?}"),
    }
}

#[track_caller]
fn panic_of<R>(run: impl FnOnce() -> R) -> String {
    let panic = std::panic::catch_unwind(std::panic::AssertUnwindSafe(run)).err().expect("a panic");
    let text = panic.downcast_ref::<&str>().map(|text| text.to_string());
    text.unwrap_or_else(|| *panic.downcast().unwrap())
}

/// Takes the recording that a failure names.
fn take_recording(failure: &str) -> Vec<u8> {
    let (_, path) = failure.split_once("cargo bt view ").expect("a recording is named");
    let recording = std::fs::read(path).unwrap();
    std::fs::remove_file(path).unwrap();
    recording
}
