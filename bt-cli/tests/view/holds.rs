//! Paused branches, and halts that wait for outros.

use std::collections::BTreeSet;

use bt_runtime::record::{Recorder, Sink, Track};
use bt_runtime::{Node, Observer, Tree};
use serde_json::Value;

use crate::courier::{Courier, DAY};
use crate::tape::Tape;
use crate::trees::{letters_after, list};
use crate::viewer::{Viewer, wait_for};

/// The nodes that are held up after a tick.
#[derive(Debug, Default, PartialEq)]
struct Holds {
    live: BTreeSet<usize>,
    paused: BTreeSet<usize>,
    waiting: BTreeSet<usize>,
}

impl Observer for Holds {
    fn __wait_for_outro(&mut self, node: Node, _: Option<Node>) {
        self.waiting.insert(node.id());
    }
}

impl Holds {
    fn of_tick(
        recorder: &mut Recorder<impl Sink>,
        track: &mut Track,
        tree: &mut Courier,
        tick: u32,
    ) -> Self {
        let mut holds = Self::default();
        recorder.tick_observed(&mut holds, track, tree, &(tick % DAY));
        for stack in tree.stacks() {
            holds.live.extend(stack.frames().map(Node::id));
            holds.paused.extend(stack.frames().map(Node::id).filter(|_| stack.is_paused()));
        }
        holds
    }

    fn shown_in(frame: &Value) -> Self {
        let letters = letters_after(frame);
        let ids = |wanted: &[char]| letters.match_indices(wanted).map(|(id, _)| id).collect();
        Self { live: ids(&['R', 'P', 'W']), paused: ids(&['P']), waiting: ids(&['W']) }
    }
}

fn record(ticks: u32, is_dropped: impl Fn(u32) -> bool) -> (Vec<u8>, Vec<Holds>) {
    let mut recorder = Recorder::new(Tape::default());
    let (mut track, mut tree) = (Track::new("courier"), Courier::new());
    let truths = (0..ticks).map(|tick| {
        recorder.sink_mut().busy = is_dropped(tick);
        Holds::of_tick(&mut recorder, &mut track, &mut tree, tick)
    });
    let truths = truths.collect();
    (recorder.sink().bytes.clone(), truths)
}

/// Each line as its tick, its kind and its node's label.
fn log(viewer: &Viewer, until: u32) -> Vec<String> {
    let tree = viewer.get("tree?id=0");
    let describe = |line: &Value| {
        let node = list(&tree["nodes"]).iter().find(|node| node["id"] == line["node"]).unwrap();
        format!("{} {} {}", line["tick"], line["kind"], node["label"]).replace('"', "")
    };
    list(&viewer.get(&format!("log?agent=0&until={until}"))["lines"]).iter().map(describe).collect()
}

#[test]
fn every_frame_agrees_with_the_program_past_several_keyframes() {
    let (bytes, truths) = record(4000, |_| false);
    assert!(bytes.len() > 64 << 10, "{}", bytes.len());
    assert!(truths.iter().any(|it| !it.paused.is_empty()));
    assert!(truths.iter().any(|it| !it.waiting.is_empty()));
    let viewer = Viewer::open(&bytes).unwrap();
    for (tick, truth) in (0..).zip(&truths).filter(|(tick, _)| *tick < 60 || tick % 7 == 0) {
        assert_eq!(Holds::shown_in(&viewer.frame(0, tick)), *truth, "tick {tick}");
    }
}

#[test]
fn the_marks_are_true_after_a_gap_at_any_hour() {
    for stride in [3, 7] {
        let is_dropped = |tick| tick % stride == 0;
        let (bytes, truths) = record(stride * DAY, is_dropped);
        let viewer = Viewer::open(&bytes).unwrap();
        for (tick, truth) in (0..).zip(&truths).filter(|(tick, _)| !is_dropped(*tick)) {
            assert_eq!(Holds::shown_in(&viewer.frame(0, tick.into())), *truth, "tick {tick}");
        }
    }
}

#[test]
fn a_viewer_that_joins_a_running_program_sees_what_is_paused() {
    let mut recorder = Recorder::serve("127.0.0.1:0").unwrap();
    let (mut track, mut tree) = (Track::new("courier"), Courier::new());
    let address = recorder.address().to_string();
    let mut tick = |hour| Holds::of_tick(&mut recorder, &mut track, &mut tree, hour);
    (0..4).for_each(|hour| _ = tick(hour));
    let viewer = Viewer::start(&[&address]).unwrap();
    let (truth, first) = wait_for("a tick", || {
        Some((tick(3), viewer.get("session")["agents"][0]["first"].as_u64()?))
    });
    assert_eq!(truth.paused.len(), 8);
    assert_eq!(Holds::shown_in(&viewer.frame(0, first)), truth);
}

#[test]
fn the_log_has_one_line_for_each_branch_and_each_wait() {
    let viewer = Viewer::open(&record(DAY, |_| false).0).unwrap();
    let expected = [
        "2 pause deliver",
        "3 pause dog",
        "4 resume dog",
        "5 resume deliver",
        "7 wait ride",
        "9 pause deliver",
        "10 resume deliver",
        "12 pause deliver",
        "13 resume brake",
        "13 wait duty",
    ];
    assert_eq!(log(&viewer, DAY), expected);
    let waits = |tick| {
        list(&viewer.frame(0, tick)["events"]).iter().filter(|it| it["kind"] == "wait").count()
    };
    assert_eq!([7, 8, 10, 13, 14].map(waits), [2, 0, 0, 5, 0]);
}
