//! Following and steering a running program.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::atomic::Ordering::SeqCst;

use bt_runtime::record::Recorder;
use serde_json::json;

use crate::program::{Program, command, ended, paused, range};
use crate::tape::Tape;
use crate::trees::{Actor, id_of, list};
use crate::viewer::Viewer;

/// A viewer, and the program's end of its connection.
pub fn view_mock(options: &[&str]) -> (Viewer, TcpStream) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    let viewer = Viewer::start(&[&[&*address], options].concat()).unwrap();
    (viewer, listener.accept().unwrap().0)
}

#[test]
fn a_late_joiner_sees_the_true_state_and_keeps_it_when_the_program_ends() {
    let program = Program::start();
    program.wait_for_rounds(20);
    let viewer = program.view();
    program.wait_for_rounds(20);
    let (address, actors) = (program.address.clone(), program.end());

    let session = ended(&viewer);
    assert_eq!((&session["source"], &session["live"]), (&json!(address), &json!(true)));
    assert!(session["notice"].as_str().unwrap().starts_with("The program has ended"));
    for (agent, actor) in actors.iter().enumerate() {
        let [first, last] = range(&session, agent);
        assert!(first >= 20);
        for tick in first..=last {
            actor.truths[tick as usize].check(&viewer.frame(agent as u64, tick));
        }
    }
    assert_eq!(viewer.post(&json!({"do": "pause"})).status, 409);
}

#[test]
fn a_paused_program_steps_one_tick_at_a_time() {
    let program = Program::start();
    let viewer = program.view();
    command(&viewer, json!({"do": "pause"}));
    let [_, start] = range(&paused(&viewer), 1);
    for tick in start + 1..start + 5 {
        command(&viewer, json!({"do": "step", "agent": 1}));
        let session = viewer.session_when("the step", |session| {
            range(session, 1)[1] >= tick && !session["paused"].is_null()
        });
        assert_eq!(session["paused"], json!({"agent": 1, "node": null}));
        assert_eq!((range(&session, 1)[1], program.rounds.load(SeqCst)), (tick, tick));
    }
    command(&viewer, json!({"do": "resume"}));
    viewer.session_when("the program to go on", |session| session["paused"].is_null());
    program.wait_for_rounds(3);
    program.end();
}

#[test]
fn a_breakpoint_pauses_after_the_tick_in_which_its_node_starts() {
    let (program, node) = (Program::start(), id_of("stride"));
    let viewer = program.view();
    for (wrong, status) in [
        (json!({"do": "break", "agent": 1, "node": 99}), 404),
        (json!({"do": "step", "agent": 2}), 404),
        (json!({"do": "break", "agent": 1}), 400),
    ] {
        assert_eq!(viewer.post(&wrong).status, status);
    }
    command(&viewer, json!({"do": "break", "agent": 1, "node": node}));
    let (session, point) = (paused(&viewer), json!({"agent": 1, "node": node}));
    assert_eq!((&session["paused"], &session["breakpoints"]), (&point, &json!([point])));
    let frame = viewer.frame(1, range(&session, 1)[1]);
    assert!(list(&frame["events"]).contains(&json!({"kind": "start", "node": node})), "{frame}");

    command(&viewer, json!({"do": "clear", "agent": 1, "node": node}));
    command(&viewer, json!({"do": "resume"}));
    program.wait_for_rounds(30);
    assert_eq!(viewer.get("session")["breakpoints"], json!([]));
    program.end();
}

#[test]
fn a_page_that_leaves_releases_the_program() {
    let program = Program::start();
    let viewer = program.view();
    command(&viewer, json!({"do": "break", "agent": 0, "node": id_of("stride")}));
    paused(&viewer);
    assert_eq!(viewer.post_to("leave", &json!({})).status, 200);
    program.wait_for_rounds(30);
    let session = viewer.get("session");
    let state = json!([session["connected"], session["paused"], session["breakpoints"]]);
    assert_eq!(state, json!([true, null, []]));
    program.end();
}

#[test]
fn a_viewer_that_is_killed_releases_the_program() {
    let program = Program::start();
    let viewer = program.view();
    command(&viewer, json!({"do": "break", "agent": 0, "node": id_of("stride")}));
    let [_, last] = range(&paused(&viewer), 0);
    drop(viewer);
    program.wait_for_rounds(30);
    assert!(program.end()[0].truths.len() as u64 >= last + 30);
}

#[test]
fn a_page_that_is_silent_for_seconds_keeps_its_pause() {
    let (viewer, stream) = view_mock(&[]);
    command(&viewer, json!({"do": "pause"}));
    let mut lines: Vec<String> =
        BufReader::new(stream).lines().take(7).map(Result::unwrap).collect();
    lines.sort();
    assert_eq!(lines, ["bt-view 1", "pause", "ping", "ping", "ping", "ping", "ping"]);
}

#[test]
fn the_oldest_ticks_are_dropped_at_the_limit() {
    let (mut recorder, mut actor) = (Recorder::new(Tape::default()), Actor::new("north", 0));
    while recorder.sink().bytes.len() < 2 << 20 {
        actor.tick(&mut recorder);
    }
    let (viewer, mut stream) = view_mock(&["--history", "1"]);
    stream.write_all(&recorder.sink().bytes).unwrap();
    let last = actor.truths.len() as u64 - 1;
    let session = viewer.session_when("every tick", |session| session["agents"][0]["last"] == last);
    let [first, _] = range(&session, 0);
    assert!((last / 4..last * 3 / 4).contains(&first), "{first} of {last}");
    assert_eq!(viewer.frame(0, 0)["tick"], first);
    for tick in [first, first + 1, last] {
        actor.truths[tick as usize].check(&viewer.frame(0, tick));
    }
}

#[test]
fn another_kind_of_server_is_named_as_such() {
    let (viewer, mut stream) = view_mock(&[]);
    stream.write_all(b"HTTP/1.1 400 Bad Request\r\n\r\n").unwrap();
    let notice = &ended(&viewer)["notice"];
    assert!(notice.as_str().unwrap().contains("not a behavior tree recording"), "{notice}");
}

#[test]
fn steps_that_are_asked_for_at_once_are_all_taken() {
    let program = Program::start();
    let viewer = program.view();
    command(&viewer, json!({"do": "pause"}));
    let [_, start] = range(&paused(&viewer), 1);
    (0..10).for_each(|_| command(&viewer, json!({"do": "step", "agent": 1})));
    viewer.session_when("ten steps", |session| {
        range(session, 1)[1] == start + 10 && !session["paused"].is_null()
    });
    command(&viewer, json!({"do": "resume"}));
    program.end();
}
