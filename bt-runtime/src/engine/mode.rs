//! How a branch is being run. A tree has one step function, which is generic over its mode.
//!
//! A `priority` halts its running child before a higher one acts. The higher child may be deep in
//! a subtree that holds the context, so it cannot call back for the halt. It is run twice instead:
//! [`Probing`] makes its tests and stops before the first node that acts, and after the halt
//! [`Proceeding`] goes on from there.

use core::cell::Cell;

use super::{SlotCall, Sweep};

// rustc suggests this trait for any missing method of these names, so they are not common ones.
pub trait Mode: Copy {
    /// The mode of a region with a `priority` in it.
    type Nested: Mode<Nested = Self::Nested>;

    /// The branch is known to be idle, so no code to resume it is needed.
    const ENTERING: bool = false;
    /// The branch stops before its first node that acts.
    const PROBING: bool = false;
    /// The branch may have to go on from where a probe stopped.
    const PROCEEDS: bool = false;
    /// The branch is to be swept, not ticked.
    const HALTING: bool = false;

    fn nested(self, proceeding: bool) -> Self::Nested;

    #[inline(always)]
    fn sweep_to_make(self) -> Sweep {
        Sweep::Halt
    }

    /// The mode for a branch that no probe has gone through.
    #[inline(always)]
    fn unprobed(self) -> Self {
        self
    }

    #[inline(always)]
    fn stop_probe(self) {}

    /// Whether the `Running` that a child just gave only means that the probe has stopped.
    #[inline(always)]
    fn probe_has_stopped(self) -> bool {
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

    /// Reads that flag and clears it, so that no `priority` within those children sees it.
    #[inline(always)]
    fn take_only_hard(self) -> bool {
        false
    }
}

/// An ordinary tick.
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
pub struct Halting(pub Sweep);

impl Mode for Halting {
    type Nested = Self;
    const HALTING: bool = true;

    #[inline(always)]
    fn sweep_to_make(self) -> Sweep {
        self.0
    }

    #[inline(always)]
    fn nested(self, _: bool) -> Self {
        self
    }
}

/// Goes on from where a probe stopped. If it holds `false`, any probe was made in an earlier tick, and
/// this is an ordinary one.
#[derive(Clone, Copy)]
pub struct Proceeding(bool);

impl Mode for Proceeding {
    type Nested = Self;
    const PROCEEDS: bool = true;

    #[inline(always)]
    fn nested(self, proceeding: bool) -> Self {
        Self(self.0 || proceeding)
    }

    #[inline(always)]
    fn unprobed(self) -> Self {
        Self(false)
    }

    #[inline(always)]
    fn proceeding(self) -> bool {
        self.0
    }
}

/// How the children before the running one have fared against it.
pub enum Challenge {
    Lost,
    /// One has given the node's result.
    Decides,
    /// One has taken its place, or waits to.
    Runs,
    /// One has taken its place, and is to go on from where its probe stopped.
    Proceeds,
}

/// A higher child of a `priority`, while a lower one is running.
pub type Probing<'a> = &'a Probe;

pub struct Probe {
    stopped: Cell<bool>,
    only_hard: Cell<bool>,
}

impl Probe {
    #[inline(always)]
    pub const fn start() -> Self {
        Self { stopped: Cell::new(false), only_hard: Cell::new(false) }
    }
}

impl Mode for Probing<'_> {
    type Nested = Self;
    const ENTERING: bool = true;
    const PROBING: bool = true;

    #[inline(always)]
    fn nested(self, _: bool) -> Self {
        self
    }

    #[inline(always)]
    fn stop_probe(self) {
        self.stopped.set(true);
    }

    #[inline(always)]
    fn probe_has_stopped(self) -> bool {
        self.stopped.get()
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
