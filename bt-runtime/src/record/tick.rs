//! The block of one tick.

use core::fmt;

use super::Sink;
use super::block::{Block, Tag, clip};
use super::events::{Event, EventWriter};
use super::subject::Inspected;
use crate::engine::FieldValue;
use crate::{Status, checksum};

pub const FIELD_HASHES: usize = 32;
/// A hash of each field. Fields past the end share with earlier ones, and are written together.
pub type FieldHashes = [u32; FIELD_HASHES];

/// For hashes that are never stored, and so can take a whole word in one step, unlike the checksum.
pub const ODD_MULTIPLIER: u32 = 0x9E37_79B9;

/// Bounds what a huge field costs in each tick, and ends a `Debug` that never does.
const MAX_HASHED_TEXT: usize = 60_000;

const END_OF_EVENTS: u8 = 0;
const UNKNOWN: &str = "…";
const PANICKED: &str = "<panicked>";

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Running,
    /// The field with this index is being formatted.
    Formatting(usize),
    Ended,
}

/// A tick that is being written. If it is dropped before [`Self::end`], it ends as a panic.
pub struct OpenTick<'a, T: Inspected, S: Sink, O: ?Sized> {
    pub tree: &'a mut T,
    pub events: EventWriter<'a, S, O>,
    /// It depends on no earlier tick.
    is_complete: bool,
    stage: Stage,
}

impl<'a, T: Inspected, S: Sink, O: ?Sized> OpenTick<'a, T, S, O> {
    pub fn begin(
        sink: &'a mut S,
        observer: &'a mut O,
        tree: &'a mut T,
        [agent, tick]: [u64; 2],
        is_complete: bool,
    ) -> Self {
        let mut block = Block::begin(sink, Tag::Tick);
        for number in [agent, tick, is_complete.into()] {
            block.number(number);
        }
        let mut events = EventWriter::new(block, observer);
        if is_complete {
            tree.stacks().each_top(&mut |top| events.stack(top));
        }
        Self { tree, events, is_complete, stage: Stage::Running }
    }

    /// Writes the fields that differ from `known`, and the status: `None` for a halt.
    pub fn end(mut self, known: &mut FieldHashes, status: Option<Status>) {
        let (mut hashes, mut count) = (FieldHashes::default(), 0);
        let mut add = |_, _, value: FieldValue<'_>| {
            let own = value.fingerprint.or_else(|| {
                self.stage = Stage::Formatting(count);
                value.shown.map(hash_text)
            });
            let hash = &mut hashes[count % FIELD_HASHES];
            *hash = hash.wrapping_mul(ODD_MULTIPLIER) ^ own.unwrap_or(0);
            count += 1;
        };
        self.tree.visit_fields(&mut add);
        if self.is_complete || known.iter().zip(&hashes).take(count).any(|(old, new)| old != new) {
            each_field(self.tree, |index, _, value| {
                let slot = index % FIELD_HASHES;
                if self.is_complete || known[slot] != hashes[slot] {
                    self.stage = Stage::Formatting(index);
                    write_value(&mut self.events, index, value);
                }
            });
            *known = hashes;
        }
        self.write_outcome(status);
    }

    /// Formats no field: the panic may have left one unfit to print, and a second would abort.
    #[cold]
    fn end_as_panic(&mut self) {
        let mut node = self.events.current_node(self.tree.info());
        each_field(self.tree, |index, owner, _| {
            let is_culprit = self.stage == Stage::Formatting(index);
            if is_culprit {
                node = owner;
            }
            let text = if is_culprit { PANICKED } else { UNKNOWN };
            self.events.event(Event::Value, index, |block| block.text(text));
        });
        self.events.event(Event::Error, node, |block| block.text(PANICKED));
        if self.stage == Stage::Running {
            self.events.event(Event::Failure, node, |_| {});
        }
        self.write_outcome(Some(Status::Failure));
    }

    fn write_outcome(&mut self, status: Option<Status>) {
        let outcome = match status {
            Some(Status::Success) => 0,
            Some(Status::Failure) => 1,
            Some(Status::Running) => 2,
            None => 3,
        };
        self.stage = Stage::Ended;
        if let Some(block) = &mut self.events.block {
            block.bytes(&[END_OF_EVENTS, outcome]);
        }
    }
}

impl<T: Inspected, S: Sink, O: ?Sized> Drop for OpenTick<'_, T, S, O> {
    fn drop(&mut self) {
        if self.stage != Stage::Ended
            && !self.events.block.as_ref().is_some_and(Block::sink_has_panicked)
        {
            self.end_as_panic();
        }
    }
}

fn write_value<O: ?Sized>(
    events: &mut EventWriter<'_, impl Sink, O>,
    index: usize,
    value: FieldValue<'_>,
) {
    let mut fits = true;
    events.event(Event::Value, index, |block| match value.shown {
        Some(value) => fits = block.formatted_fits(format_args!("{value:?}")),
        None => block.text(UNKNOWN),
    });
    if let Some(shown) = value.shown.filter(|_| !fits) {
        events.digest(value.fingerprint.unwrap_or_else(|| hash_text(shown)));
    }
}

fn hash_text(value: &dyn fmt::Debug) -> u32 {
    let mut hash = checksum::START;
    let mut add = |bytes: &[u8]| hash = checksum::hash(hash, bytes);
    clip(format_args!("{value:?}"), MAX_HASHED_TEXT, &mut add);
    hash
}

/// Gives each field's index, the id of the node that owns it, and its value.
fn each_field(tree: &impl Inspected, mut visit: impl FnMut(usize, usize, FieldValue<'_>)) {
    let mut index = 0;
    tree.visit_fields_dyn(&mut |subtree, _, value| {
        visit(index, subtree.unwrap_or(0) as usize, value);
        index += 1;
    });
}
