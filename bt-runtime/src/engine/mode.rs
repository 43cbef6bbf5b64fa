//! How a branch is being run.
//!
//! A `priority` halts its running child before a higher one acts. The higher child may be deep in
//! a subtree that holds the context, so it cannot call back. Instead it is run as a [`Probe`], which
//! pauses before the first node that acts; after the halt it is run again as [`Proceeding`].

use core::cell::Cell;

use super::SlotCall;

pub trait Mode: Copy {
    /// The mode of a region with a `priority` in it.
    type Nested: Mode<Nested = Self::Nested>;

    /// The branch is known to be idle, so no code to resume it is needed.
    const ENTERING: bool = false;
    /// The branch pauses before it acts.
    const PROBING: bool = false;
    /// The branch may have been left paused.
    const UNPAUSES: bool = false;
    /// The branch is to be halted, not ticked.
    const HALTING: bool = false;

    fn nested(self, proceeding: bool) -> Self::Nested;

    #[inline(always)]
    fn pause(self) {}

    /// Whether the `Running` that a child just gave is a pause.
    #[inline(always)]
    fn paused(self) -> bool {
        false
    }

    /// Whether this tick has already made the checks above the running node.
    #[inline(always)]
    fn proceeding(self) -> bool {
        false
    }

    /// Asks the caller to run the body of a slot in this mode.
    #[inline(always)]
    fn slot_call(&self, slot: u16) -> SlotCall<'_> {
        SlotCall::Tick(slot, Proceeding(self.proceeding()))
    }

    /// Says whether the next group of a wide `priority` is to skip all but its hard children.
    #[inline(always)]
    fn set_only_hard(self, _only_hard: bool) {}

    /// Takes that order back out, so that no `priority` within those children obeys it too.
    #[inline(always)]
    fn take_only_hard(self) -> bool {
        false
    }
}

#[derive(Clone, Copy)]
pub struct Ticking;

impl Mode for Ticking {
    type Nested = Proceeding;

    #[inline(always)]
    fn nested(self, proceeding: bool) -> Proceeding {
        Proceeding(proceeding)
    }
}

/// An earlier child of a `reactive_sequence` or a `reactive_selector`, while a later one is running.
#[derive(Clone, Copy)]
pub struct Entering;

impl Mode for Entering {
    type Nested = Self;
    const ENTERING: bool = true;

    #[inline(always)]
    fn nested(self, _: bool) -> Self {
        self
    }
}

#[derive(Clone, Copy)]
pub struct Halting;

impl Mode for Halting {
    type Nested = Self;
    const HALTING: bool = true;

    #[inline(always)]
    fn nested(self, _: bool) -> Self {
        self
    }
}

/// Goes on from a pause if it holds `true`, and is otherwise an ordinary tick.
#[derive(Clone, Copy)]
pub struct Proceeding(bool);

impl Mode for Proceeding {
    type Nested = Self;
    const UNPAUSES: bool = true;

    #[inline(always)]
    fn nested(self, proceeding: bool) -> Self {
        Self(self.0 || proceeding)
    }

    #[inline(always)]
    fn proceeding(self) -> bool {
        self.0
    }
}

pub struct Probe {
    paused: Cell<bool>,
    only_hard: Cell<bool>,
}

impl Probe {
    #[inline(always)]
    pub const fn start() -> Self {
        Self { paused: Cell::new(false), only_hard: Cell::new(false) }
    }
}

impl Mode for &Probe {
    type Nested = Self;
    const ENTERING: bool = true;
    const PROBING: bool = true;

    #[inline(always)]
    fn nested(self, _: bool) -> Self {
        self
    }

    #[inline(always)]
    fn pause(self) {
        self.paused.set(true);
    }

    #[inline(always)]
    fn paused(self) -> bool {
        self.paused.get()
    }

    #[inline(always)]
    fn slot_call(&self, slot: u16) -> SlotCall<'_> {
        SlotCall::Probe(slot, self)
    }

    #[inline(always)]
    fn set_only_hard(self, only_hard: bool) {
        self.only_hard.set(only_hard);
    }

    #[inline(always)]
    fn take_only_hard(self) -> bool {
        self.only_hard.take()
    }
}
