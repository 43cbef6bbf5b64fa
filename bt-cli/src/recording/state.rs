//! What an agent's nodes and blackboard are between two ticks.

use std::collections::BTreeMap;

use super::Tree;
use super::heat::Heat;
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

impl Mark {
    /// It has started and not ended.
    pub fn is_live(self) -> bool {
        matches!(self, Self::Running | Self::Paused)
    }
}

/// The value of a field that was not read, as in a tick that panicked.
const UNREAD: &str = "…";

#[derive(Clone)]
pub struct State {
    /// By node id.
    pub marks: Vec<Mark>,
    /// The nodes whose halt waits for an outro, each with its cause. Such a node may be paused too.
    pub waits: BTreeMap<u32, Option<u32>>,
    /// By field; `None` until it is first recorded.
    pub values: Vec<Option<Box<str>>>,
    /// Of the fields whose text was cut.
    digests: BTreeMap<u32, u32>,
    /// The tree has run unseen, so a node that is marked as ready may have run.
    pub has_blind_spot: bool,
    /// How many ticks have been applied.
    pub time: u64,
    next_tick: u64,
    text_bytes: usize,
}

impl State {
    pub fn new(tree: &Tree) -> Self {
        Self {
            marks: vec![Mark::Ready; tree.node_count() as usize],
            waits: BTreeMap::new(),
            values: vec![None; tree.field_count() as usize],
            digests: BTreeMap::new(),
            has_blind_spot: false,
            time: 0,
            next_tick: 0,
            text_bytes: 0,
        }
    }

    /// Takes from a complete tick what was running or paused just before it. The tick's own events
    /// tell what still waits.
    pub fn catch_up(&mut self, tick: &Tick, tree: &Tree, mut heat: Option<&mut Heat>) {
        if !tick.complete {
            return;
        }
        self.waits.clear();
        let known = self.marks.clone();
        self.marks.iter_mut().filter(|mark| mark.is_live()).for_each(|mark| *mark = Mark::Ready);
        for top in tick.events(tree).map_while(|event| event.top()) {
            self.mark_upwards(top, None, Mark::Running, tree);
        }
        for event in tick.events(tree).take_while(|event| event.top().is_some()) {
            if let Event::Paused { node, floor } = event {
                self.mark_upwards(node, floor, Mark::Paused, tree);
            }
        }
        self.has_blind_spot |= tick.number != self.next_tick;
        for (node, (&old, &new)) in known.iter().zip(&self.marks).enumerate() {
            self.has_blind_spot |= (old == Mark::Ready) != (new == Mark::Ready);
            if let Some(heat) = &mut heat {
                heat.count_change(node, [old, new], self.time);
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
    pub fn apply(&mut self, tick: &Tick, tree: &Tree, mut heat: Option<&mut Heat>) -> Vec<usize> {
        self.catch_up(tick, tree, heat.as_deref_mut());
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
                Event::Value { field, text, digest } => {
                    self.set_value(field, text, digest);
                    continue;
                }
                _ => continue,
            };
            let old = std::mem::replace(&mut self.marks[node as usize], mark);
            if let Some(heat) = &mut heat {
                heat.count_change(node as usize, [old, mark], self.time);
                match event {
                    Event::Start { .. } => heat.count_start(node),
                    Event::Failure { .. } => heat.count_failure(node),
                    _ => {}
                }
            }
            if !matches!(event, Event::Pause { .. } | Event::Resume { .. } | Event::Wait { .. }) {
                self.waits.remove(&node);
            }
        }
        if let Some(heat) = heat {
            heat.count_tick();
        }
        (self.time, self.next_tick) = (self.time + 1, tick.number.wrapping_add(1));
        repeats
    }

    fn set_value(&mut self, field: u32, text: &str, digest: Option<u32>) {
        let old = self.values[field as usize].replace(text.into());
        self.text_bytes += text.len();
        self.text_bytes -= old.map_or(0, |old| old.len());
        match digest {
            Some(digest) => self.digests.insert(field, digest),
            None => self.digests.remove(&field),
        };
    }

    /// Whether a value differs from the known one. A tick may also give fields that have not changed.
    pub fn is_changed_by(&self, field: u32, text: &str, digest: Option<u32>) -> bool {
        let old =
            self.values[field as usize].as_deref().filter(|old| ![*old, text].contains(&UNREAD));
        old.is_some_and(|old| old != text || self.digests.get(&field) != digest.as_ref())
    }

    /// Roughly the bytes that it takes in memory.
    pub fn weight(&self) -> usize {
        let waits = self.waits.len() * size_of::<(u32, Option<u32>)>();
        let lists = size_of_val(&*self.marks) + size_of_val(&*self.values);
        let digests = self.digests.len() * size_of::<(u32, u32)>();
        size_of::<Self>() + lists + waits + digests + self.text_bytes
    }
}
