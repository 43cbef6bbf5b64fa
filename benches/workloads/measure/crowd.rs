//! Measures the crowd workload at one size.

use std::time::{Duration, Instant};

use rayon::ThreadPool;

use super::allocator;
use crate::crowd::{Bonsai, Crowd, Generated, Hand, Record};
use crate::harness::{Checksum, Machine, compare_checksums};

pub const SIZES: [usize; 4] = [1_000, 10_000, 100_000, 1_000_000];
/// As long as the longest task, so that the agents are no longer in step.
const WARM_UP_ROUNDS: usize = 8;
/// A small crowd runs several rounds in a sample, to be well above the timer's resolution.
const MIN_TICKS_PER_SAMPLE: usize = 100_000;
const MIN_SAMPLES: usize = 2;
const TIMING_BUDGET: Duration = Duration::from_millis(500);

/// The contestants at one size.
pub struct Comparison {
    pub agents: usize,
    pub generated: Figures,
    pub hand: Figures,
    pub bonsai: Option<Figures>,
}

pub struct Figures {
    pub bytes_per_agent: f64,
    pub throughput: Option<Throughput>,
    checksum: Checksum,
}

/// Ticks a second.
#[derive(Clone, Copy)]
pub struct Throughput {
    pub one_thread: f64,
    pub two_threads: f64,
}

/// Builds one crowd at a time, since a million bonsai-bt agents take nearly 5 GB.
pub fn compare(agents: usize, quick: bool) -> Result<Comparison, String> {
    let pool = super::two_threads()?;
    let timed_on = (!quick).then_some(&pool);
    let generated = measure::<Generated>(agents, timed_on);
    let hand = measure::<Hand>(agents, timed_on);
    let bonsai = (!quick).then(|| measure::<Bonsai>(agents, timed_on));
    compare_checksums(generated.checksum, hand.checksum, bonsai.as_ref().map(|it| it.checksum))
        .map_err(|difference| format!("crowd of {agents}: {difference}"))?;
    Ok(Comparison { agents, generated, hand, bonsai })
}

fn measure<M: Machine + Send>(agents: usize, timed_on: Option<&ThreadPool>) -> Figures {
    // The allocator counts by thread, so bytes are taken before the pool is used.
    let before = allocator::live_bytes();
    let mut crowd = Crowd::<M>::new(agents);
    crowd.run(WARM_UP_ROUNDS);
    let bytes = (allocator::live_bytes() - before) as f64;
    Figures {
        bytes_per_agent: bytes / agents as f64 - size_of::<Record>() as f64,
        checksum: crowd.checksum(),
        throughput: timed_on.map(|pool| Throughput {
            one_thread: ticks_per_second(agents, |rounds| crowd.run(rounds)),
            two_threads: ticks_per_second(agents, |rounds| crowd.run_on(pool, rounds)),
        }),
    }
}

/// The fastest of several samples, since noise only ever adds time.
fn ticks_per_second(agents: usize, mut run: impl FnMut(usize)) -> f64 {
    let rounds = MIN_TICKS_PER_SAMPLE.div_ceil(agents);
    let (start, mut samples, mut fastest) = (Instant::now(), 0, Duration::MAX);
    while samples < MIN_SAMPLES || start.elapsed() < TIMING_BUDGET {
        let sample = Instant::now();
        run(rounds);
        fastest = fastest.min(sample.elapsed());
        samples += 1;
    }
    (agents * rounds) as f64 / fastest.as_secs_f64()
}
