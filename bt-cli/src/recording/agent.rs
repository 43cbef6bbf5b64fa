//! One agent's ticks, kept as they were recorded but for repeated waits, with an index.
//!
//! Ticks are packed into small pages. Each page knows the counts of all events before it, and some
//! start with a keyframe. A *stretch* is the pages from one keyframe up to the next.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use super::Tree;
use super::cursor::{Cursor, Parsed, damaged};
use super::heat::Heat;
use super::moments::Moments;
use super::state::State;
use super::tick::{Counts, Tick};

const PAGE_BYTES: usize = 1024;
const MIN_STRETCH_BYTES: usize = 16 * 1024;
/// A stretch holds this many times the weight of a keyframe, so keyframes add an eighth at most.
const BYTES_PER_KEYFRAME_BYTE: usize = 8;

/// The first and last of some ticks that are missing.
pub type Gap = [u64; 2];

pub(super) struct Page {
    pub first: u64,
    pub before: Counts,
    pub keyframe: Option<Box<State>>,
    bytes: Vec<u8>,
}

impl Page {
    pub fn ticks<'a>(&'a self, tree: &'a Tree) -> impl Iterator<Item = Tick<'a>> {
        let mut cursor = Cursor::new(&self.bytes);
        std::iter::from_fn(move || Tick::read(&mut cursor, tree).ok())
    }

    fn weight(&self) -> usize {
        size_of::<Self>() + self.bytes.len() + self.keyframe.as_deref().map_or(0, State::weight)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Presence {
    Alive,
    /// It has not ticked since the connection broke, and may have gone meanwhile.
    Unheard,
    /// Its track was dropped after this moment.
    Gone(u64),
}

pub struct Agent {
    pub name: Box<str>,
    pub tree_number: u64,
    /// The number under which its tree was first declared, which all that share the tree have.
    pub first_tree_number: u64,
    pub presence: Presence,
    pub tree: Arc<Tree>,
    pub(super) pages: VecDeque<Page>,
    pub(super) gaps: VecDeque<Gap>,
    /// Of every tick so far, dropped ones too.
    pub(super) counts: Counts,
    last: Option<u64>,
    moments: Moments,
    pub(super) state: State,
    stretch_bytes: usize,
    /// The next tick begins a stretch, however short this one is.
    sealed: bool,
    pages_weight: usize,
}

impl Agent {
    pub(super) fn new(
        name: &str,
        [tree_number, first_tree_number]: [u64; 2],
        tree: Arc<Tree>,
    ) -> Self {
        Self {
            name: name.into(),
            tree_number,
            first_tree_number,
            presence: Presence::Alive,
            moments: Moments::default(),
            state: State::new(&tree),
            tree,
            pages: VecDeque::new(),
            gaps: VecDeque::new(),
            counts: Counts::default(),
            last: None,
            stretch_bytes: 0,
            sealed: true,
            pages_weight: 0,
        }
    }

    /// Its first and last tick, if it has any.
    pub fn range(&self) -> Option<(u64, u64)> {
        Some((self.pages.front()?.first, self.last?))
    }

    /// The moment of a tick within its [range](Self::range).
    pub fn moment_of(&self, tick: u64) -> u64 {
        self.moments.moment_of(tick)
    }

    /// Its last tick at or before a moment, which may be one that was lost.
    pub fn tick_at(&self, moment: u64) -> Option<u64> {
        let (first, last) = self.range()?;
        Some(self.moments.tick_at(moment).filter(|&tick| tick >= first)?.min(last))
    }

    /// The state before some pages, of which the first begins a stretch, and their ticks.
    pub(super) fn replay(
        &self,
        pages: Range<usize>,
    ) -> Option<(State, impl Iterator<Item = Tick<'_>>)> {
        let state = self.pages.get(pages.start)?.keyframe.as_deref()?.clone();
        Some((state, self.pages.range(pages).flat_map(|page| page.ticks(&self.tree))))
    }

    /// The pages of the stretch that holds a tick, or would.
    pub(super) fn stretch_of(&self, tick: u64) -> Range<usize> {
        let after = self.pages_through(tick).max(1).min(self.pages.len());
        let is_keyed = |page: &Page| page.keyframe.is_some();
        let start = self.pages.range(..after).rposition(is_keyed).unwrap_or(0);
        start..self.pages.range(after..).position(is_keyed).map_or(self.pages.len(), |n| after + n)
    }

    /// How many pages start at or before a tick.
    pub(super) fn pages_through(&self, number: u64) -> usize {
        self.pages.partition_point(|page| page.first <= number)
    }

    /// Adds a tick, moves `now` on to its moment, and tells whether it began a stretch.
    pub(super) fn push(
        &mut self,
        tick: &Tick,
        now: &mut Option<u64>,
        heat: &mut Heat,
    ) -> Parsed<bool> {
        let number = tick.number;
        match self.last {
            Some(last) if number <= last => {
                return damaged(format!("tick {number} comes after tick {last}"));
            }
            Some(last) if number == last + 1 => {}
            _ if !tick.complete => {
                return damaged(format!("tick {number} depends on a tick that is missing"));
            }
            Some(last) if !self.pages.is_empty() => self.gaps.push_back([last + 1, number - 1]),
            _ => {}
        }
        self.presence = Presence::Alive;
        // So that with one agent, the moments are its ticks.
        *now = Some(self.moments.place(number, now.unwrap_or(number)));
        let full = MIN_STRETCH_BYTES.max(self.state.weight() * BYTES_PER_KEYFRAME_BYTE);
        let begins_stretch = std::mem::take(&mut self.sealed) || self.stretch_bytes >= full;
        let keyframe = begins_stretch.then(|| Box::new(self.state.clone()));
        // A halt is reported in each tick in which it waits, and only the first report is news.
        let repeats = self.state.apply(tick, &self.tree, Some(heat));
        if repeats.is_empty() {
            self.store(tick, keyframe);
        } else {
            let bytes = tick.without(&repeats, &self.tree);
            self.store(&Tick::read(&mut Cursor::new(&bytes), &self.tree)?, keyframe);
        }
        Ok(begins_stretch)
    }

    fn store(&mut self, tick: &Tick, keyframe: Option<Box<State>>) {
        let begins_stretch = keyframe.is_some();
        match self.pages.back_mut() {
            Some(page) if !begins_stretch && page.bytes.len() + tick.bytes.len() <= PAGE_BYTES => {
                page.bytes.extend_from_slice(tick.bytes);
                self.pages_weight += tick.bytes.len();
            }
            _ => self.begin_page(tick, keyframe),
        }
        self.stretch_bytes = tick.bytes.len() + if begins_stretch { 0 } else { self.stretch_bytes };
        self.counts = self.counts.plus(tick.counts);
        self.last = Some(tick.number);
    }

    fn begin_page(&mut self, tick: &Tick, keyframe: Option<Box<State>>) {
        if let Some(page) = self.pages.back_mut() {
            page.bytes.shrink_to_fit();
        }
        let page =
            Page { first: tick.number, before: self.counts, keyframe, bytes: tick.bytes.to_vec() };
        self.pages_weight += page.weight();
        self.pages.push_back(page);
    }

    /// Tells whether it did. An only stretch holds the newest tick too, so it is spared once, and
    /// sealed: an agent that still ticks will have another by its next turn.
    pub(super) fn drop_oldest_stretch(&mut self) -> bool {
        let length = 1 + self.pages.iter().skip(1).take_while(|p| p.keyframe.is_none()).count();
        let is_alive = self.presence == Presence::Alive;
        if is_alive && length == self.pages.len() && !std::mem::replace(&mut self.sealed, true) {
            return false;
        }
        self.pages_weight -= self.pages.drain(..length).map(|page| page.weight()).sum::<usize>();
        let first = self.pages.front().map_or(u64::MAX, |page| page.first);
        self.gaps.drain(..self.gaps.partition_point(|&[_, last]| last < first));
        self.moments.forget_before(first);
        self.sealed |= self.pages.is_empty();
        if self.pages.len() < self.pages.capacity() / 4 {
            self.pages.shrink_to_fit();
            self.gaps.shrink_to_fit();
        }
        true
    }

    /// Roughly the bytes that dropping all its ticks would free.
    pub(super) fn history_weight(&self) -> usize {
        self.pages_weight + self.gaps.len() * size_of::<Gap>() + self.moments.weight()
    }

    /// Roughly the bytes that it would still take then.
    pub(super) fn standing_weight(&self) -> usize {
        size_of::<Self>() + self.name.len() + self.state.weight()
    }
}
