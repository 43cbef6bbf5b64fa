//! A recording of each format version, which every release must open. Never record them again.

use serde_json::{Value, json};

use crate::trees::{letters_after, list};
use crate::viewer::Viewer;

pub const PATH: &str = "tests/fixtures/recordings/version-1.btr";

pub fn view() -> Viewer {
    Viewer::start(&[PATH]).unwrap()
}

#[test]
fn its_agents_and_its_tree_open() {
    let viewer = view();
    let session = json!({
        "source": "version-1.btr", "live": false, "connected": false,
        "notice": null, "paused": null, "breakpoints": [],
        "agents": [
            {"id": 0, "name": "north", "tree": 0, "first": 0, "last": 11},
            {"id": 1, "name": "süd", "tree": 0, "first": 0, "last": 10},
        ],
    });
    assert_eq!(viewer.get("session"), session);

    let tree = viewer.get("tree?id=0");
    assert_eq!(tree["name"], "Sentry");
    let fields = json!([{"owner": null, "name": "rounds"}, {"owner": null, "name": "alarms"}]);
    assert_eq!(tree["fields"], fields);
    let parents: Value = list(&tree["nodes"]).iter().map(|node| node["parent"].clone()).collect();
    assert_eq!(parents, json!([null, 0, 1, 2, 2, 2, 0, 6, 7, 7, 6, 10, 11, 10]));
    let in_subtree = json!({
        "id": 13, "parent": 11, "kind": "wait_ticks", "source": "wait_ticks(2)", "label": "stride",
        "arm": "", "claims": ["legs"],
        "tree": "Walk", "file": "bt-cli/tests/view/trees.rs", "line": 11, "column": 25,
    });
    assert_eq!(tree["nodes"][12], in_subtree);
    assert_eq!(tree["nodes"][13]["tree"], "Sentry");
}

#[test]
fn every_kind_of_event_opens() {
    let viewer = view();
    assert_eq!(letters_after(&viewer.frame(0, 0)), "RF....RSFSRR.R");
    assert_eq!(letters_after(&viewer.frame(0, 9)), "RRRSSRHSFSHHSH");
    let halt = |node| json!({"kind": "halt", "node": node, "cause": null});
    let halted = json!({
        "tick": 11, "outcome": "halted", "missed": 0,
        "before": "RRRSSRHSFSHHSH", "causes": {"6": 0, "10": 0, "11": 0, "13": 0},
        "events": ([5, 2, 1, 0].map(halt)),
        "values": [{"text": "3", "changed": false}, {"text": "1", "changed": false}],
    });
    assert_eq!(viewer.frame(0, 11), halted);
    let lines = json!([
        {"tick": 8, "kind": "error", "node": 8, "text": "\"no lamp\""},
        {"tick": 8, "kind": "conflict", "node": 12, "holder": 11, "text": "legs"},
        {"tick": 9, "kind": "log", "node": 4, "text": "alarm at 9"},
    ]);
    assert_eq!(viewer.get("log?agent=0&until=11&limit=3")["lines"], lines);

    // Nodes 11 and 13 ended in the gap, and 12 started.
    let after_gap = viewer.frame(1, 1);
    assert_eq!([&after_gap["tick"], &after_gap["missed"]], [3, 2]);
    assert_eq!(after_gap["before"], "RF....RSFSR.R.");
}

#[test]
fn the_pauses_and_waits_of_version_2_open() {
    let viewer = Viewer::start(&["tests/fixtures/recordings/version-2.btr"]).unwrap();
    assert_eq!(viewer.agents(), json!([["courier", 0, 19]]));
    // Tick 3 is missing, so tick 4 says itself what is paused.
    assert_eq!(viewer.frame(0, 4)["before"], "RF.RRRPPPPPPP.P");
    for (tick, letters) in [
        (8, "RF.RFHFHRRWWHRH"),
        (9, "RF.RRRFHPPPPHPH"),
        (10, "RF.RFHFHRRWWHRH"),
        (14, "RR.WFHHHWWWWHRH"),
    ] {
        assert_eq!(letters_after(&viewer.frame(0, tick)), letters, "tick {tick}");
    }
    let lines = json!([
        {"tick": 7, "kind": "wait", "node": 10, "cause": 9},
        {"tick": 9, "kind": "pause", "node": 8},
        {"tick": 10, "kind": "resume", "node": 8},
    ]);
    assert_eq!(viewer.get("log?agent=0&until=11&limit=3")["lines"], lines);
}
