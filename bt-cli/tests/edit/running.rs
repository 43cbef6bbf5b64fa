//! Running the program, and attaching to it.

use std::io::Write;
use std::net::TcpListener;

use bt_runtime::behavior_tree;
use bt_runtime::record::{Recorder, Track};
use serde_json::{Value, json};

use crate::editor::{Editor, Folder, TREES, accepted, assert_refused, text};
use crate::viewer::wait_for;

const PROGRAM: &str = r#"
mod ai;
use bt_runtime::record::{Recorder, Track};

fn main() {
    let mut recorder = Recorder::serve("127.0.0.1:0").unwrap();
    println!("Watch with: cargo bt view {}", recorder.address());
    let (mut tree, mut track) = (ai::Walk::new(), Track::new("walker"));
    loop {
        recorder.tick(&mut track, &mut tree, &mut 0);
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
}
"#;

fn last_source(editor: &Editor) -> Value {
    wait_for("a tick", || editor.get("session")["agents"].get(0).map(drop));
    editor.get("tree?id=0")["nodes"][2]["source"].take()
}

#[test]
fn a_save_rebuilds_restarts_and_reattaches() {
    let folder = Folder::package("walker", &[("src/main.rs", PROGRAM), ("src/ai.rs", TREES)]);
    let editor = folder.edit(&["--run", "cargo run"]);
    let settled = || editor.when("program", |program| program["state"] != "starting");
    assert_eq!(editor.get("edit/project")["command"], "cargo run");
    let first = settled();
    assert_eq!(json!([first["state"], first["run"]]), json!(["attached", 1]), "{first}");
    assert_eq!(last_source(&editor), "action(*steps += 2)");
    editor.save(&editor.tree("Walk"));
    assert_eq!(settled()["run"], 1);

    editor.save(&editor.edited("Walk", 1, "*steps += 30"));
    let second = editor.when("program", |program| program["savedToRunningMs"].is_u64());
    assert_eq!(json!([second["state"], second["run"]]), json!(["attached", 2]));
    assert_eq!(last_source(&editor), "action(*steps += 30)");
    accepted(&editor.request("POST", "command", r#"{"do":"pause"}"#));
    wait_for("the pause", || editor.get("session")["paused"].as_object().map(drop));
    assert_eq!(editor.checked()["state"], "passed");

    editor.save(&editor.edited("Walk", 1, "*stops += 1"));
    let failed = settled();
    let ending = json!([failed["state"], failed["exit"], failed["savedToRunningMs"]]);
    assert_eq!(ending, json!(["exited", "exit code 101", null]));
    assert!(text(&failed["output"]).contains("cannot find value `stops`"), "{failed}");
    assert_eq!(editor.checked()["errors"][0]["node"], 1);
    assert_refused(&editor.request("GET", "session", ""), 404, "no program");
}

behavior_tree! {
    tree Idle() { wait_ticks(2) }
}

#[test]
fn attach_alone_keeps_trying() {
    // Like a tunnel, it accepts connections even while no program is behind it.
    let relay = TcpListener::bind("127.0.0.1:0").unwrap();
    let folder = Folder::with(&[]);
    let editor = folder.edit(&["--attach", &relay.local_addr().unwrap().to_string()]);
    for (run, before, name) in [(1, "starting", "first"), (2, "exited", "second")] {
        drop(relay.accept().unwrap());
        let (mut viewer, _) = relay.accept().unwrap();
        let waiting = editor.get("edit/status")["program"].take();
        assert_eq!(json!([waiting["state"], waiting["run"]]), json!([before, run - 1]));

        let mut bytes = Vec::new();
        let mut recorder = Recorder::new(|written: &[u8]| bytes.extend_from_slice(written));
        recorder.tick(&mut Track::new(name), &mut Idle::new(), ());
        viewer.write_all(&bytes).unwrap();
        assert_eq!(editor.when("program", |program| program["state"] == "attached")["run"], run);
        assert_eq!(
            wait_for("a tick", || editor.get("session")["agents"].get(0).cloned())["name"],
            name
        );
    }
}

#[test]
fn another_kind_of_server_is_named_as_such() {
    let other = TcpListener::bind("127.0.0.1:0").unwrap();
    let (folder, address) = (Folder::with(&[]), other.local_addr().unwrap().to_string());
    let editor = folder.edit(&["--attach", &address]);
    let (mut viewer, _) = other.accept().unwrap();
    viewer.write_all(b"HTTP/1.1 400 Bad Request\r\n\r\n").unwrap();
    let program = editor.when("program", |program| program["output"] != "");
    assert!(text(&program["output"]).starts_with(&format!("cannot attach to {address}: ")));
    assert!(text(&program["output"]).contains("recording"), "{program}");
    assert_eq!(program["state"], "starting");
}

#[test]
fn a_tree_is_outdated_by_changes_that_its_nodes_do_not_show() {
    let tree = "behavior_tree! { tree A(now: &u32) { clock = *now; blackboard { n: u8 = 1 } \
        #[claims(legs)] wait(2) } tree B() { wait_ticks(1) } }";
    let folder = Folder::with(&[("a.rs", tree)]);
    let editor = folder.edit(&["--run", "echo"]);
    let outdated = || editor.when("program", |it| it["state"] == "exited")["outdated"].take();
    assert_eq!(outdated(), json!([]));
    for (old, new, is_outdated) in [
        ("clock = *now;", "// Ticks.\n clock = * now;", false),
        ("*now", "*now * 2", true),
        ("= 1", "= 2", true),
        ("&u32", "&u64", true),
        ("legs", "arms", true),
    ] {
        folder.write("a.rs", tree.replace(old, new));
        let expected = Vec::from_iter(is_outdated.then(|| editor.tree("A")["id"].take()));
        assert_eq!(outdated(), json!(expected), "{new}");
    }
    accepted(&editor.post("restart", &json!({})));
    assert_eq!(outdated(), json!([]));
}
