//! What an agent's nodes and blackboard are between two ticks.

use super::Tree;
use super::tick::{Event, Tick};

/// The last thing that happened to a node.
#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    Ready,
    Running,
    Success,
    Failure,
    HaltedBy(u32),
    HaltedWithTree,
}

#[derive(Clone)]
pub struct State {
    /// By node id.
    pub marks: Vec<Mark>,
    /// By field; `None` until it is first recorded.
    pub values: Vec<Option<Box<str>>>,
    text_bytes: usize,
}

impl State {
    pub fn new(tree: &Tree) -> Self {
        Self {
            marks: vec![Mark::Ready; tree.node_count() as usize],
            values: vec![None; tree.field_count() as usize],
            text_bytes: 0,
        }
    }

    /// Takes from a complete tick what was running just before it.
    pub fn catch_up(&mut self, tick: &Tick, tree: &Tree) {
        if !tick.complete {
            return;
        }
        for mark in self.marks.iter_mut().filter(|mark| **mark == Mark::Running) {
            *mark = Mark::Ready;
        }
        for event in tick.events(tree) {
            let Event::Running { node } = event else { break };
            for id in std::iter::successors(Some(node), |&id| tree.parent(id)) {
                if std::mem::replace(&mut self.marks[id as usize], Mark::Running) == Mark::Running {
                    break;
                }
            }
        }
    }

    pub fn apply(&mut self, tick: &Tick, tree: &Tree) {
        self.catch_up(tick, tree);
        for event in tick.events(tree) {
            let (node, mark) = match event {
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
        }
    }

    /// Roughly the bytes that it takes in memory.
    pub fn weight(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.marks) + size_of_val(&*self.values) + self.text_bytes
    }
}
