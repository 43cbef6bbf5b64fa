//! Trees at the limits compile and run, and those past them are refused. These take minutes:
//! `cargo test --test scale -- --ignored`.

mod growth;
mod scratch;
mod shapes;

use scratch::Scratch;
use shapes::Shape;

#[test]
#[ignore = "slow"]
fn large_trees_run_under_the_default_limits() {
    let scratch = Scratch::new("scale-run");
    let wide = ["sequence", "parallel", "match"].map(|kind| Shape::wide(kind, 2_000));
    let others = [Shape::one_leaf(), Shape::mixed(1_000), Shape::deep(256), Shape::reuse(200)];
    let nested =
        [Shape::wrappers(24, true), Shape::doubling(24), Shape::own_slot(20), Shape::chain(60)];
    let heavy = [Shape::rivals(50), Shape::large_tasks(16, false), Shape::deep_outros(200)];
    for shape in others.iter().chain(&wide).chain(&nested).chain(&heavy) {
        println!("{}", shape.name);
        scratch.write(&shape.program());
        scratch.cargo(&["run"]);
    }
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow"]
fn larger_ones_are_refused_within_two_gibibytes_and_a_minute() {
    let scratch = Scratch::new("scale-refuse");
    scratch.write(&Shape::one_leaf().program());
    scratch.cargo(&["check"]);
    for (shape, limit) in [
        (Shape::wide("sequence", 20_000), "at most 20,000 nodes"),
        (Shape::wide("match", 100_000), "at most 20,000 nodes"),
        (Shape::fan(4_097), "at most 4,096 different trees"),
        (Shape::deep(257), "at most 256 deep"),
        (Shape::deep(1_000), "at most 256 deep"),
    ] {
        scratch.write(&shape.program());
        // The time is the processor's, which a busy machine does not stretch.
        let capped = ["sh", "-c", "ulimit -v 2097152 && ulimit -t 60 && exec \"$@\"", "sh"];
        let output = scratch.try_cargo(&capped, &["check", "--message-format=short"]);
        let errors = String::from_utf8_lossy(&output.stderr);
        let is_clear = errors.contains(limit) && errors.contains("due to 1 previous error");
        assert!(is_clear, "{}: {errors}", shape.name);
    }
}
