//! What the exhaustive search costs for each state, as the states grow, beside the bare steps that
//! it makes.

use std::cell::Cell;
use std::hint::black_box;
use std::time::Instant;

use bt_runtime::testing::proof::Search;
use bt_runtime::{Micros, behavior_tree};
use peak_alloc::PeakAlloc;

#[global_allocator]
static MEMORY: PeakAlloc = PeakAlloc;

const PERIOD: Micros = Micros::from_millis(10);
const SAMPLES: usize = 3;

#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Tank {
    is_low: bool,
    is_open: bool,
    pump: bool,
    stirrer: bool,
}

behavior_tree! {
    /// Its two timers run apart, so its states grow with the square of `time`.
    #[derive(Clone, Hash)]
    tree Mixer(tank: &mut Tank, uptime: &Micros, time: Micros) {
        clock = *uptime;

        parallel {
            forever {
                guard(tank.is_low) {
                    finally(tank.pump = false) { action(tank.pump = true), wait(time) }
                }
            },
            forever {
                guard(!tank.is_open) {
                    finally(tank.stirrer = false) { action(tank.stirrer = true), wait(time) }
                }
            },
        }
    }
}

/// Gives the states and the steps.
fn search(time: Micros) -> (usize, u64) {
    let steps = Cell::new(0);
    let proof = Search::new(Mixer::new(time), Tank::default(), PERIOD, |run, tank| {
        steps.set(steps.get() + 1);
        tank.is_low = run.choose("low", [false, true]);
        tank.is_open = run.choose("open", [false, true]);
        run.tick((tank, &run.now()))
    })
    .always("it never stirs while open", |_, tank| !(tank.stirrer && tank.is_open))
    .within("the pump stops", PERIOD, |_, tank| !tank.is_low, |_, tank| !tank.pump)
    .bound(usize::MAX)
    .prove();
    (proof.states(), steps.get())
}

fn tick(time: Micros, steps: u64) {
    let (mut tree, mut tank) = (Mixer::new(time), Tank::default());
    for step in 0..steps {
        (tank.is_low, tank.is_open) = (step & 1 != 0, step & 2 != 0);
        black_box(&mut tree).tick(black_box(&mut tank), &Micros(step * PERIOD.0));
    }
}

fn least_seconds(mut work: impl FnMut()) -> f64 {
    let sample = |_| {
        let start = Instant::now();
        work();
        start.elapsed().as_secs_f64()
    };
    (0..SAMPLES).map(sample).fold(f64::INFINITY, f64::min)
}

fn main() {
    println!("| States | Steps | Seconds | × bare ticks | Peak bytes a state |");
    println!("| ---: | ---: | ---: | ---: | ---: |");
    for time in [1, 5, 10, 20].map(Micros::from_secs) {
        MEMORY.reset_peak_usage();
        let (states, steps) = search(time);
        let bytes = MEMORY.peak_usage() / states;
        let seconds = least_seconds(|| _ = search(time));
        let ratio = seconds / least_seconds(|| tick(time, steps));
        println!("| {states} | {steps} | {seconds:.2} | {ratio:.0} | {bytes} |");
    }
}
