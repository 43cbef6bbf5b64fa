//! Compile time and code size of large trees. Arguments choose the rows whose names hold them.

mod scratch;
mod shapes;

use scratch::Scratch;
use shapes::Shape;

/// Seconds to check, seconds to build for release, and bytes of the stripped program.
fn measure(scratch: &Scratch, shape: &Shape) -> [f64; 3] {
    scratch.write(&shape.program());
    let (check, build) = (scratch.cargo(&["check"]), scratch.cargo(&["build", "--release"]));
    scratch.cargo(&["run", "--release"]);
    [check.as_secs_f64(), build.as_secs_f64(), scratch.release_bytes() as f64]
}

fn main() {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let wide = ["sequence", "priority", "parallel", "control", "match", "random"];
    let mut shapes = vec![Shape::mixed(100), Shape::mixed(1_000), Shape::mixed(10_000)];
    shapes.extend(wide.map(|kind| Shape::wide(kind, 2_000)));
    shapes.extend([Shape::deep(250), Shape::reuse(200)]);
    shapes.retain(|it| wanted.is_empty() || wanted.iter().any(|word| it.name.contains(word)));

    let scratch = Scratch::new("scale-bench");
    // This also builds the dependencies.
    let [.., least_bytes] = measure(&scratch, &Shape::one_leaf());
    println!("{:<18}{:>9}{:>11}{:>11}", "", "check, s", "release, s", "code, KiB");
    let mut thousand: Option<[f64; 3]> = None;
    for shape in &shapes {
        let [check, build, bytes] = measure(&scratch, shape);
        let row = [check, build, (bytes - least_bytes) / 1024.0];
        println!("{:<18}{check:>9.1}{build:>11.1}{:>11.0}", shape.name, row[2]);
        match (shape.name.as_str(), thousand) {
            ("1000 nodes", _) => thousand = Some(row),
            ("10000 nodes", Some(base)) => {
                let [check, build, size] = [0, 1, 2].map(|column| row[column] / base[column]);
                println!("{:<18}{check:>9.1}{build:>11.1}{size:>11.1}", "  × 1000 nodes");
            }
            _ => {}
        }
    }
}
