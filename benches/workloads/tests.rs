//! A quick check that the benchmark's contestants do the same work.

mod bonsai;
mod crowd;
mod harness;
mod leaves;
mod trees;

use crowd::{Bonsai, Crowd, Generated, Hand};
use harness::{Checksum, Inputs, Machine, compare_checksums};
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

/// Enough agents for several chunks, the last of them short.
const CROWD: usize = 600;

fn crowd_checksum<M: Machine + Send>(rounds: usize) -> Checksum {
    let mut crowd = Crowd::<M>::new(CROWD);
    crowd.run(rounds);
    crowd.checksum()
}

#[test]
fn crowds_agree_and_one_that_differs_is_caught() {
    let (generated, hand) = (crowd_checksum::<Generated>(40), crowd_checksum::<Hand>(40));
    assert_ne!(hand.halts, 0, "the inputs never changed under a guard");
    assert_eq!(compare_checksums(generated, hand, Some(crowd_checksum::<Bonsai>(40))), Ok(()));
    assert!(compare_checksums(crowd_checksum::<Generated>(39), hand, None).is_err());
    assert!(compare_checksums(generated, hand, Some(crowd_checksum::<Bonsai>(39))).is_err());
}

#[test]
fn a_crowd_does_the_same_work_on_two_threads() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    let mut crowd = Crowd::<Generated>::new(CROWD);
    crowd.run_on(&pool, 40);
    assert_eq!(crowd.checksum(), crowd_checksum::<Generated>(40));
}
