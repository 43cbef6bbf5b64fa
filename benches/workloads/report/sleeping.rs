//! Prints the sleeping crowd's table, and marks the figures that miss a target.

use std::time::Duration;

use super::cell;
use crate::measure::sleeping::{AGENTS, Comparison, FEW_AGENTS, Figures, Frames};
use crate::sleeping::FRAME;

/// How many times faster than polling the mean frame on two threads must be.
pub const LIGHT_GOAL: f64 = 2.0;
pub const HEAVY_GOAL: f64 = 10.0;

pub fn print_heading(quick: bool) {
    let agents = if quick { FEW_AGENTS } else { AGENTS };
    println!("\nSleeping crowd of {agents}: milliseconds a frame on one thread and on two,");
    println!("and for each agent its instructions a frame and its bytes");
    let titles =
        ["one: mean", "best", "two: mean", "best", "× polled", "% ticked", "instr.", "bytes"];
    println!("{}", line("guards", "", titles.map(str::to_owned)));
}

pub fn print_guards(guards: &str, Comparison { polled, sleeping }: &Comparison, goal: f64) {
    let means = polled.two_threads.zip(sleeping.two_threads);
    let speed_up = means.map(|(polled, sleeping)| polled.mean.div_duration_f64(sleeping.mean));
    let mut misses = Vec::new();
    if sleeping.two_threads.is_some_and(|frames| frames.mean >= FRAME.into()) {
        misses.push("over a frame".to_owned());
    }
    if speed_up.is_some_and(|speed_up| speed_up < goal) {
        misses.push(format!("under {goal} × polled"));
    }
    println!("{}", line(guards, "polled", cells(polled, None)));
    let figures = line(guards, "sleeping", cells(sleeping, speed_up));
    match misses.join(", ").as_str() {
        "" => println!("{figures}"),
        misses => println!("{figures}  MISS: {misses}"),
    }
}

fn cells(figures: &Figures, speed_up: Option<f64>) -> [String; 8] {
    let millis = |frames: Option<Frames>, pick: fn(Frames) -> Duration| {
        cell(frames.map(|frames| pick(frames).as_secs_f64() * 1e3), 1)
    };
    [
        millis(figures.one_thread, |frames| frames.mean),
        millis(figures.one_thread, |frames| frames.best),
        millis(figures.two_threads, |frames| frames.mean),
        millis(figures.two_threads, |frames| frames.best),
        cell(speed_up, 1),
        cell(Some(figures.ticked * 100.0), 1),
        cell(figures.instructions, 1),
        cell(Some(figures.bytes_per_agent), 0),
    ]
}

fn line(guards: &str, schedule: &str, cells: [String; 8]) -> String {
    format!("{guards:<8}{schedule:<8}{}", cells.map(|cell| format!("{cell:>11}")).concat())
}
