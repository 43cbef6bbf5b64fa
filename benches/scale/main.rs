//! What large trees cost. Arguments choose the rows whose names hold them.

#[path = "../workloads/measure/cachegrind.rs"]
mod cachegrind;
mod growth;
mod scratch;
mod shapes;

use std::process::Command;

use scratch::Scratch;
use shapes::Shape;

const TICKS: u64 = 10_000;

fn main() {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let chosen = |mut shapes: Vec<Shape>| {
        shapes.retain(|it| wanted.is_empty() || wanted.iter().any(|word| it.name.contains(word)));
        shapes
    };
    let scratch = Scratch::new("scale-bench");

    let wide = ["sequence", "priority", "parallel", "control", "match", "random"];
    let mut built = Vec::from([100, 1_000, 10_000].map(Shape::mixed));
    built.extend(wide.map(|kind| Shape::wide(kind, 2_000)));
    built.extend([Shape::deep(250), Shape::reuse(200), Shape::fan(250), Shape::fan(500)]);
    built.extend([8, 12, 16].map(|levels| Shape::wrappers(levels, false)));
    built.extend([8, 10, 12].map(|levels| Shape::wrappers(levels, true)));
    built.extend([12, 20, 24].map(Shape::doubling));
    built.extend([2, 8, 20].map(Shape::own_slot));
    built.push(Shape::chain(60));
    print_builds(&scratch, &chosen(built));

    let ticked = [2, 8, 20].map(Shape::own_slot).into_iter().chain([10, 50].map(Shape::rivals));
    if cachegrind::is_installed() {
        print_ticks(&scratch, &chosen(ticked.collect()));
    } else {
        println!("\nInstructions are not counted, because valgrind is not installed.");
    }

    let bulky =
        [(4, false), (16, false), (4, true)].map(|(count, it)| Shape::large_tasks(count, it));
    let deep = [Shape::deep(250), Shape::deep_outros(100), Shape::deep_outros(200)];
    print_stacks(&scratch, &chosen(bulky.into_iter().chain(deep).collect()));
}

/// Seconds to check, seconds to build for release, and bytes of the stripped program.
fn build(scratch: &Scratch, shape: &Shape) -> [f64; 3] {
    scratch.write(&shape.program());
    let (check, build) = (scratch.cargo(&["check"]), scratch.cargo(&["build", "--release"]));
    scratch.cargo(&["run", "--release"]);
    let bytes = scratch.program("release").metadata().unwrap().len();
    [check.as_secs_f64(), build.as_secs_f64(), bytes as f64]
}

fn print_builds(scratch: &Scratch, shapes: &[Shape]) {
    // This also builds the dependencies.
    let [.., least_bytes] = build(scratch, &Shape::one_leaf());
    println!("{:<20}{:>9}{:>11}{:>11}", "", "check, s", "release, s", "code, KiB");
    let mut thousand: Option<[f64; 3]> = None;
    for shape in shapes {
        let [check, build, bytes] = build(scratch, shape);
        let row = [check, build, (bytes - least_bytes) / 1024.0];
        println!("{:<20}{check:>9.1}{build:>11.1}{:>11.0}", shape.name, row[2]);
        match (shape.name.as_str(), thousand) {
            ("1000 nodes", _) => thousand = Some(row),
            ("10000 nodes", Some(base)) => {
                let [check, build, size] = [0, 1, 2].map(|column| row[column] / base[column]);
                println!("{:<20}{check:>9.1}{build:>11.1}{size:>11.1}", "  × 1000 nodes");
            }
            _ => {}
        }
    }
}

fn print_ticks(scratch: &Scratch, shapes: &[Shape]) {
    println!("\n{:<20}{:>20}", "", "instructions a tick");
    for shape in shapes {
        scratch.write(&shape.program());
        scratch.cargo(&["build", "--release"]);
        // All else cancels in the difference.
        let [short, long] = [TICKS, 2 * TICKS].map(|ticks| {
            cachegrind::count_instructions(&scratch.program("release"), &[&ticks.to_string()])
                .unwrap()
        });
        println!("{:<20}{:>20.0}", shape.name, (long - short) as f64 / TICKS as f64);
    }
}

fn print_stacks(scratch: &Scratch, shapes: &[Shape]) {
    println!("\n{:<20}{:>10}{:>24}", "", "tree, KiB", "unoptimised stack, KiB");
    let sizes = Vec::from_iter((1..=2048).map(|step| 16 * step));
    for shape in shapes {
        scratch.write(&shape.program());
        scratch.cargo(&["build"]);
        let run = |kibibytes: usize| {
            let mut program = Command::new(scratch.program("debug"));
            program.env("RUST_MIN_STACK", (kibibytes << 10).to_string()).output().unwrap()
        };
        let least = sizes[sizes.partition_point(|&size| !run(size).status.success())];
        let bytes: f64 = String::from_utf8_lossy(&run(least).stdout).trim().parse().unwrap();
        println!("{:<20}{:>10.1}{least:>24}", shape.name, bytes / 1024.0);
    }
}
