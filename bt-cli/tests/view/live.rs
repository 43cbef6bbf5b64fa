//! Following and steering a running program.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use bt_runtime::record::Recorder;
use serde_json::{Value, json};

use crate::tape::Tape;
use crate::trees::{Actor, id_of, list};
use crate::viewer::{Viewer, wait_for};

/// Ticks two agents on a thread.
struct Program {
    address: String,
    rounds: Arc<AtomicU64>,
    stop: Arc<AtomicBool>,
    thread: JoinHandle<[Actor; 2]>,
}

impl Program {
    fn start() -> Self {
        let mut recorder = Recorder::serve("127.0.0.1:0").unwrap();
        let address = recorder.address().to_string();
        let (rounds, stop) = (Arc::<AtomicU64>::default(), Arc::<AtomicBool>::default());
        let (counted, stopped) = (rounds.clone(), stop.clone());
        let thread = thread::spawn(move || {
            let mut actors = [Actor::new("north", 0), Actor::new("south", 4)];
            while !stopped.load(SeqCst) {
                actors.iter_mut().for_each(|actor| actor.tick(&mut recorder));
                counted.fetch_add(1, SeqCst);
                thread::sleep(Duration::from_millis(2));
            }
            actors
        });
        Self { address, rounds, stop, thread }
    }

    fn view(&self) -> Viewer {
        let viewer = Viewer::start(&[&self.address]).unwrap();
        viewer.session_when("both agents", |session| list(&session["agents"]).len() == 2);
        viewer
    }

    fn wait_for_rounds(&self, more: u64) {
        let goal = self.rounds.load(SeqCst) + more;
        wait_for("the program to go on", || (self.rounds.load(SeqCst) >= goal).then_some(()));
    }

    fn end(self) -> [Actor; 2] {
        self.stop.store(true, SeqCst);
        self.thread.join().unwrap()
    }
}

fn command(viewer: &Viewer, command: Value) {
    let reply = viewer.post(&command);
    assert_eq!((reply.status, reply.json()), (200, json!({})));
}

fn paused(viewer: &Viewer) -> Value {
    viewer.session_when("a pause", |session| !session["paused"].is_null())
}

fn ended(viewer: &Viewer) -> Value {
    viewer.session_when("the end", |session| session["connected"] == false)
}

fn range(session: &Value, agent: usize) -> [u64; 2] {
    ["first", "last"].map(|end| session["agents"][agent][end].as_u64().unwrap())
}

/// A viewer, and the program's end of its connection.
fn view_mock(options: &[&str]) -> (Viewer, TcpStream) {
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
fn a_page_that_goes_quiet_releases_the_program() {
    let program = Program::start();
    let viewer = program.view();
    command(&viewer, json!({"do": "break", "agent": 0, "node": id_of("stride")}));
    paused(&viewer);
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
fn a_page_that_keeps_asking_keeps_its_pause() {
    let (viewer, stream) = view_mock(&[]);
    command(&viewer, json!({"do": "pause"}));
    // Five pings outlast the time after which a quiet page is given up.
    let lines =
        thread::spawn(|| BufReader::new(stream).lines().take(7).map(Result::unwrap).collect());
    viewer.session_when("five pings", |_| lines.is_finished());
    let mut lines: Vec<String> = lines.join().unwrap();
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
