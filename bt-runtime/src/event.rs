use core::sync::atomic::Ordering;

use crate::counter::{Counter, add_one};

/// Something that happened, kept as state that `fired` and `wait_for` nodes can poll.
///
/// It keeps the latest value only. Reading takes nothing away, so every node and every agent sees
/// a firing, however many ticks later.
///
/// ```
/// use bt_runtime::{Event, Status, behavior_tree};
///
/// behavior_tree! {
///     tree Flinch() {
///         blackboard { hurt: Event<u8> }
///         fired(bb.hurt)
///     }
/// }
///
/// let mut tree = Flinch::new();
/// tree.blackboard.hurt.fire(12);
/// assert_eq!(tree.tick(), Status::Success);
/// assert_eq!(tree.tick(), Status::Failure);
/// assert_eq!(tree.blackboard.hurt.latest(), Some(&12));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Event<T = ()> {
    pub(crate) latest: Option<T>,
    pub(crate) count: u32,
}

impl<T> Event<T> {
    /// An event that has never fired.
    pub const fn new() -> Self {
        Self { latest: None, count: 0 }
    }

    /// Records a firing, replacing the latest value.
    pub fn fire(&mut self, value: T) {
        self.latest = Some(value);
        self.count = self.count.wrapping_add(1);
    }

    /// The value of the last firing, if there has been one.
    pub const fn latest(&self) -> Option<&T> {
        self.latest.as_ref()
    }

    /// How many times it has fired, wrapping at 2³².
    pub const fn count(&self) -> u32 {
        self.count
    }
}

impl<T> Default for Event<T> {
    fn default() -> Self {
        Self::new()
    }
}

/// An [`Event`] without a value, fired through `&self` from an interrupt or another thread.
///
/// Whoever sees a firing also sees what was written before it. On a target with no 32-bit atomics, such
/// as AVR or MSP430, it is not `Sync`, and an interrupt must reach it through a lock.
///
/// ```
/// use bt_runtime::{Signal, Status, behavior_tree};
///
/// static BUTTON: Signal = Signal::new();
///
/// behavior_tree! {
///     tree Standby() { wait_for(BUTTON) }
/// }
///
/// let mut tree = Standby::new();
/// assert_eq!(tree.tick(), Status::Running);
/// BUTTON.fire();
/// assert_eq!(tree.tick(), Status::Success);
/// ```
#[derive(Debug, Default)]
pub struct Signal(pub(crate) Counter);

impl Signal {
    /// A signal that has never fired.
    pub const fn new() -> Self {
        Self(Counter::new(0))
    }

    /// Records a firing.
    ///
    /// On a target without atomic read-modify-write, such as Cortex-M0, two firings that interrupt
    /// each other may count as one.
    #[inline]
    pub fn fire(&self) {
        add_one!(self.0, Ordering::Release);
    }

    /// How many times it has fired, wrapping at 2³².
    #[inline]
    pub fn count(&self) -> u32 {
        self.0.load(Ordering::Acquire)
    }
}
