//! The run state of a tree that nests too deeply for one type: lengths of it, side by side.

use core::mem::replace;

use super::{State, Tops, Walk, stored};

/// A generated struct with a field for each detached region.
pub trait Detached: DetachedTops {
    const IDLE: Self;
}

/// The part of [`Detached`] that can be `dyn`.
pub trait DetachedTops {
    fn tops(&self, region: usize, walk: &mut Walk<'_>);
}

stored! {
    pub struct Split<Top, Rest> {
        pub top: Top,
        pub detached: Rest,
    }
}

impl<Top: State, Rest: Detached> State for Split<Top, Rest> {
    const IDLE: Self = Self { top: Top::IDLE, detached: Rest::IDLE };

    fn idle() -> Self {
        Self::IDLE
    }

    fn is_running(&self) -> bool {
        self.top.is_running()
    }

    fn is_protected(&self) -> bool {
        self.top.is_protected()
    }
}

impl<Top: State, Rest: Detached> Tops for Split<Top, Rest> {
    fn tops(&self, walk: &mut Walk<'_>) {
        walk.split(&self.top, &self.detached);
    }
}

stored! {
    /// All that the nodes above a state need to know of it.
    pub struct Activity {
        running: bool,
        protected: bool,
    }
}

impl Activity {
    pub const IDLE: Self = Self { running: false, protected: false };

    pub fn of(state: &impl State) -> Self {
        Self { running: state.is_running(), protected: state.is_protected() }
    }
}

stored! {
    /// Stands where the state of a detached region would.
    pub struct Marker<const REGION: usize>(pub(crate) Activity);
}

impl<const REGION: usize> Marker<REGION> {
    /// Moves the state out, so that the states beneath it can be borrowed while it runs.
    pub fn take<S: State>(&self, home: &mut S) -> S {
        let state = replace(home, S::idle());
        // A panic can drop a marker and leave its state behind.
        if self.0.running { state } else { S::idle() }
    }

    pub fn put_back<S: State>(&mut self, home: &mut S, state: S) {
        self.0 = Activity::of(&state);
        *home = state;
    }
}

impl<const REGION: usize> State for Marker<REGION> {
    const IDLE: Self = Self(Activity::IDLE);

    fn idle() -> Self {
        Self::IDLE
    }

    fn is_running(&self) -> bool {
        self.0.running
    }

    fn is_protected(&self) -> bool {
        self.0.protected
    }
}

impl<const REGION: usize> Tops for Marker<REGION> {
    fn tops(&self, walk: &mut Walk<'_>) {
        walk.marker(REGION);
    }
}
