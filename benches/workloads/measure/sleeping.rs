//! Measures the sleeping crowd against the same crowd polled.

use std::time::{Duration, Instant};

use rayon::ThreadPool;

use super::{allocator, cachegrind};
use crate::sleeping::{Crowd, HEAVY, LIGHT, Schedule};

pub const NAME: &str = "sleeping";

pub const AGENTS: usize = 10_000_000;
/// For `--quick`, and for counting instructions.
pub const FEW_AGENTS: usize = 50_000;
/// Every agent is due in the first frame, which is therefore left out.
const WARM_UP_FRAMES: usize = 10;
/// Two seconds, which is longer than any wait.
const FRAMES: usize = 120;
const COUNTED_FRAMES: usize = 30;

/// One kind of guard, under each schedule.
pub struct Comparison {
    pub polled: Figures,
    pub sleeping: Figures,
}

pub struct Figures {
    pub bytes_per_agent: f64,
    /// The share of the agents that a frame ticks.
    pub ticked: f64,
    /// For each agent and frame, whether it is ticked or not.
    pub instructions: Option<f64>,
    pub one_thread: Option<Frames>,
    pub two_threads: Option<Frames>,
    checksum: u64,
}

#[derive(Clone, Copy)]
pub struct Frames {
    pub mean: Duration,
    pub best: Duration,
}

/// A contestant's name, and what runs a few of its agents for some frames.
type Contestant = (&'static str, fn(Schedule, usize), Schedule);

const CONTESTANTS: [Contestant; 4] = [
    ("light-polled", run_few::<LIGHT>, Schedule::Polled),
    ("light-sleeping", run_few::<LIGHT>, Schedule::Sleeping),
    ("heavy-polled", run_few::<HEAVY>, Schedule::Polled),
    ("heavy-sleeping", run_few::<HEAVY>, Schedule::Sleeping),
];

/// For a profiler. Gives `None` if there is no such contestant.
pub fn run(contestant: &str, frames: usize) -> Option<()> {
    let (_, run, schedule) = CONTESTANTS.into_iter().find(|each| each.0 == contestant)?;
    run(schedule, frames);
    Some(())
}

fn run_few<const READS: u32>(schedule: Schedule, frames: usize) {
    run_frames(&mut Crowd::<READS>::new(FEW_AGENTS, schedule), None, WARM_UP_FRAMES + frames);
}

/// Builds one crowd at a time. `guards` is the first word of the contestants' names.
pub fn compare<const READS: u32>(guards: &str, quick: bool) -> Result<Comparison, String> {
    let pool = super::two_threads()?;
    let polled = measure::<READS>(&format!("{guards}-polled"), Schedule::Polled, &pool, quick)?;
    let sleeping =
        measure::<READS>(&format!("{guards}-sleeping"), Schedule::Sleeping, &pool, quick)?;
    if sleeping.checksum != polled.checksum {
        let (found, expected) = (sleeping.checksum, polled.checksum);
        return Err(format!("{guards} guards: sleeping gives {found:x}, but polling {expected:x}"));
    }
    Ok(Comparison { polled, sleeping })
}

fn measure<const READS: u32>(
    contestant: &str,
    schedule: Schedule,
    pool: &ThreadPool,
    quick: bool,
) -> Result<Figures, String> {
    let agents = if quick { FEW_AGENTS } else { AGENTS };
    let before = allocator::live_bytes();
    let mut crowd = Crowd::<READS>::new(agents, schedule);
    let bytes = allocator::live_bytes() - before;
    run_frames(&mut crowd, None, WARM_UP_FRAMES);
    let (one_thread, ticked) = run_frames(&mut crowd, None, FRAMES);
    let (two_threads, _) = run_frames(&mut crowd, Some(pool), FRAMES);
    Ok(Figures {
        bytes_per_agent: bytes as f64 / agents as f64,
        ticked: ticked as f64 / (agents * FRAMES) as f64,
        instructions: cachegrind::is_installed().then(|| instructions(contestant)).transpose()?,
        one_thread: (!quick).then_some(one_thread),
        two_threads: (!quick).then_some(two_threads),
        checksum: crowd.checksum(),
    })
}

/// Gives the frames' times, and how many agents they ticked in all.
fn run_frames<const READS: u32>(
    crowd: &mut Crowd<READS>,
    pool: Option<&ThreadPool>,
    frames: usize,
) -> (Frames, usize) {
    let (start, mut best, mut ticked) = (Instant::now(), Duration::MAX, 0);
    for _ in 0..frames {
        let frame = Instant::now();
        ticked += crowd.run_frame(pool);
        best = best.min(frame.elapsed());
    }
    (Frames { mean: start.elapsed() / frames as u32, best }, ticked)
}

/// The difference of two run lengths, in which start-up and the first frames cancel.
fn instructions(contestant: &str) -> Result<f64, String> {
    let count = |frames: usize| {
        cachegrind::count_own_instructions(&["--run", NAME, contestant, &frames.to_string()])
    };
    Ok((count(COUNTED_FRAMES)? as f64 - count(0)? as f64) / (FEW_AGENTS * COUNTED_FRAMES) as f64)
}
