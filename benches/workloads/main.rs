//! Compares `behavior_tree!` with hand-written state machines and with bonsai-bt.
//!
//! Every contestant calls the same leaves on the same inputs, and the benchmark fails unless their
//! checksums agree. See [`USAGE`] for the arguments.

mod bonsai;
mod crowd;
mod harness;
mod measure;
mod report;
mod sleeping;
mod trees;

use std::process::ExitCode;

use bt_bench_library::leaves;
use measure::sleeping::NAME as SLEEPING;
use measure::{AGENTS, EMPTY, Entry, ROUNDS, cachegrind, recording};
use report::Row;
use trees::{WORKLOADS, Workload};

/// The workload that is measured by size, and so is not among [`WORKLOADS`].
const CROWD: &str = "crowd";

const USAGE: &str = "\
usage: cargo bench --bench workloads -- [--quick] [NAME...]
       cargo bench --bench workloads -- --run WORKLOAD macro|hand|bonsai ROUNDS
       cargo bench --bench workloads -- --run sleeping {light|heavy}-{polled|sleeping} FRAMES

  NAME     measure only the workloads whose names contain it
  --quick  measure neither time nor bonsai-bt
  --run    tick one contestant and print nothing, for a profiler";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (by_cargo_bench, arguments): (Vec<&str>, Vec<&str>) =
        arguments.iter().map(String::as_str).partition(|argument| *argument == "--bench");
    let outcome = match arguments[..] {
        ["--run", workload, contestant, rounds] => run_one(workload, contestant, rounds),
        // `cargo test --all-targets` runs this program too, unoptimised.
        _ if by_cargo_bench.is_empty() => Ok(()),
        _ => compare(&arguments),
    };
    if let Err(message) = &outcome {
        eprintln!("{message}");
    }
    if outcome.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn run_one(workload: &str, contestant: &str, rounds: &str) -> Result<(), String> {
    let rounds = rounds.parse().map_err(|_| USAGE)?;
    if workload == SLEEPING {
        return Ok(measure::sleeping::run(contestant, rounds).ok_or(USAGE)?);
    }
    Entry::find(workload, contestant).ok_or(USAGE)?.run(rounds);
    Ok(())
}

fn compare(arguments: &[&str]) -> Result<(), String> {
    let (flags, filters): (Vec<&str>, Vec<&str>) =
        arguments.iter().partition(|argument| argument.starts_with('-'));
    let quick = match flags[..] {
        [] => false,
        ["--quick"] => true,
        _ => return Err(USAGE.to_owned()),
    };
    let wanted = |name: &str| filters.is_empty() || filters.iter().any(|part| name.contains(part));
    let workloads: Vec<_> = WORKLOADS.iter().filter(|workload| wanted(workload.name)).collect();
    if !workloads.is_empty() {
        compare_ticks(&workloads, quick)?;
    } else if ![recording::NAME, CROWD, SLEEPING].into_iter().any(wanted) {
        let names: Vec<_> = WORKLOADS.iter().map(|workload| workload.name).collect();
        return Err(format!(
            "no workload matches; there are {}, {}, {CROWD}, {SLEEPING}",
            names.join(", "),
            recording::NAME
        ));
    }
    if wanted(recording::NAME) {
        recording::compare()?;
    }
    if wanted(CROWD) {
        compare_crowds(quick)?;
    }
    if wanted(SLEEPING) { compare_schedules(quick) } else { Ok(()) }
}

fn compare_ticks(workloads: &[&'static Workload], quick: bool) -> Result<(), String> {
    for workload in workloads {
        let bonsai = workload.bonsai.filter(|_| !quick);
        Workload { bonsai, ..**workload }.verify(workload.inputs, AGENTS, ROUNDS)?;
    }
    println!("Checksums agree on calls, statuses and halts (bonsai-bt reports no halts).");

    let names: Vec<&str> = workloads.iter().map(|workload| workload.name).collect();
    if cachegrind::is_installed() {
        let rows = measure_rows(&names, quick, Entry::instructions_per_tick)?;
        report::print_instructions(&rows, EMPTY.instructions_per_tick()?);
    } else {
        println!("\nInstructions are not counted, because valgrind is not installed.");
    }
    report::print_bytes(&measure_rows(&names, quick, |entry| Ok(entry.bytes_per_agent()))?);
    if !quick {
        let rows = measure_rows(&names, quick, |entry| Ok(entry.nanoseconds_per_tick()))?;
        report::print_times(&rows, EMPTY.nanoseconds_per_tick());
        report::print_bonsai_notes(&names);
    }
    Ok(())
}

fn compare_crowds(quick: bool) -> Result<(), String> {
    report::crowd::print_heading();
    let mut measured = Vec::new();
    for agents in measure::crowd::SIZES {
        measured.push(measure::crowd::compare(agents, quick)?);
        report::crowd::print_size(&measured[measured.len() - 1], &measured[0]);
    }
    println!("Checksums agree at every size.");
    Ok(())
}

fn compare_schedules(quick: bool) -> Result<(), String> {
    use measure::sleeping::compare;
    use report::sleeping::{HEAVY_GOAL, LIGHT_GOAL, print_guards, print_heading};

    print_heading(quick);
    print_guards("light", &compare::<{ sleeping::LIGHT }>("light", quick)?, LIGHT_GOAL);
    print_guards("heavy", &compare::<{ sleeping::HEAVY }>("heavy", quick)?, HEAVY_GOAL);
    println!("Checksums agree on when each agent acted.");
    Ok(())
}

fn measure_rows(
    workloads: &[&'static str],
    skip_bonsai: bool,
    measure: impl Fn(&Entry) -> Result<f64, String>,
) -> Result<Vec<Row>, String> {
    let row = |&workload| {
        let cost = |contestant| Entry::find(workload, contestant).as_ref().map(&measure);
        Ok(Row {
            workload,
            generated: cost("macro").expect("every workload has a tree")?,
            hand: cost("hand").expect("every workload has a hand-written machine")?,
            bonsai: if skip_bonsai { None } else { cost("bonsai").transpose()? },
        })
    };
    workloads.iter().map(row).collect()
}
