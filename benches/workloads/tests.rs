//! A quick check that the benchmark's contestants do the same work.

mod bonsai;
mod harness;
mod leaves;
mod trees;

use harness::Inputs;
use trees::WORKLOADS;

#[test]
fn contestants_agree_on_the_measured_inputs() {
    for workload in WORKLOADS {
        workload.verify(workload.inputs, 16, 400).unwrap();
    }
}

/// Fixed inputs never reach a contestant's failures and halts, which must be as real as the rest.
#[test]
fn contestants_agree_when_fixed_inputs_vary() {
    for workload in WORKLOADS.iter().filter(|each| matches!(each.inputs, Inputs::Fixed(_))) {
        workload.verify(Inputs::Random, 8, 200).unwrap();
    }
}

#[test]
fn checksums_tell_the_three_roots_apart() {
    let [selector, reactive, priority] =
        ["mixed", "mixed-reactive", "mixed-priority"].map(|name| {
            let workload = WORKLOADS.iter().find(|each| each.name == name).unwrap();
            let mut population = (workload.hand)(16, workload.inputs);
            population.run(400);
            population.checksum()
        });
    assert_ne!(selector.calls, reactive.calls);
    assert_ne!(selector.statuses, reactive.statuses);
    assert_ne!(reactive.halts, priority.halts);
}
