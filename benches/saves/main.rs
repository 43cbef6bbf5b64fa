//! What saving and restoring a crowd costs: in the plain form, in the durable one, and after a patch.
//!
//! It fails unless every restored crowd then does what the unsaved one does.

#[path = "../workloads/measure/cachegrind.rs"]
mod cachegrind;
mod trees;

use std::hint::black_box;
use std::time::Instant;

use bt_runtime::save::Save;
use bt_runtime::{Micros, Task, Tree};
use peak_alloc::PeakAlloc;
use serde::Serialize;
use serde::de::DeserializeOwned;

use trees::{Senses, durable, patched, plain};

#[global_allocator]
static MEMORY: PeakAlloc = PeakAlloc;

const CROWDS: [usize; 2] = [1_000, 10_000];
/// Before the save, and again after it.
const TICKS: u64 = 60;
const SAMPLES: usize = 15;

trait Villager: Save + Default + for<'s> Task<&'s mut Senses> {}

impl<T: Save + Default + for<'s> Task<&'s mut Senses>> Villager for T {}

#[derive(Clone, Copy, Debug)]
enum Format {
    Postcard,
    Json,
}

impl Format {
    fn write(self, crowd: &impl Serialize) -> Vec<u8> {
        match self {
            Self::Postcard => postcard::to_stdvec(crowd).expect("it can be saved"),
            Self::Json => serde_json::to_vec(crowd).expect("it can be saved"),
        }
    }

    fn read<T: DeserializeOwned>(self, save: &[u8]) -> T {
        match self {
            Self::Postcard => postcard::from_bytes(save).expect("it can be restored"),
            Self::Json => serde_json::from_slice(save).expect("it can be restored"),
        }
    }
}

/// Ticks each agent from `start`, with inputs of its own, and gives a hash of all their deeds.
fn run(crowd: &mut [impl Villager], start: u64) -> u32 {
    let run_one = |(seed, tree): (u64, &mut _)| {
        let (mut dice, mut senses) = (fastrand::Rng::with_seed(seed + start), Senses::default());
        for tick in start..start + TICKS {
            senses.time = Micros::from_millis(100 * tick);
            senses.bits = if tick % 20 == seed % 20 { dice.u32(..) } else { senses.bits };
            Task::tick(tree, &mut senses);
        }
        senses.deeds
    };
    (0..).zip(crowd).map(run_one).fold(0, |all, deeds| all.rotate_left(1) ^ deeds)
}

/// The fastest of some runs, in microseconds.
fn fastest<T>(mut work: impl FnMut() -> T) -> f64 {
    let sample = |_| {
        let start = Instant::now();
        let _kept = black_box(work());
        start.elapsed().as_secs_f64() * 1e6
    };
    (0..SAMPLES).map(sample).fold(f64::INFINITY, f64::min)
}

/// Bytes and microseconds for each agent, and the most bytes that restoring holds beyond its result.
fn measure<Saved: Villager, Restored: Villager>(agents: usize, format: Format) -> [f64; 4] {
    let mut crowd: Vec<Saved> = (0..agents).map(|_| Saved::default()).collect();
    run(&mut crowd, 0);
    let save = format.write(&crowd);
    let (saving, restoring) =
        (fastest(|| format.write(&crowd)), fastest(|| format.read::<Vec<Restored>>(&save)));

    let passing = crowd.iter().map(|tree| {
        let save = format.write(tree);
        MEMORY.reset_peak_usage();
        black_box(format.read::<Restored>(&save));
        MEMORY.peak_usage() - MEMORY.current_usage()
    });
    let passing = passing.max().unwrap_or(0) as f64;
    assert_eq!(
        run(&mut format.read::<Vec<Restored>>(&save), TICKS),
        run(&mut crowd, TICKS),
        "it does not go on alike"
    );
    let [bytes, saving, restoring] =
        [save.len() as f64, saving, restoring].map(|all| all / agents as f64);
    [bytes, saving, restoring, passing]
}

/// Does each work up to this one, for cachegrind. A later count less an earlier is then that of one work.
fn work_until<Saved: Villager, Restored: Villager>(last: usize) {
    let mut crowd = Vec::from_iter((0..CROWDS[0]).map(|_| Saved::default()));
    black_box((last >= 1).then(|| run(&mut crowd, 0)));
    let save = black_box((last >= 2).then(|| Format::Postcard.write(&crowd)));
    black_box(save.filter(|_| last >= 3).map(|save| Format::Postcard.read::<Vec<Restored>>(&save)));
}

fn print_instructions() -> Result<(), String> {
    println!(
        "\nInstructions for each agent, in postcard\n{:<8}{:>10}{:>10}{:>10}",
        "form", "tick", "save", "restore"
    );
    for form in ["plain", "durable", "patched"] {
        let count = |last| cachegrind::count_own_instructions(&["--run", form, last]);
        let counts = [count("0")?, count("1")?, count("2")?, count("3")?];
        let [ticks, save, restore] =
            [1, 2, 3].map(|at| (counts[at] - counts[at - 1]) as f64 / CROWDS[0] as f64);
        println!("{form:<8}{:>10.1}{save:>10.0}{restore:>10.0}", ticks / TICKS as f64);
    }
    Ok(())
}

fn main() -> Result<(), String> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let last = arguments.last().and_then(|last| last.parse().ok()).unwrap_or(0);
    match Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        ["--run", "plain", _] => work_until::<plain::Villager, plain::Villager>(last),
        ["--run", "durable", _] => work_until::<durable::Villager, durable::Villager>(last),
        ["--run", "patched", _] => work_until::<durable::Villager, patched::Villager>(last),
        [.., "--bench"] => {
            print_crowds();
            return if cachegrind::is_installed() { print_instructions() } else { Ok(()) };
        }
        // `cargo test --all-targets` runs this program too, unoptimised.
        _ => {}
    }
    Ok(())
}

fn print_crowds() {
    let sizes = [size_of::<plain::Villager>(), size_of::<durable::Villager>()];
    println!(
        "{} nodes, counting each use of a subtree. In memory, plain and durable: {sizes:?} bytes.",
        plain::Villager::NODES
    );
    println!("For each agent, and in brackets as a multiple of the plain form:");
    println!(
        "{:>7} {:<9}{:<8}{:>16}{:>16}{:>16}{:>16}",
        "agents", "format", "form", "bytes", "save, µs", "restore, µs", "passing bytes"
    );
    for (agents, format) in
        CROWDS.into_iter().flat_map(|it| [(it, Format::Postcard), (it, Format::Json)])
    {
        let rows = [
            ("plain", measure::<plain::Villager, plain::Villager>(agents, format)),
            ("durable", measure::<durable::Villager, durable::Villager>(agents, format)),
            ("patched", measure::<durable::Villager, patched::Villager>(agents, format)),
        ];
        for (form, row) in rows {
            let cells = [0, 1, 2].map(|at| {
                format!("{:>16}", format!("{:.1} ({:.1})", row[at], row[at] / rows[0].1[at]))
            });
            println!(
                "{agents:>7} {:<9}{form:<8}{}{:>16}",
                format!("{format:?}"),
                cells.concat(),
                row[3]
            );
        }
    }
}
