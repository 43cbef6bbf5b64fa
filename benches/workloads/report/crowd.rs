//! Prints the crowd workload's table, and marks the figures that miss a target.

use crate::measure::crowd::{Comparison, Figures};

const MIN_TIMES_BONSAI: f64 = 20.0;
const MIN_SPEED_UP: f64 = 1.7;
/// Memory is linear while an agent's bytes are within this share of those in the smallest crowd.
const LINEAR_TOLERANCE: f64 = 0.01;

pub fn print_heading() {
    println!("\nCrowd, in million ticks a second on one thread and on two, and bytes per agent");
    println!("{}", line(["agents", "", "one", "two", "speed-up", "× bonsai", "bytes"]));
}

/// Prints a line for each contestant. Only the macro has targets.
pub fn print_size(size: &Comparison, smallest: &Comparison) {
    let figures = contestant_line(size, "macro", &size.generated);
    match misses(size, smallest).join(", ").as_str() {
        "" => println!("{figures}"),
        misses => println!("{figures}  MISS: {misses}"),
    }
    println!("{}", contestant_line(size, "hand", &size.hand));
    if let Some(bonsai) = &size.bonsai {
        println!("{}", contestant_line(size, "bonsai", bonsai));
    }
}

fn misses(size: &Comparison, smallest: &Comparison) -> Vec<String> {
    let mut misses = Vec::new();
    if times_bonsai(size, &size.generated).is_some_and(|times| times < MIN_TIMES_BONSAI) {
        misses.push(format!("under {MIN_TIMES_BONSAI} × bonsai"));
    }
    if speed_up(&size.generated).is_some_and(|speed_up| speed_up < MIN_SPEED_UP) {
        misses.push(format!("speed-up under {MIN_SPEED_UP}"));
    }
    let growth = size.generated.bytes_per_agent / smallest.generated.bytes_per_agent;
    if (growth - 1.0).abs() > LINEAR_TOLERANCE {
        misses.push("memory not linear".to_owned());
    }
    misses
}

fn speed_up(figures: &Figures) -> Option<f64> {
    figures.throughput.map(|ticks| ticks.two_threads / ticks.one_thread)
}

/// On one thread.
fn times_bonsai(size: &Comparison, figures: &Figures) -> Option<f64> {
    Some(figures.throughput?.one_thread / size.bonsai.as_ref()?.throughput?.one_thread)
}

fn contestant_line(size: &Comparison, name: &str, figures: &Figures) -> String {
    line([
        &size.agents.to_string(),
        name,
        &super::cell(figures.throughput.map(|ticks| ticks.one_thread / 1e6), 2),
        &super::cell(figures.throughput.map(|ticks| ticks.two_threads / 1e6), 2),
        &super::cell(speed_up(figures), 2),
        &super::cell(times_bonsai(size, figures), 1),
        &super::cell(Some(figures.bytes_per_agent), 1),
    ])
}

fn line([agents, name, one, two, speed_up, times_bonsai, bytes]: [&str; 7]) -> String {
    format!("{agents:>8}  {name:<8}{one:>8}{two:>8}{speed_up:>10}{times_bonsai:>10}{bytes:>9}")
}
