//! Lets a tree sleep until it is needed.
//!
//! [`Task::tick_with_alarm`](crate::Task::tick_with_alarm) is an ordinary tick that also tells an
//! [`Alarm`] how long the tree may be left alone. [`drive`] does that in a loop, on any executor,
//! and [`Due`] for each agent of a crowd.
//!
//! ```
//! use bt_runtime::alarm::Alarm;
//! use bt_runtime::{Micros, Task, behavior_tree};
//!
//! behavior_tree! {
//!     tree Egg(elapsed: &Micros) {
//!         clock = *elapsed;
//!
//!         wait(3min)
//!     }
//! }
//!
//! let (mut tree, mut alarm) = (Egg::new(), Alarm::new(Micros::from_millis(10)));
//! tree.tick_with_alarm(&Micros(0), &mut alarm);
//! assert_eq!(alarm.sleep(), Some(Micros::from_secs(180)));
//! ```

mod drive;
mod due;
pub(crate) mod needs;

use core::cell::Cell;
use core::task::{Context, Poll, Waker};

pub use drive::drive;
pub use due::Due;

use crate::Micros;
use needs::{Needs, POLL};

/// Gathers what a tick says about when the next one is needed.
///
/// What it is told adds up, so several trees can share one. Once [`sleep`](Self::sleep) has been
/// read, the next tick starts it afresh.
#[derive(Clone, Debug)]
pub struct Alarm<'w> {
    period: Micros,
    waker: Option<&'w Waker>,
    pub(crate) needs: Needs,
    is_read: Cell<bool>,
}

impl<'w> Alarm<'w> {
    /// Makes an alarm that polls what must be polled once a `period`, which is at least 1 µs.
    #[inline]
    pub const fn new(period: Micros) -> Self {
        let period = if period.0 == 0 { Micros(1) } else { period };
        Self { period, waker: None, needs: Needs::NOTHING, is_read: Cell::new(false) }
    }

    /// Gives jobs and futures this waker, so that they need not be polled.
    #[inline]
    #[must_use]
    pub const fn with_waker(mut self, waker: &'w Waker) -> Self {
        self.waker = Some(waker);
        self
    }

    /// How long the tree may be left alone, or `None` for as long as you like. Tick it sooner if
    /// something that it reads changes, or the waker is woken.
    #[inline]
    #[must_use]
    pub fn sleep(&self) -> Option<Micros> {
        self.is_read.set(true);
        self.needs.sleep(self.period)
    }

    /// For a task or a control: asks for a tick after the poll period.
    ///
    /// Also call it after writing something that the tree's tests, or its other tasks, may read.
    #[inline]
    pub fn poll(&mut self) {
        self.current().add(POLL);
    }

    /// For a task or a control: asks for a tick after this long. Zero counts as [`poll`](Self::poll),
    /// so that no task can make a tree spin.
    #[inline]
    pub fn wake_after(&mut self, time: Micros) {
        let time = if time.0 == 0 { self.period } else { time };
        self.current().wake_after(time.0);
    }

    /// For a task or a control: the waker that ends the sleep. Without one, [`poll`](Self::poll).
    #[inline]
    pub const fn waker(&self) -> Option<&'w Waker> {
        self.waker
    }

    /// An alarm like this one, which has been told nothing.
    #[inline(always)]
    pub(crate) const fn blank(&self) -> Self {
        Self { needs: Needs::NOTHING, is_read: Cell::new(false), ..*self }
    }

    /// The needs of the tick in progress.
    #[inline(always)]
    pub(crate) fn current(&mut self) -> &mut Needs {
        if self.is_read.take() {
            self.needs = Needs::NOTHING;
        }
        &mut self.needs
    }

    /// Polls with the waker, and asks to be polled again if there is none to say when.
    #[inline(always)]
    pub(crate) fn poll_future<T>(
        &mut self,
        poll: impl FnOnce(&mut Context<'_>) -> Poll<T>,
    ) -> Poll<T> {
        let output = poll(&mut Context::from_waker(self.waker.unwrap_or(Waker::noop())));
        if output.is_pending() && self.waker.is_none() {
            self.poll();
        }
        output
    }
}
