//! What is remembered of one agent from tick to tick.

use core::fmt::Display;
use core::ptr;

#[cfg(feature = "std")]
use super::departure::Departures;
use super::subject::Inspected;
use super::tick::{FIELD_HASHES, FieldHashes, ODD_MULTIPLIER};
use super::{Sink, declare};
use crate::TreeInfo;

/// How many recorders a track remembers its number in. In any other, it starts as a new agent.
const REMEMBERED_RECORDERS: usize = 4;

/// What a [`Recorder`](super::Recorder) remembers of one agent. Keep it beside the agent's tree.
///
/// It can go from one recorder to another, and its tree can be replaced, or run without a recorder
/// for a while. The next recorded tick shows the tree as it then is. On a target with no 32-bit
/// atomics, recorders cannot be told apart, so it must stay with one.
///
/// When it is dropped, a file or a live viewer shows its agent as gone.
#[derive(Debug)]
pub struct Track<Name = &'static str> {
    name: Name,
    tree: Option<&'static TreeInfo>,
    /// The recorder that it was last used with comes first.
    listings: [Option<Listing>; REMEMBERED_RECORDERS],
    pub(super) ticks: u64,
    /// A hash of its stacks after its last tick, if the reader has that tick and its fields.
    pub(super) stacks: Option<u32>,
    pub(super) fields: FieldHashes,
    #[cfg(feature = "std")]
    departures: Departures,
}

/// A track's place in one recording.
#[derive(Clone, Copy, Debug)]
struct Listing {
    recorder: RecorderId,
    agent: u64,
    declared_to: Option<u32>,
}

impl<Name: Display> Track<Name> {
    /// Starts the track of an agent, which the viewer lists by this name.
    pub const fn new(name: Name) -> Self {
        Self {
            name,
            tree: None,
            listings: [None; REMEMBERED_RECORDERS],
            ticks: 0,
            stacks: None,
            fields: [0; FIELD_HASHES],
            #[cfg(feature = "std")]
            departures: Departures::new(),
        }
    }

    pub(super) fn declare(&mut self, sink: &mut impl Sink, tree: u64) {
        // If formatting the name panics, half a name has this number, and the track needs another.
        if let Some(listing) = self.listings[0].take() {
            declare::agent(sink, listing.agent, tree, &self.name);
            self.listings[0] = Some(listing);
        }
    }
}

impl<Name> Track<Name> {
    /// Turns to a recorder, and gives the agent's number there. A new agent is counted in `agents`.
    pub(super) fn agent_in(
        &mut self,
        recorder: RecorderId,
        tree: &'static TreeInfo,
        agents: &mut u64,
    ) -> u64 {
        // An agent has one tree in a recording, so with another kind it goes on as a new agent.
        if !self.tree.is_some_and(|known| ptr::eq(known, tree)) {
            (self.tree, self.listings, self.ticks) = (Some(tree), [None; REMEMBERED_RECORDERS], 0);
        }
        match self.listings[0] {
            Some(listing) if listing.recorder == recorder => listing.agent,
            _ => self.switch_to(recorder, agents),
        }
    }

    #[cold]
    fn switch_to(&mut self, recorder: RecorderId, agents: &mut u64) -> u64 {
        let mut known = self.listings.into_iter().flatten();
        let first = known.clone().find(|it| it.recorder == recorder).unwrap_or_else(|| {
            *agents += 1;
            Listing { recorder, agent: *agents - 1, declared_to: None }
        });
        self.listings[0] = Some(first);
        self.listings[1..].fill_with(|| known.find(|it| it.recorder != recorder));
        self.stacks = None;
        first.agent
    }

    pub(super) fn is_declared_to(&self, reader: u32) -> bool {
        self.listings[0].is_some_and(|listing| listing.declared_to == Some(reader))
    }

    pub(super) fn note_declared(&mut self, sink: &impl Sink) {
        if let Some(listing) = &mut self.listings[0] {
            listing.declared_to = Some(sink.__reader());
            #[cfg(feature = "std")]
            if let Some(exit) = sink.__exit() {
                self.departures.add(exit, listing.agent);
            }
        }
    }
}

/// Tells recorders apart. An address would not: a recorder moves, and another may take its place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RecorderId(u32);

impl RecorderId {
    pub fn next() -> Self {
        Self(crate::counter::next_id())
    }
}

/// The tops of the stacks determine every running node, and which are paused.
pub fn hash_stacks(tree: &impl Inspected) -> u32 {
    let mut hash = ODD_MULTIPLIER;
    tree.stacks().each_top(&mut |top| {
        let word = top.id ^ (u32::from(top.is_paused) << 31);
        hash = (hash.rotate_left(5) ^ word).wrapping_mul(ODD_MULTIPLIER);
    });
    hash
}
