//! A quick check that the benchmark's contestants do the same work.

mod bonsai;
mod crowd;
mod harness;
mod sleeping;
mod trees;

use bt_bench_library::leaves;
use crowd::{Bonsai, Crowd, Generated, Hand};
use harness::{Checksum, Inputs, Machine, compare_checksums};
use sleeping::{CHUNK, HEAVY, LIGHT, Schedule};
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

/// The checksum of a sleeping crowd after `frames`, and how many agents those ticked.
fn run_sleeping<const READS: u32>(
    agents: usize,
    schedule: Schedule,
    pool: Option<&rayon::ThreadPool>,
    frames: usize,
) -> (u64, usize) {
    let mut crowd = sleeping::Crowd::<READS>::new(agents, schedule);
    let ticked = (0..frames).map(|_| crowd.run_frame(pool)).sum();
    (crowd.checksum(), ticked)
}

/// Long enough for every agent's inputs to change, so a missed wake would show.
#[test]
fn sleepers_act_when_polled_agents_do_but_are_seldom_ticked() {
    let (polled, polls) = run_sleeping::<LIGHT>(CROWD, Schedule::Polled, None, 1_200);
    let (light, visits) = run_sleeping::<LIGHT>(CROWD, Schedule::Sleeping, None, 1_200);
    let (heavy, _) = run_sleeping::<HEAVY>(CROWD, Schedule::Sleeping, None, 1_200);
    assert_eq!([light, heavy], [polled; 2]);
    assert!(visits * 40 < polls, "{visits} of {polls}");
    assert_ne!(run_sleeping::<LIGHT>(CROWD, Schedule::Sleeping, None, 1_199).0, polled);
}

#[test]
fn a_sleeping_crowd_does_the_same_work_on_two_threads() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    let checksum = |schedule, pool| run_sleeping::<LIGHT>(CHUNK + CROWD, schedule, pool, 80).0;
    let expected = checksum(Schedule::Polled, None);
    assert_eq!(checksum(Schedule::Polled, Some(&pool)), expected);
    assert_eq!(checksum(Schedule::Sleeping, Some(&pool)), expected);
}
