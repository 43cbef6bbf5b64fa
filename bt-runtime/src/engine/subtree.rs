//! What one tree needs of another in order to run it.

use core::cell::Cell;

use super::{Now, Probe, Proceeding, State, Sweep};

#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a tree",
    label = "expected a tree declared by `behavior_tree!`",
    note = "a `Task` is run with `task(…)`"
)]
pub trait Subtree {
    /// The caller overlays this with its other run state. `Bodies` is the state of the slot bodies.
    /// `ROOM` is 1 if there is a `try` in those or in this tree, and otherwise 0.
    type Run<Bodies: State, const ROOM: usize>: State;
    type Blackboard;
    type Lasting;
    type Arguments;
    /// The clocks and seeds read so far in this tick, by it and its subtrees.
    type Readings;

    const UNREAD: Self::Readings;
    /// A `priority` in it, or in a subtree that it passes a slot on to, may probe a slot's body.
    const PROBES_SLOTS: bool = false;
}

/// Names a struct literal for a tree's value parameters.
pub type Arguments<T> = <T as Subtree>::Arguments;

/// A subtree can be called several times in a tick, and reads its clock only once.
pub struct Reading(Cell<Option<Now>>);

impl Reading {
    #[inline(always)]
    pub const fn unread() -> Self {
        Self(Cell::new(None))
    }

    #[inline(always)]
    pub fn once(&self, read: impl FnOnce() -> Now) -> Now {
        let now = self.0.get().unwrap_or_else(read);
        self.0.set(Some(now));
        now
    }
}

/// What a subtree asks of its caller. The bodies are numbered as the call writes them.
#[derive(Clone, Copy)]
pub enum SlotCall<'a> {
    Tick(u16, Proceeding),
    /// Makes only the body's tests, for a `priority`.
    Probe(u16, &'a Probe),
    Sweep(Sweep),
}

/// Reborrows what a slot's body received, whose mutability the macro cannot see.
pub trait ReborrowMut {
    #[inline(always)]
    fn __reborrow(&mut self) -> &mut Self {
        self
    }
}

impl<T: ?Sized> ReborrowMut for T {}

/// See [`ReborrowMut`].
pub trait Reborrow {
    #[inline(always)]
    fn __reborrow(&self) -> &Self {
        self
    }
}

impl<T: ?Sized> Reborrow for T {}
