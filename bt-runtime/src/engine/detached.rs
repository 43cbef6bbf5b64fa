//! The run state of a tree that nests too deeply for one type. It is cut into parts, which are
//! stored side by side.

use core::mem::{replace, swap};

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
    const MAY_PROTECT: bool = Top::MAY_PROTECT;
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

    fn holds_try(&self) -> bool {
        self.top.holds_try()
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
        holds_try: bool,
    }
}

impl Activity {
    pub const IDLE: Self = Self { running: false, protected: false, holds_try: false };

    pub fn of(state: &impl State) -> Self {
        Self {
            running: state.is_running(),
            protected: state.is_protected(),
            holds_try: state.holds_try(),
        }
    }
}

stored! {
    /// Stands where the state of a detached region would.
    pub struct Marker<const REGION: usize>(pub(crate) Activity);
}

/// A detached state while it runs. It is moved out of its home, so that the states beneath it can
/// be borrowed, and moved back when this is dropped, also by a panic.
pub struct Loan<'a, Rest, S: State> {
    activity: &'a mut Activity,
    detached: &'a mut Rest,
    home: fn(&mut Rest) -> &mut S,
    state: S,
}

impl<'a, Rest, S: State> Loan<'a, Rest, S> {
    pub fn new<const REGION: usize>(
        Marker(activity): &'a mut Marker<REGION>,
        detached: &'a mut Rest,
        home: fn(&mut Rest) -> &mut S,
    ) -> Self {
        let state = replace(home(detached), S::idle());
        // A panic can drop the marker of a `priority`'s probe, and leave its state behind.
        let state = if activity.running { state } else { S::idle() };
        Self { activity, detached, home, state }
    }

    pub fn parts(&mut self) -> (&mut S, &mut Rest) {
        (&mut self.state, self.detached)
    }
}

impl<Rest, S: State> Drop for Loan<'_, Rest, S> {
    fn drop(&mut self) {
        *self.activity = Activity::of(&self.state);
        swap((self.home)(self.detached), &mut self.state);
    }
}

impl<const REGION: usize> State for Marker<REGION> {
    const MAY_PROTECT: bool = true;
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

    fn holds_try(&self) -> bool {
        self.0.holds_try
    }
}

impl<const REGION: usize> Tops for Marker<REGION> {
    fn tops(&self, walk: &mut Walk<'_>) {
        walk.marker(REGION);
    }
}
