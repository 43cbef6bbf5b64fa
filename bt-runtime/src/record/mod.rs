//! Records what trees do, for `cargo bt view`.
//!
//! A [`Recorder`] ticks trees and writes a compact stream to any [`Sink`]. It needs neither `std`
//! nor an allocator; the `std` feature adds sinks for a file and for a live viewer.
//!
//! ```
//! use bt_runtime::record::{Recorder, Track};
//! use bt_runtime::{Status, behavior_tree};
//!
//! behavior_tree! {
//!     tree Count(n: &mut u32) { action(*n += 1) }
//! }
//!
//! let mut uart = Vec::new();
//! let mut recorder = Recorder::new(|bytes: &[u8]| uart.extend_from_slice(bytes));
//! let (mut tree, mut track, mut n) = (Count::new(), Track::new("counter"), 0);
//! assert_eq!(recorder.tick(&mut track, &mut tree, &mut n), Status::Success);
//! assert_eq!(&uart[1..4], b"BTR");
//! ```

mod block;
mod declare;
#[cfg(feature = "std")]
mod departure;
mod events;
#[cfg(feature = "std")]
mod file;
pub(crate) mod recordable;
#[cfg(feature = "std")]
mod server;
mod subject;
mod tick;
mod track;
mod trees;

use core::fmt::Display;

pub use recordable::Recordable;
pub use track::Track;
#[cfg(feature = "std")]
pub use {file::FileSink, server::ServerSink};

use crate::alarm::Alarm;
use crate::{Observer, Status};
use block::HEADER;
use events::EventWriter;
use recordable::Dispatch;
use subject::{Inspected, Subject};
use tick::OpenTick;
use track::{RecorderId, hash_stacks};
use trees::DeclaredTrees;

/// Where a recording goes. Any `FnMut(&[u8])` is one.
pub trait Sink {
    /// Takes the next few bytes.
    fn write(&mut self, bytes: &[u8]);

    /// Asked before each tick. If it is `false`, that tick is not recorded and shows as a gap: so a
    /// sink with a queue need never make the program wait.
    fn is_ready(&mut self) -> bool {
        true
    }

    /// Changes when another reader takes over, who has seen no declarations.
    #[doc(hidden)]
    fn __reader(&self) -> u32 {
        0
    }

    #[doc(hidden)]
    fn __started(&mut self, _node: usize) {}

    /// Ends a tick, and says whether what was written for it is kept.
    #[doc(hidden)]
    fn __commit(&mut self, _agent: u64) -> bool {
        true
    }

    /// Where a track that is dropped can say so.
    #[doc(hidden)]
    #[cfg(feature = "std")]
    fn __exit(&self) -> Option<departure::Exit> {
        None
    }
}

impl<F: FnMut(&[u8])> Sink for F {
    fn write(&mut self, bytes: &[u8]) {
        self(bytes);
    }
}

/// Ticks trees, and writes each node's start and ending, pauses, halts that wait, log lines, errors,
/// conflicts, and the blackboard values that changed.
#[derive(Debug)]
pub struct Recorder<S> {
    sink: S,
    id: RecorderId,
    agents: u64,
    reader: u32,
    /// To that reader.
    trees: DeclaredTrees,
}

struct Nobody;

impl Observer for Nobody {}

impl<S: Sink> Recorder<S> {
    /// Starts a recording.
    pub fn new(mut sink: S) -> Self {
        sink.write(HEADER);
        Self { sink, id: RecorderId::next(), agents: 0, reader: 0, trees: DeclaredTrees::new() }
    }

    /// Ticks a tree, and records that. `ctx` is its reference parameter, a tuple of several, or `()`.
    ///
    /// The tree may also be a `Box` or a `&mut` of a [`dyn DynTree`](crate::dynamic::DynTree).
    pub fn tick<T: Recordable<Ctx> + ?Sized, Ctx>(
        &mut self,
        track: &mut Track<impl Display>,
        tree: &mut T,
        ctx: Ctx,
    ) -> Status {
        self.tick_observed(&mut Nobody, track, tree, ctx)
    }

    /// As [`Self::tick`], with an observer of your own too.
    pub fn tick_observed<T: Recordable<Ctx> + ?Sized, Ctx>(
        &mut self,
        observer: &mut (impl Observer + ?Sized),
        track: &mut Track<impl Display>,
        tree: &mut T,
        ctx: Ctx,
    ) -> Status {
        let tree = &mut T::__Dispatch::subject(tree);
        self.record_tick(observer, track, tree, |tree, writer| tree.tick_observed(writer, ctx))
    }

    /// As [`Self::tick`], and tells the alarm when the next tick is needed.
    pub fn tick_with_alarm<T: Recordable<Ctx> + ?Sized, Ctx>(
        &mut self,
        track: &mut Track<impl Display>,
        tree: &mut T,
        ctx: Ctx,
        alarm: &mut Alarm<'_>,
    ) -> Status {
        self.tick_observed_with_alarm(&mut Nobody, track, tree, ctx, alarm)
    }

    /// As [`Self::tick_with_alarm`], with an observer of your own too.
    pub fn tick_observed_with_alarm<T: Recordable<Ctx> + ?Sized, Ctx>(
        &mut self,
        observer: &mut (impl Observer + ?Sized),
        track: &mut Track<impl Display>,
        tree: &mut T,
        ctx: Ctx,
        alarm: &mut Alarm<'_>,
    ) -> Status {
        self.record_tick(observer, track, &mut T::__Dispatch::subject(tree), |tree, writer| {
            tree.tick_observed_with_alarm(writer, ctx, alarm)
        })
    }

    /// Halts a tree, and records that.
    pub fn halt<T: Recordable<Ctx> + ?Sized, Ctx>(
        &mut self,
        track: &mut Track<impl Display>,
        tree: &mut T,
        ctx: Ctx,
    ) {
        self.halt_observed(&mut Nobody, track, tree, ctx);
    }

    /// As [`Self::halt`], with an observer of your own too.
    pub fn halt_observed<T: Recordable<Ctx> + ?Sized, Ctx>(
        &mut self,
        observer: &mut (impl Observer + ?Sized),
        track: &mut Track<impl Display>,
        tree: &mut T,
        ctx: Ctx,
    ) {
        self.record(observer, track, &mut T::__Dispatch::subject(tree), |tree, writer| {
            tree.halt_observed(writer, ctx);
            None
        });
    }

    /// The sink.
    pub fn sink(&self) -> &S {
        &self.sink
    }

    /// The sink, for instance to send on what it has queued.
    pub fn sink_mut(&mut self) -> &mut S {
        &mut self.sink
    }

    fn record_tick<T: Inspected, O: Observer + ?Sized>(
        &mut self,
        observer: &mut O,
        track: &mut Track<impl Display>,
        tree: &mut T,
        tick: impl FnOnce(&mut T, &mut EventWriter<'_, S, O>) -> Status,
    ) -> Status {
        let mut status = Status::Running;
        self.record(observer, track, tree, |tree, writer| {
            status = tick(tree, writer);
            Some(status)
        });
        status
    }

    fn record<T: Inspected, O: Observer + ?Sized>(
        &mut self,
        observer: &mut O,
        track: &mut Track<impl Display>,
        tree: &mut T,
        run: impl FnOnce(&mut T, &mut EventWriter<'_, S, O>) -> Option<Status>,
    ) {
        let agent = track.agent_in(self.id, tree.info(), &mut self.agents);
        let (number, known_stacks) = (track.ticks, track.stacks.take());
        track.ticks += 1;
        if !self.sink.is_ready() {
            run(tree, &mut EventWriter::silent(observer));
            return;
        }
        let is_new = !track.is_declared_to(self.sink.__reader());
        let commit = Commit { recorder: self, track, agent, is_new };
        let (recorder, track) = (&mut *commit.recorder, &mut *commit.track);
        if is_new {
            let tree = recorder.tree_number(tree);
            track.declare(&mut recorder.sink, tree);
        }
        // The stacks differ if the tree was replaced, or ran without the recorder.
        let stacks = hash_stacks(tree);
        let is_complete = is_new || known_stacks != Some(stacks);
        let mut tick =
            OpenTick::begin(&mut recorder.sink, observer, tree, [agent, number], is_complete);
        let status = run(tick.tree, &mut tick.events);
        let has_moved = tick.events.has_moved;
        tick.end(&mut track.fields, status);
        track.stacks = Some(if has_moved { hash_stacks(tree) } else { stacks });
    }

    fn tree_number(&mut self, tree: &impl Inspected) -> u64 {
        if self.reader != self.sink.__reader() {
            self.reader = self.sink.__reader();
            self.trees.forget();
        }
        self.trees.number_of(tree.info()).unwrap_or_else(|| {
            let number = self.trees.add(tree.info());
            declare::tree(&mut self.sink, number, tree);
            number
        })
    }
}

/// Commits a tick when it is dropped, so also one that panics.
struct Commit<'a, S: Sink, Name> {
    recorder: &'a mut Recorder<S>,
    track: &'a mut Track<Name>,
    agent: u64,
    /// Declarations were written before the tick.
    is_new: bool,
}

impl<S: Sink, Name> Drop for Commit<'_, S, Name> {
    fn drop(&mut self) {
        if self.recorder.sink.__commit(self.agent) {
            if self.is_new {
                self.track.note_declared(&self.recorder.sink);
            }
            return;
        }
        self.track.stacks = None;
        if self.is_new {
            self.recorder.trees.forget();
        }
    }
}
