//! A tree that gives every kind of event, and the truth to compare its frames with.

use std::collections::BTreeSet;

use bt_runtime::record::{Recorder, Sink, Track};
use bt_runtime::{NodeState, Status, Tree, behavior_tree};
use serde_json::{Value, json};

behavior_tree! {
    #[derive(Clone)]
    pub tree Walk() {
        #[claims(legs)]
        wait_ticks(2) "stride"
    }

    #[derive(Clone)]
    pub tree Sentry(time: &u64) {
        blackboard { rounds: u32, alarms: u32 }

        priority {
            guard(*time % 11 >= 9) "alarm" {
                sequence { action(bb.alarms += 1), log("alarm at {}", time), wait_ticks(5) }
            },
            sequence "round" {
                selector { action(Err::<(), _>("no lamp")), action(bb.rounds += 1) },
                parallel(on_conflict = wait) {
                    subtree Walk(),
                    #[claims(legs)]
                    wait_ticks(1),
                },
            },
        }
    }
}

/// What the program itself knew of one tick.
#[derive(Clone)]
pub struct Truth {
    running_before: BTreeSet<usize>,
    running_after: BTreeSet<usize>,
    values: [u32; 2],
    status: Status,
    pub letters_after: String,
}

impl Truth {
    #[track_caller]
    pub fn check(&self, frame: &Value) {
        assert_eq!(self.running_before, shown_running_before(frame), "{frame}");
        assert_eq!(self.running_after, shown_running_after(frame), "{frame}");
        let texts: Vec<_> = list(&frame["values"]).iter().map(|v| v["text"].clone()).collect();
        assert_eq!(texts, self.values.map(|value| json!(value.to_string())), "{frame}");
        assert_eq!(frame["outcome"], format!("{:?}", self.status).to_lowercase());
    }
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// Applies a frame's events, as the page does.
pub fn letters_after(frame: &Value) -> String {
    let mut letters: Vec<_> = frame["before"].as_str().unwrap().chars().collect();
    let causes = frame["causes"].as_object().unwrap().keys().map(|id| id.parse().unwrap());
    let mut waiting: BTreeSet<usize> = causes.collect();
    for event in list(&frame["events"]) {
        let node = event["node"].as_u64().unwrap() as usize;
        letters[node] = match event["kind"].as_str().unwrap() {
            "resume" if waiting.contains(&node) => 'W',
            "start" | "resume" => 'R',
            "success" => 'S',
            "failure" => 'F',
            "halt" => 'H',
            "pause" => 'P',
            "wait" => 'W',
            _ => continue,
        };
        match letters[node] {
            'W' => _ = waiting.insert(node),
            'P' => {}
            _ => _ = waiting.remove(&node),
        }
    }
    letters.into_iter().collect()
}

pub fn running(tree: &impl Tree) -> BTreeSet<usize> {
    tree.stacks().flat_map(|stack| stack.frames()).map(|node| node.id()).collect()
}

pub fn shown_running_before(frame: &Value) -> BTreeSet<usize> {
    running_among(frame["before"].as_str().unwrap())
}

pub fn shown_running_after(frame: &Value) -> BTreeSet<usize> {
    running_among(&letters_after(frame))
}

fn running_among(letters: &str) -> BTreeSet<usize> {
    letters.match_indices('R').map(|(id, _)| id).collect()
}

pub struct Actor {
    pub tree: Sentry,
    pub track: Track,
    states: [NodeState; Sentry::NODES],
    time: u64,
    /// By tick number.
    pub truths: Vec<Truth>,
}

impl Actor {
    pub fn new(name: &'static str, time: u64) -> Self {
        let states = [NodeState::Ready; Sentry::NODES];
        Self { tree: Sentry::new(), track: Track::new(name), states, time, truths: Vec::new() }
    }

    pub fn tick(&mut self, recorder: &mut Recorder<impl Sink>) {
        let running_before = running(&self.tree);
        let status =
            recorder.tick_observed(&mut self.states, &mut self.track, &mut self.tree, &self.time);
        self.time += 1;
        let letter = |state: &NodeState| match state {
            NodeState::Ready => '.',
            NodeState::Running => 'R',
            NodeState::Success => 'S',
            NodeState::Failure => 'F',
            NodeState::Halted => 'H',
        };
        self.truths.push(Truth {
            running_before,
            running_after: running(&self.tree),
            values: [self.tree.blackboard.rounds, self.tree.blackboard.alarms],
            status,
            letters_after: self.states.iter().map(letter).collect(),
        });
    }

    /// Nothing is kept of its truth, so it comes last.
    pub fn halt(mut self, recorder: &mut Recorder<impl Sink>) {
        recorder.halt(&mut self.track, &mut self.tree, &self.time);
    }
}

pub fn id_of(label: &str) -> usize {
    let mut nodes = (0..Sentry::NODES).filter_map(|id| Sentry::INFO.node(id));
    nodes.find(|node| node.info().label() == Some(label)).unwrap().id()
}
