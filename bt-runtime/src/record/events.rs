//! The events within a tick's block.

use core::fmt::{self, Debug};

use super::Sink;
use super::block::Block;
use crate::engine::Top;
use crate::{Conflict, Node, Observer, Status, TreeInfo};

#[derive(Clone, Copy)]
pub enum Event {
    Other,
    Start,
    Success,
    Failure,
    Halt,
    Log,
    Error,
    Value,
}

/// The subjects of [`Event::Other`].
const RUNNING_TOP: usize = 1;
const CONFLICT: usize = 2;
const PAUSED_TOP: usize = 3;
const PAUSE: usize = 4;
const RESUME: usize = 5;
const WAIT: usize = 6;
const DIGEST: usize = 7;

/// Which node has control, by id.
#[derive(Clone, Copy)]
enum Position {
    In(usize),
    /// The parent of a node that has just ended. Finding it is slow, so it waits for a panic.
    Above(usize),
}

/// Writes what it hears, and passes it on to the user's own observer.
pub struct EventWriter<'a, S: Sink, O: ?Sized> {
    pub block: Option<Block<'a, S>>,
    observer: &'a mut O,
    position: Position,
    /// Where a panic began, if nodes have been halted since.
    panicked_at: Option<Position>,
    /// The stacks may have changed.
    pub has_moved: bool,
}

impl<'a, S: Sink, O: ?Sized> EventWriter<'a, S, O> {
    pub fn new(block: Block<'a, S>, observer: &'a mut O) -> Self {
        Self { block: Some(block), ..Self::silent(observer) }
    }

    pub fn silent(observer: &'a mut O) -> Self {
        Self {
            block: None,
            observer,
            position: Position::In(0),
            panicked_at: None,
            has_moved: false,
        }
    }

    pub fn event(&mut self, event: Event, subject: usize, rest: impl FnOnce(&mut Block<'a, S>)) {
        if let Some(block) = &mut self.block {
            block.number(subject as u64 * 8 + event as u64);
            rest(block);
        }
    }

    /// Follows a value that was cut, so that a change in the rest can be told.
    #[cold]
    pub fn digest(&mut self, digest: u32) {
        self.event(Event::Other, DIGEST, |block| block.bytes(&digest.to_le_bytes()));
    }

    /// Gives a stack as it is before a complete tick.
    pub fn stack(&mut self, top: Top) {
        self.event(Event::Other, if top.is_paused { PAUSED_TOP } else { RUNNING_TOP }, |block| {
            block.number(top.id.into());
            if top.is_paused {
                block.link(top.floor.map(|floor| floor as usize));
            }
        });
    }

    /// The id of the node that has control, or had it when it panicked.
    pub fn current_node(&self, tree: &'static TreeInfo) -> usize {
        match self.panicked_at.unwrap_or(self.position) {
            Position::In(id) => id,
            Position::Above(id) => tree.node(id).and_then(Node::parent).map_or(id, Node::id),
        }
    }
}

impl<S: Sink, O: Observer + ?Sized> Observer for EventWriter<'_, S, O> {
    fn on_start(&mut self, node: Node) {
        (self.position, self.has_moved) = (Position::In(node.id()), true);
        self.event(Event::Start, node.id(), |block| block.sink.__started(node.id()));
        self.observer.on_start(node);
    }

    fn on_result(&mut self, node: Node, status: Status) {
        (self.position, self.has_moved) = (Position::Above(node.id()), true);
        let event = if status == Status::Success { Event::Success } else { Event::Failure };
        self.event(event, node.id(), |_| {});
        self.observer.on_result(node, status);
    }

    fn on_halt(&mut self, node: Node, cause: Option<Node>) {
        (self.position, self.has_moved) = (Position::Above(node.id()), true);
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

    fn on_branch_pause(&mut self, node: Node) {
        self.has_moved = true;
        self.event(Event::Other, PAUSE, |block| block.number(node.id() as u64));
        self.observer.on_branch_pause(node);
    }

    fn on_branch_resume(&mut self, node: Node) {
        self.has_moved = true;
        self.event(Event::Other, RESUME, |block| block.number(node.id() as u64));
        self.observer.on_branch_resume(node);
    }

    fn __wait_for_outro(&mut self, node: Node, cause: Option<Node>) {
        // If the node was paused, it no longer is.
        self.has_moved = true;
        self.event(Event::Other, WAIT, |block| {
            block.number(node.id() as u64);
            block.link(cause.map(Node::id));
        });
        self.observer.__wait_for_outro(node, cause);
    }

    fn __visit(&mut self, node: Node) {
        self.position = Position::In(node.id());
        self.observer.__visit(node);
    }

    fn __unwind(&mut self) {
        self.panicked_at.get_or_insert(self.position);
        self.observer.__unwind();
    }
}
