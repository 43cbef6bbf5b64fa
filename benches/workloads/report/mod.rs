//! Prints the measurements as tables, and marks those that miss a target.

pub mod crowd;
pub mod sleeping;

/// What a tick or an agent costs each contestant, in one unit.
pub struct Row {
    pub workload: &'static str,
    pub generated: f64,
    pub hand: f64,
    pub bonsai: Option<f64>,
}

const MIN_BONSAI_INSTRUCTION_RATIO: f64 = 20.0;
const MAX_BYTE_RATIO: f64 = 1.25;
/// A tree this small passes whatever its ratio.
const NEGLIGIBLE_BYTES: f64 = 2.0;
/// Less than one instruction, and more than the counts' noise.
const DEPTH_TOLERANCE: f64 = 0.5;

fn max_instruction_ratio(workload: &str) -> f64 {
    match workload {
        "mixed-crate" | "outros" => 1.25,
        _ => 1.15,
    }
}

pub fn print_instructions(rows: &[Row], harness: f64) {
    let shallow_chain = rows.iter().find(|row| row.workload == "chain-4");
    let title = format!("Instructions per tick, of which the harness takes {harness:.1}");
    print_table(&title, rows, 1, |row| {
        let mut misses = Vec::new();
        let limit = max_instruction_ratio(row.workload);
        if row.generated > limit * row.hand {
            misses.push(format!("macro/hand over {limit}"));
        }
        if row.bonsai.is_some_and(|bonsai| bonsai < MIN_BONSAI_INSTRUCTION_RATIO * row.generated) {
            misses.push(format!("bonsai/macro under {MIN_BONSAI_INSTRUCTION_RATIO}"));
        }
        if row.workload.starts_with("chain")
            && shallow_chain.is_some_and(|chain| row.generated > chain.generated + DEPTH_TOLERANCE)
        {
            misses.push("costs more than chain-4".to_owned());
        }
        misses
    });
}

pub fn print_bytes(rows: &[Row]) {
    print_table("Bytes per agent, inline plus heap", rows, 0, |row| {
        let missed = row.generated > NEGLIGIBLE_BYTES.max(MAX_BYTE_RATIO * row.hand);
        Vec::from_iter(missed.then(|| format!("macro/hand over {MAX_BYTE_RATIO}")))
    });
}

/// Times depend on the machine and its load, so they have no targets.
pub fn print_times(rows: &[Row], harness: f64) {
    let title = format!("Nanoseconds per tick, of which the harness takes {harness:.1}");
    print_table(&title, rows, 1, |_| Vec::new());
}

fn cell(value: Option<f64>, decimals: usize) -> String {
    value.map_or("-".to_owned(), |value| format!("{value:.decimals$}"))
}

fn print_table(title: &str, rows: &[Row], decimals: usize, misses: impl Fn(&Row) -> Vec<String>) {
    let line = |[name, generated, hand, bonsai, over_hand, under_bonsai]: [&str; 6]| {
        format!("{name:<16}{generated:>8}{hand:>8}{bonsai:>10}{over_hand:>12}{under_bonsai:>14}")
    };
    println!("\n{title}");
    println!("{}", line(["workload", "macro", "hand", "bonsai", "macro/hand", "bonsai/macro"]));
    for row in rows {
        let figures = line([
            row.workload,
            &cell(Some(row.generated), decimals),
            &cell(Some(row.hand), decimals),
            &cell(row.bonsai, decimals),
            &cell(Some(row.generated / row.hand), 2),
            &cell(row.bonsai.map(|bonsai| bonsai / row.generated), 1),
        ]);
        match misses(row).join(", ").as_str() {
            "" => println!("{figures}"),
            misses => println!("{figures}  MISS: {misses}"),
        }
    }
}

/// Says where bonsai-bt's figures are not for the tree as written.
pub fn print_bonsai_notes(workloads: &[&str]) {
    const NO_SUCH_ROOT: &str = "bonsai-bt has no such root; a loop ticks one tree for each branch";
    println!();
    for workload in workloads {
        let note = match *workload {
            "mixed-reactive" | "mixed-priority" => NO_SUCH_ROOT,
            "timers" => "bonsai-bt is absent; it has no cooldown or let, and counts time otherwise",
            "outros" => "bonsai-bt is absent; it can neither wind a branch down nor pause one",
            _ => continue,
        };
        println!("{workload}: {note}.");
    }
}
