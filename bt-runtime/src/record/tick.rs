//! The block of one tick.

use core::fmt::{self, Debug};

use super::Sink;
use super::block::{Block, Tag, clip};
use crate::engine::Fields;
use crate::{Conflict, Node, Observer, Stacks, Status, Tree, checksum};

/// A hash of each field's text. Fields past the end share with earlier ones, and are written together.
pub type FieldHashes = [u32; 32];

#[derive(Clone, Copy)]
enum Event {
    Other,
    Start,
    Success,
    Failure,
    Halt,
    Log,
    Error,
    Value,
}

const RUNNING: usize = 1;
const CONFLICT: usize = 2;
const END_OF_EVENTS: u8 = 0;

/// Writes what it hears, and passes it on to the user's own observer.
pub struct TickWriter<'a, S, O: ?Sized> {
    block: Option<Block<'a, S>>,
    observer: &'a mut O,
}

impl<'a, S: Sink, O: ?Sized> TickWriter<'a, S, O> {
    pub fn silent(observer: &'a mut O) -> Self {
        Self { block: None, observer }
    }

    /// With `stacks`, the tick is complete in itself.
    pub fn begin(
        sink: &'a mut S,
        observer: &'a mut O,
        [agent, tick]: [u64; 2],
        stacks: Option<Stacks<'_>>,
    ) -> Self {
        let mut block = Block::begin(sink, Tag::Tick);
        for number in [agent, tick, stacks.is_some().into()] {
            block.number(number);
        }
        let mut writer = Self { block: Some(block), observer };
        for stack in stacks.into_iter().flatten() {
            writer.event(Event::Other, RUNNING, |block| block.number(stack.top().id() as u64));
        }
        writer
    }

    /// Writes the fields that differ from `known`, and the status: `None` for a halt.
    pub fn end<T: Tree>(
        mut self,
        tree: &T,
        known: Option<FieldHashes>,
        status: Option<Status>,
    ) -> FieldHashes {
        let mut hashes = FieldHashes::default();
        let slots = hashes.len();
        each_field(tree, |index, text| {
            let hash = &mut hashes[index % slots];
            *hash = checksum::hash(*hash, &[0xFF]);
            clip(text, &mut |bytes| *hash = checksum::hash(*hash, bytes));
        });
        if known != Some(hashes) {
            each_field(tree, |index, text| {
                if known.is_none_or(|known| known[index % slots] != hashes[index % slots]) {
                    self.event(Event::Value, index, |block| block.formatted(text));
                }
            });
        }
        if let Some(mut block) = self.block {
            let outcome = match status {
                Some(Status::Success) => 0,
                Some(Status::Failure) => 1,
                Some(Status::Running) => 2,
                None => 3,
            };
            block.bytes(&[END_OF_EVENTS, outcome]);
            block.end();
        }
        hashes
    }

    fn event(&mut self, event: Event, subject: usize, rest: impl FnOnce(&mut Block<'a, S>)) {
        if let Some(block) = &mut self.block {
            block.number(subject as u64 * 8 + event as u64);
            rest(block);
        }
    }
}

fn each_field<T: Tree>(tree: &T, mut visit: impl FnMut(usize, fmt::Arguments<'_>)) {
    let mut index = 0;
    tree.__fields(&mut Fields::new(T::INFO, &mut |_, _, value| {
        match value {
            Some(value) => visit(index, format_args!("{value:?}")),
            None => visit(index, format_args!("…")),
        }
        index += 1;
    }));
}

impl<S: Sink, O: Observer + ?Sized> Observer for TickWriter<'_, S, O> {
    fn on_start(&mut self, node: Node) {
        self.event(Event::Start, node.id(), |block| block.sink.__started(node.id()));
        self.observer.on_start(node);
    }

    fn on_result(&mut self, node: Node, status: Status) {
        let event = if status == Status::Success { Event::Success } else { Event::Failure };
        self.event(event, node.id(), |_| {});
        self.observer.on_result(node, status);
    }

    fn on_halt(&mut self, node: Node, cause: Option<Node>) {
        self.event(Event::Halt, node.id(), |block| block.link(cause.map(Node::id)));
        self.observer.on_halt(node, cause);
    }

    fn on_log(&mut self, node: Node, text: fmt::Arguments<'_>) {
        self.event(Event::Log, node.id(), |block| block.formatted(text));
        self.observer.on_log(node, text);
    }

    fn on_error(&mut self, node: Node, error: Option<&dyn Debug>) {
        self.event(Event::Error, node.id(), |block| match error {
            Some(error) => block.formatted(format_args!("{error:?}")),
            None => block.text(""),
        });
        self.observer.on_error(node, error);
    }

    fn on_conflict(&mut self, conflict: Conflict) {
        self.event(Event::Other, CONFLICT, |block| {
            block.number(conflict.branch.id() as u64);
            block.number(conflict.holder.id() as u64);
            block.text(conflict.resource);
        });
        self.observer.on_conflict(conflict);
    }
}
