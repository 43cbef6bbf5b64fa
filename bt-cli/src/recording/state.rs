//! What an agent's nodes and blackboard are between two ticks.

use std::collections::BTreeMap;

use super::Tree;
use super::tick::{Event, Tick};

/// The last thing that happened to a node.
#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    Ready,
    Running,
    Paused,
    Success,
    Failure,
    HaltedBy(u32),
    HaltedWithTree,
}

#[derive(Clone)]
pub struct State {
    /// By node id.
    pub marks: Vec<Mark>,
    /// The nodes whose halt waits for an outro, each with its cause. Such a node may be paused too.
    pub waits: BTreeMap<u32, Option<u32>>,
    /// By field; `None` until it is first recorded.
    pub values: Vec<Option<Box<str>>>,
    text_bytes: usize,
}

impl State {
    pub fn new(tree: &Tree) -> Self {
        Self {
            marks: vec![Mark::Ready; tree.node_count() as usize],
            waits: BTreeMap::new(),
            values: vec![None; tree.field_count() as usize],
            text_bytes: 0,
        }
    }

    /// Takes from a complete tick what was running or paused just before it. The tick's own events
    /// tell what still waits.
    pub fn catch_up(&mut self, tick: &Tick, tree: &Tree) {
        if !tick.complete {
            return;
        }
        self.waits.clear();
        for mark in &mut self.marks {
            if matches!(mark, Mark::Running | Mark::Paused) {
                *mark = Mark::Ready;
            }
        }
        for top in tick.events(tree).map_while(|event| event.top()) {
            self.mark_upwards(top, None, Mark::Running, tree);
        }
        for event in tick.events(tree).take_while(|event| event.top().is_some()) {
            if let Event::Paused { node, floor } = event {
                self.mark_upwards(node, floor, Mark::Paused, tree);
            }
        }
    }

    /// Marks a node and its ancestors beneath `floor`.
    fn mark_upwards(&mut self, node: u32, floor: Option<u32>, mark: Mark, tree: &Tree) {
        for id in std::iter::successors(Some(node), |&id| tree.parent(id)) {
            if Some(id) == floor || std::mem::replace(&mut self.marks[id as usize], mark) == mark {
                break;
            }
        }
    }

    /// Gives the places of the events that only repeat a known wait.
    pub fn apply(&mut self, tick: &Tick, tree: &Tree) -> Vec<usize> {
        self.catch_up(tick, tree);
        let mut repeats = Vec::new();
        for (place, event) in tick.events(tree).enumerate() {
            let (node, mark) = match event {
                Event::Pause { node } => (node, Mark::Paused),
                Event::Resume { node } => (node, Mark::Running),
                Event::Wait { node, cause } => {
                    let is_known = self.waits.insert(node, cause) == Some(cause);
                    if is_known && self.marks[node as usize] == Mark::Running {
                        repeats.push(place);
                    }
                    (node, Mark::Running)
                }
                Event::Start { node } => (node, Mark::Running),
                Event::Success { node } => (node, Mark::Success),
                Event::Failure { node } => (node, Mark::Failure),
                Event::Halt { node, cause } => {
                    (node, cause.map_or(Mark::HaltedWithTree, Mark::HaltedBy))
                }
                Event::Value { field, text } => {
                    let old = self.values[field as usize].replace(text.into());
                    self.text_bytes += text.len();
                    self.text_bytes -= old.map_or(0, |old| old.len());
                    continue;
                }
                _ => continue,
            };
            self.marks[node as usize] = mark;
            if !matches!(event, Event::Pause { .. } | Event::Resume { .. } | Event::Wait { .. }) {
                self.waits.remove(&node);
            }
        }
        repeats
    }

    /// Roughly the bytes that it takes in memory.
    pub fn weight(&self) -> usize {
        let waits = self.waits.len() * size_of::<(u32, Option<u32>)>();
        let lists = size_of_val(&*self.marks) + size_of_val(&*self.values);
        size_of::<Self>() + lists + waits + self.text_bytes
    }
}
