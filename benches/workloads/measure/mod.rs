//! Measures one contestant's time, instructions and bytes.

mod allocator;
pub mod cachegrind;
pub mod crowd;
pub mod recording;
pub mod sleeping;

use std::time::{Duration, Instant};

use bt_runtime::{Micros, Status};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::harness::{Inputs, Machine, Spawn, spawn};
use crate::leaves::Context;
use crate::trees::WORKLOADS;

/// Few enough that every contestant's agents stay in cache.
pub const AGENTS: usize = 64;
/// The length of one measurement.
pub const ROUNDS: usize = 1024;
const WARM_UP_ROUNDS: usize = 64;
const TICKS: f64 = (AGENTS * ROUNDS) as f64;
const TIMING_BUDGET: Duration = Duration::from_millis(300);

fn two_threads() -> Result<ThreadPool, String> {
    let pool = ThreadPoolBuilder::new().num_threads(2).build();
    pool.map_err(|error| format!("cannot start two threads: {error}"))
}

/// One contestant on one workload.
#[derive(Clone, Copy)]
pub struct Entry {
    workload: &'static str,
    contestant: &'static str,
    spawn: Spawn,
    inputs: Inputs,
}

/// A contestant that does nothing, which shows the harness's own share.
pub const EMPTY: Entry = Entry {
    workload: "harness",
    contestant: "empty",
    spawn: spawn::<Empty>,
    inputs: Inputs::Random,
};

struct Empty;

impl Machine for Empty {
    fn new() -> Self {
        Self
    }

    #[inline(always)]
    fn tick(&mut self, _: &mut Context, _: Micros) -> Status {
        Status::Running
    }
}

impl Entry {
    pub fn find(workload: &str, contestant: &str) -> Option<Self> {
        if (workload, contestant) == (EMPTY.workload, EMPTY.contestant) {
            return Some(EMPTY);
        }
        if workload == recording::NAME {
            return recording::find(contestant);
        }
        let found = WORKLOADS.iter().find(|each| each.name == workload)?;
        let (contestant, spawn) = match contestant {
            "macro" => ("macro", found.generated),
            "hand" => ("hand", found.hand),
            "bonsai" => ("bonsai", found.bonsai?),
            _ => return None,
        };
        Some(Self { workload: found.name, contestant, spawn, inputs: found.inputs })
    }

    /// Builds the agents, warms them up and ticks them.
    pub fn run(&self, rounds: usize) {
        (self.spawn)(AGENTS, self.inputs).run(WARM_UP_ROUNDS + rounds);
    }

    /// The difference of two run lengths, in which start-up and construction cancel.
    pub fn instructions_per_tick(&self) -> Result<f64, String> {
        let count = |rounds: usize| {
            let rounds = rounds.to_string();
            cachegrind::count_own_instructions(&["--run", self.workload, self.contestant, &rounds])
        };
        Ok((count(ROUNDS)? as f64 - count(0)? as f64) / TICKS)
    }

    /// The fastest of several samples, since noise only ever adds time.
    pub fn nanoseconds_per_tick(&self) -> f64 {
        let mut population = (self.spawn)(AGENTS, self.inputs);
        population.run(WARM_UP_ROUNDS);
        let mut fastest = Duration::MAX;
        let start = Instant::now();
        while start.elapsed() < TIMING_BUDGET {
            let sample = Instant::now();
            population.run(ROUNDS);
            fastest = fastest.min(sample.elapsed());
        }
        fastest.as_secs_f64() * 1e9 / TICKS
    }

    /// Inline and heap bytes in mid-run, without the context or the allocator's own overhead.
    pub fn bytes_per_agent(&self) -> f64 {
        (self.population_bytes() - EMPTY.population_bytes()) as f64 / AGENTS as f64
    }

    fn population_bytes(&self) -> isize {
        let before = allocator::live_bytes();
        let mut population = (self.spawn)(AGENTS, self.inputs);
        population.run(WARM_UP_ROUNDS);
        allocator::live_bytes() - before
    }
}
