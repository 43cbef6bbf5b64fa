//! A viewer that outlives its connection.

use std::io::{Read, Write};
use std::net::TcpListener;

use serde_json::json;

use crate::live::view_mock;
use crate::program::{Program, command, ended, paused, range};
use crate::trees::id_of;
use crate::viewer::{Viewer, wait_for};

#[test]
fn a_viewer_waits_for_its_program_and_joins_each_new_run() {
    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string();
    let viewer = Viewer::start(&[&address]).unwrap();
    let mut last = viewer.get("status");
    assert_eq!([&last["connected"], &last["waiting"]], [false, true]);
    for _ in 0..2 {
        let program = Program::start_at(&address);
        viewer.status_when("a new run", |it| it["run"] != last["run"] && !it["agent"].is_null());
        assert!(viewer.get(&format!("tree?id=0&run={}", last["run"])).is_null());
        let actors = program.end();
        last = viewer.status_when("the end", |it| it["waiting"] == true);
        let tick = last["agent"]["last"].as_u64().unwrap();
        actors[last["agent"]["id"].as_u64().unwrap() as usize].truths[tick as usize]
            .check(&viewer.frame(last["agent"]["id"].as_u64().unwrap(), tick));
    }
}

#[test]
fn a_viewer_that_was_replaced_comes_back_only_when_asked_and_keeps_what_it_had() {
    let (program, point) = (Program::start(), json!({"agent": 1, "node": id_of("stride")}));
    let first = program.view();
    command(&first, json!({"do": "break", "agent": 1, "node": id_of("stride")}));
    let [start, held] = range(&paused(&first), 1);
    let run = first.get("status")["run"].clone();

    let second = program.view();
    assert_eq!(ended(&first)["notice"], "Another viewer has taken over.");
    // Longer than a viewer waits before it tries again.
    program.wait_for_rounds(300);
    assert_eq!(
        [&first.get("status")["waiting"], &second.get("status")["connected"]],
        [false, true]
    );

    assert_eq!(first.post_to("join", &json!({})).status, 200);
    let session = paused(&first);
    assert_eq!((&session["paused"], &first.get("status")["run"]), (&point, &run));
    assert_eq!(range(&session, 1)[0], start);
    assert!(first.frame(1, held + 1)["missed"].as_u64().unwrap() >= 300);
    assert_eq!(ended(&second)["notice"], "Another viewer has taken over.");
    drop(first);
    program.end();
}

#[test]
fn a_program_of_version_1_is_joined_again_only_if_it_had_ended() {
    let recording = std::fs::read(crate::fixture::PATH).unwrap();
    let (viewer, mut stream) = view_mock(&[]);
    let address = stream.local_addr().unwrap();
    stream.write_all(&recording).unwrap();
    stream.read_exact(&mut [0; 10]).unwrap();
    viewer.status_when("its ticks", |it| !it["agent"].is_null());
    drop(stream);
    viewer.status_when("the wait", |it| it["waiting"] == true);

    let listener = wait_for("the port", || TcpListener::bind(address).ok());
    let (mut stream, _) = listener.accept().unwrap();
    stream.write_all(&recording).unwrap();
    viewer.status_when("the new run", |it| it["connected"] == true && it["agent"]["last"] == 11);
    drop(stream);
    // It looks whether the port is still open, and does not greet.
    assert_eq!(listener.accept().unwrap().0.read(&mut [0]).unwrap(), 0);
    assert_eq!(viewer.get("status")["waiting"], false);
}
