//! A file whose recorder is neither finished nor dropped. It holds what killing the program leaves.

use std::fs;
use std::path::Path;

use bt_runtime::behavior_tree;
use bt_runtime::record::{Recorder, Track};
use serde_json::json;

use crate::trees::Actor;
use crate::viewer::{Viewer, wait_for};

fn view_when_it_has(tick: u64, path: &Path) -> Viewer {
    wait_for("the last tick to reach the file", || {
        let viewer = Viewer::open(&fs::read(path).unwrap()).ok()?;
        (viewer.get("session")["agents"][0]["last"] == tick).then_some(viewer)
    })
}

#[test]
fn a_program_that_stops_ticking_has_every_tick_in_its_file() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let (mut recorder, mut actor) = (Recorder::create(&file).unwrap(), Actor::new("north", 0));
    for last in [94, 189] {
        (0..95).for_each(|_| actor.tick(&mut recorder));
        let viewer = view_when_it_has(last, file.path());
        assert_eq!(viewer.agents(), json!([["north", 0, last]]));
        actor.truths[last as usize].check(&viewer.frame(0, last));
    }
}

#[test]
fn a_program_that_hangs_within_a_tick_has_every_earlier_one_in_its_file() {
    behavior_tree! {
        tree Stuck(hang: &mut dyn FnMut()) { action(hang()) }
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    let (mut recorder, mut actor) = (Recorder::create(&file).unwrap(), Actor::new("north", 0));
    (0..10).for_each(|_| actor.tick(&mut recorder));
    let mut viewer = None;
    let hang: &mut dyn FnMut() = &mut || viewer = Some(view_when_it_has(9, file.path()));
    recorder.tick(&mut Track::new("stuck"), &mut Stuck::new(), hang);
    assert_eq!(viewer.unwrap().agents(), json!([["north", 0, 9]]));
}
