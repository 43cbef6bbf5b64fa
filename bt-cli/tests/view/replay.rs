//! What is served of a sound file.

use bt_runtime::record::Recorder;
use serde_json::{Value, json};

use crate::tape::Tape;
use crate::trees::{Actor, id_of, letters_after, list};
use crate::viewer::Viewer;

/// Enough for several keyframes.
const TICKS: u64 = 1800;

fn record(ticks: u64, is_dropped: impl Fn(u64) -> bool) -> (Viewer, [Actor; 2]) {
    let mut recorder = Recorder::new(Tape::default());
    let mut actors = [Actor::new("north", 0), Actor::new("south", 4)];
    for tick in 0..ticks {
        recorder.sink_mut().busy = is_dropped(tick);
        actors.iter_mut().for_each(|actor| actor.tick(&mut recorder));
    }
    (Viewer::open(&recorder.sink().bytes).unwrap(), actors)
}

#[test]
fn every_frame_agrees_with_the_stacks_and_the_blackboard() {
    let (viewer, actors) = record(TICKS, |_| false);
    for (agent, actor) in (0..).zip(&actors) {
        let mut previous = viewer.frame(agent, 0);
        for (tick, truth) in (0..).zip(&actor.truths) {
            let frame = viewer.frame(agent, tick);
            truth.check(&frame);
            assert_eq!(letters_after(&frame), truth.letters_after);
            assert_eq!([&frame["tick"], &frame["missed"]], [tick, 0]);
            for (now, then) in list(&frame["values"]).iter().zip(list(&previous["values"])) {
                assert_eq!(now["changed"], now["text"] != then["text"], "{frame}");
            }
            previous = frame;
        }
    }
}

#[test]
fn the_log_and_the_timeline_agree_with_the_frames() {
    let (viewer, _) = record(TICKS, |tick| (500..700).contains(&tick));
    let mut events = Vec::new();
    for tick in (0..500).chain(700..TICKS) {
        for mut event in list(&viewer.frame(0, tick)["events"]).iter().cloned() {
            event["tick"] = tick.into();
            events.push(event);
        }
    }
    let matching = |kinds: &[&str], from: u64, to: u64| -> Vec<Value> {
        let within = events.iter().filter(|e| (from..to).contains(&e["tick"].as_u64().unwrap()));
        within.filter(|e| kinds.iter().any(|kind| e["kind"] == *kind)).cloned().collect()
    };

    for (until, limit) in [(0, 200), (9, 1), (600, 200), (1777, 5000), (9999, 30), (50, 0)] {
        let lines = matching(&["log", "error", "conflict"], 0, until + 1);
        let log = viewer.get(&format!("log?agent=0&until={until}&limit={limit}"));
        assert_eq!(list(&log["lines"]), &lines[lines.len().saturating_sub(limit)..]);
    }
    for buckets in [1, 7, 200] {
        let timeline = viewer.get(&format!("timeline?agent=0&buckets={buckets}"));
        for (column, kinds) in [
            ("changes", &["start", "success", "failure"][..]),
            ("halts", &["halt"]),
            ("logs", &["log"]),
            ("errors", &["error", "conflict"]),
        ] {
            let edge = |bucket| bucket * TICKS / buckets;
            let counts = (0..buckets).map(|at| matching(kinds, edge(at), edge(at + 1)).len());
            assert_eq!(timeline[column], counts.collect::<Value>(), "{column}");
        }
    }
}

#[test]
fn a_gap_is_shown_and_the_state_after_it_is_true() {
    let is_dropped = |tick| tick < 3 || tick % 13 >= 9;
    let (viewer, [actor, _]) = record(200, is_dropped);
    for tick in (0..200).filter(|&tick| !is_dropped(tick)) {
        let frame = viewer.frame(0, tick);
        actor.truths[tick as usize].check(&frame);
        assert_eq!(frame["missed"], if tick % 13 == 0 { 4 } else { 0 });
    }
    for (asked, given) in [("10", 13), ("10&dir=back", 8), ("-1", 3), ("999", 199)] {
        assert_eq!(viewer.get(&format!("frame?agent=0&tick={asked}"))["tick"], given);
    }
    let timeline = viewer.get("timeline?agent=0&buckets=2000");
    let gaps: Value = (0..15).map(|at| json!([13 * at + 9, 13 * at + 12])).collect();
    assert_eq!((&timeline["gaps"], list(&timeline["halts"]).len()), (&gaps, 197));
}

#[test]
fn a_halted_node_keeps_its_cause() {
    let (viewer, _) = record(11, |_| false);
    let (round, frame) = (id_of("round"), viewer.frame(0, 10));
    let tree = viewer.get("tree?id=0");
    let priority = list(&tree["nodes"]).iter().find(|node| node["kind"] == "priority").unwrap();
    assert_eq!(frame["causes"][round.to_string()], priority["id"]);
    let halted = frame["before"].as_str().unwrap().matches('H').count();
    assert_eq!(frame["causes"].as_object().unwrap().len(), halted);
}

#[test]
fn a_halt_of_the_whole_tree_is_a_tick() {
    let (mut recorder, mut actor) = (Recorder::new(Tape::default()), Actor::new("north", 0));
    actor.tick(&mut recorder);
    actor.halt(&mut recorder);
    let frame = Viewer::open(&recorder.sink().bytes).unwrap().frame(0, 1);
    assert_eq!(frame["outcome"], "halted");
    assert!(!letters_after(&frame).contains('R'));
    let halt = json!({"kind": "halt", "node": id_of("stride"), "cause": null});
    assert!(list(&frame["events"]).contains(&halt), "{frame}");
}
