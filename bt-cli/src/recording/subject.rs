//! When things happen to one node or field.

use serde::{Deserialize, Serialize};

use super::state::State;
use super::tick::{Event, Tick};
use super::timeline::Buckets;
use super::{Agent, Presence};

#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    Node(u32),
    Field(u32),
    /// Any node, for its errors, panics and conflicts.
    Tree,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Happening {
    Start,
    Success,
    Failure,
    Halt,
    Pause,
    Resume,
    Change,
    Error,
}

#[derive(Clone, Copy, Serialize)]
pub struct Found {
    tick: u64,
    what: Happening,
    node: Option<u32>,
}

/// A subject's strip on the timeline. Each list has a count, or a flag, for each span of moments.
#[derive(Serialize)]
pub struct Lane {
    first: u64,
    last: u64,
    /// The node had started and not ended.
    live: Vec<u8>,
    starts: Vec<u64>,
    failures: Vec<u64>,
    halts: Vec<u64>,
    changes: Vec<u64>,
}

impl Subject {
    fn meets(self, event: Event, before: &State) -> Option<(Happening, Option<u32>)> {
        let (what, node) = match event {
            Event::Start { node } => (Happening::Start, node),
            Event::Success { node } => (Happening::Success, node),
            Event::Failure { node } => (Happening::Failure, node),
            Event::Halt { node, .. } => (Happening::Halt, node),
            Event::Pause { node } => (Happening::Pause, node),
            Event::Resume { node } => (Happening::Resume, node),
            Event::Error { node, .. } | Event::Conflict { node, .. } => {
                return (self == Self::Tree).then_some((Happening::Error, Some(node)));
            }
            Event::Value { field, text, digest } if self == Self::Field(field) => {
                return before
                    .is_changed_by(field, text, digest)
                    .then_some((Happening::Change, None));
            }
            _ => return None,
        };
        (self == Self::Node(node)).then_some((what, Some(node)))
    }
}

impl Agent {
    /// The first happening on the way from one tick to another, both included. The way may lead back.
    pub fn find(
        &self,
        subject: Subject,
        wanted: Option<Happening>,
        [from, to]: [u64; 2],
        is_back: bool,
    ) -> Option<Found> {
        let ticks = if is_back { to..=from } else { from..=to };
        let mut next = Some(from);
        while let Some(number) = next.filter(|number| ticks.contains(number)) {
            let pages = self.stretch_of(number);
            let (mut state, stretch) = self.replay(pages.clone())?;
            let mut found = None;
            for tick in stretch.take_while(|tick| tick.number <= *ticks.end()) {
                let hits = self.happenings(subject, &tick, &state).filter(|hit| {
                    ticks.contains(&hit.tick) && wanted.is_none_or(|wanted| wanted == hit.what)
                });
                if is_back {
                    found = hits.last().or(found);
                } else if let Some(first) = { hits }.next() {
                    return Some(first);
                }
                state.apply(&tick, &self.tree, None);
            }
            if found.is_some() {
                return found;
            }
            next = match is_back {
                true => (pages.start > 0).then(|| self.pages[pages.start].first - 1),
                false => self.pages.get(pages.end).map(|page| page.first),
            };
        }
        None
    }

    /// Over a span of moments that holds all its ticks, or `None` if there are none.
    pub fn lane(&self, subject: Subject, span: [u64; 2], buckets: u64) -> Option<Lane> {
        let (mut state, ticks) = self.replay(0..self.pages.len())?;
        let buckets = Buckets::new(span, buckets);
        let [mut starts, mut failures, mut halts, mut changes] =
            [(); 4].map(|()| vec![0; buckets.count()]);
        let mut live = vec![0; buckets.count()];
        let is_live = |state: &State| matches!(subject, Subject::Node(id) if state.marks[id as usize].is_live());
        // The number and the bucket of the tick before, if the node outlasted it.
        let mut open: Option<(u64, usize)> = None;
        for tick in ticks {
            let bucket = buckets.holding(self.moment_of(tick.number));
            if let Some((_, start)) = open.filter(|&(number, _)| number + 1 == tick.number) {
                live[start..=bucket].fill(1);
            }
            for hit in self.happenings(subject, &tick, &state) {
                match hit.what {
                    Happening::Start => starts[bucket] += 1,
                    Happening::Failure => failures[bucket] += 1,
                    Happening::Halt => halts[bucket] += 1,
                    Happening::Change => changes[bucket] += 1,
                    _ => {}
                }
                live[bucket] |= u8::from(hit.node.is_some());
            }
            state.apply(&tick, &self.tree, None);
            open = is_live(&state).then_some((tick.number, bucket));
        }
        if let Some((_, start)) = open {
            let end = match self.presence {
                Presence::Alive => buckets.holding(span[1]),
                Presence::Unheard => start,
                Presence::Gone(moment) => buckets.holding(moment),
            };
            live[start..=end].fill(1);
        }
        Some(Lane { first: span[0], last: span[1], live, starts, failures, halts, changes })
    }

    fn happenings(
        &self,
        subject: Subject,
        tick: &Tick,
        before: &State,
    ) -> impl Iterator<Item = Found> {
        let hits = tick.events(&self.tree).filter_map(move |event| subject.meets(event, before));
        hits.map(|(what, node)| Found { tick: tick.number, what, node })
    }
}
