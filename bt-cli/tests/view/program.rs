//! A running program, and what a test asks of its viewer.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use bt_runtime::record::Recorder;
use serde_json::{Value, json};

use crate::trees::{Actor, list};
use crate::viewer::{Viewer, wait_for};

/// Ticks two agents on a thread.
pub struct Program {
    pub address: String,
    pub rounds: Arc<AtomicU64>,
    stop: Arc<AtomicBool>,
    thread: JoinHandle<[Actor; 2]>,
}

impl Program {
    pub fn start() -> Self {
        Self::start_at("127.0.0.1:0")
    }

    pub fn start_at(address: &str) -> Self {
        // An earlier program lets go of its port a moment after it ends.
        let mut recorder = wait_for("the port", || Recorder::serve(address).ok());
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

    pub fn view(&self) -> Viewer {
        let viewer = Viewer::start(&[&self.address]).unwrap();
        viewer.session_when("both agents", |session| list(&session["agents"]).len() == 2);
        viewer
    }

    pub fn wait_for_rounds(&self, more: u64) {
        let goal = self.rounds.load(SeqCst) + more;
        wait_for("the program to go on", || (self.rounds.load(SeqCst) >= goal).then_some(()));
    }

    pub fn end(self) -> [Actor; 2] {
        self.stop.store(true, SeqCst);
        self.thread.join().unwrap()
    }
}

pub fn command(viewer: &Viewer, command: Value) {
    let reply = viewer.post(&command);
    assert_eq!((reply.status, reply.json()), (200, json!({})));
}

pub fn paused(viewer: &Viewer) -> Value {
    viewer.session_when("a pause", |session| !session["paused"].is_null())
}

pub fn ended(viewer: &Viewer) -> Value {
    viewer.session_when("the end", |session| session["connected"] == false)
}

pub fn range(session: &Value, agent: usize) -> [u64; 2] {
    ["first", "last"].map(|end| session["agents"][agent][end].as_u64().unwrap())
}
