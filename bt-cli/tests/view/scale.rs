//! Large recordings. For the figures, run
//! `cargo test -p bt-cli --release --test view scale -- --ignored --nocapture --test-threads 1`.

use std::time::Instant;

use bt_runtime::record::{Recorder, Track};
use bt_runtime::{Tree, behavior_tree};

use crate::tape::Tape;
use crate::trees::{Sentry, letters_after};
use crate::viewer::Viewer;

behavior_tree! {
    tree Squad() {
        parallel {
            wait_ticks(1),
            wait_ticks(1),
            wait_ticks(1),
            wait_ticks(1),
            wait_ticks(2),
            wait_ticks(2),
            wait_ticks(2),
            wait_ticks(2),
        }
    }

    tree Company() {
        parallel {
            subtree Squad(),
            subtree Squad(),
            subtree Squad(),
            subtree Squad(),
            subtree Squad(),
            subtree Squad(),
            subtree Squad(),
            subtree Squad(),
            subtree Squad(),
            subtree Squad(),
        }
    }

    tree Army() {
        parallel {
            subtree Company(),
            subtree Company(),
            subtree Company(),
            subtree Company(),
            subtree Company(),
            subtree Company(),
            subtree Company(),
            subtree Company(),
            subtree Company(),
            subtree Company(),
        }
    }
}

fn measure(bytes: &[u8], nodes: usize, ticks: u64) -> Viewer {
    let start = Instant::now();
    let viewer = Viewer::open(bytes).unwrap();
    println!("{nodes} nodes, {ticks} ticks, {} kB", bytes.len() / 1024);
    println!("  written and opened in {:.0?}", start.elapsed());
    let mut random = fastrand::Rng::with_seed(1);
    for query in ["frame?tick", "log?until", "timeline?buckets=2000&unused"] {
        let mut times = [(); 200].map(|()| {
            let line = format!("GET /api/{query}={}&agent=0", random.u64(..ticks));
            let start = Instant::now();
            assert_eq!(viewer.request(&line, "", "").status, 200);
            start.elapsed()
        });
        times.sort();
        let name = query.split('?').next().unwrap();
        println!("  {name}: median {:.1?}, 99th percentile {:.1?}", times[100], times[198]);
    }
    if let Some(peak) = viewer.peak_memory() {
        println!("  peak memory {} kB", peak / 1024);
        assert!(peak < bytes.len() * 3 / 2 + (16 << 20));
    }
    assert_eq!(viewer.frame(0, u64::MAX)["tick"], ticks - 1);
    viewer
}

#[test]
#[ignore = "a measurement"]
fn a_million_ticks() {
    let mut recorder = Recorder::new(Tape::default());
    let (mut tree, mut track) = (Sentry::new(), Track::new("sentry"));
    (0..1_000_000).for_each(|time| _ = recorder.tick(&mut track, &mut tree, &time));
    let viewer = measure(&recorder.sink().bytes, Sentry::NODES, 1_000_000);
    assert_eq!(viewer.frame(0, 999_999)["values"][0]["text"], tree.blackboard.rounds.to_string());
}

#[test]
#[ignore = "a measurement"]
fn a_thousand_nodes() {
    let mut recorder = Recorder::new(Tape::default());
    let (mut tree, mut track) = (Army::new(), Track::new("army"));
    (0..10_000).for_each(|_| _ = recorder.tick(&mut track, &mut tree, ()));
    let viewer = measure(&recorder.sink().bytes, Army::NODES, 10_000);
    assert_eq!(letters_after(&viewer.frame(0, 9999)), "R".repeat(Army::NODES));
}
