//! When an agent of a crowd next needs a tick.

mod search;
#[cfg(test)]
mod tests;

use super::Alarm;
use crate::{Micros, Status};
use search::Search;

/// When one agent next needs a tick, in 4 bytes. Keep one for each tree of a crowd.
///
/// It is never late, whatever the clock reads and however far it jumps ahead. It may be early, which
/// costs a tick that changes nothing, by one part in 2²⁷ of the clock's reading: under 1 ms after a
/// day, and 20 ms after a month. So count time from the program's start, not from 1970. Once the
/// clock has passed 9,000 years, every agent may always be due.
///
/// The `now` that it is given must advance as fast as every clock in the tree. After turning a clock
/// back, or replacing the tree, [`wake`](Self::wake) it.
///
/// ```
/// use bt_runtime::alarm::{Alarm, Due};
/// use bt_runtime::{Micros, Task, behavior_tree};
///
/// behavior_tree! {
///     tree Hen(time: &Micros, eggs: &mut u32) {
///         clock = *time;
///
///         forever { wait(1min), action(*eggs += 1) }
///     }
/// }
///
/// let (mut tree, mut due, mut eggs, mut visits) = (Hen::new(), Due::default(), 0, 0);
/// for now in (0..=120).map(Micros::from_secs) {
///     let tick = |alarm: &mut Alarm| tree.tick_with_alarm((&now, &mut eggs), alarm);
///     visits += due.tick(now, Alarm::new(Micros(1)), tick).iter().count();
/// }
/// assert_eq!((eggs, visits), (2, 3));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Due(
    /// A time with its low bits dropped, as in a float. Signed, since SSE2 compares only those.
    i32,
);

impl Default for Due {
    #[inline]
    fn default() -> Self {
        Self::new()
    }
}

impl Due {
    /// Makes one that is due at once, as a new tree is.
    #[inline]
    pub const fn new() -> Self {
        Self(i32::MIN)
    }

    /// Makes the agent due at once. Call it after changing something that its tree reads.
    ///
    /// ```
    /// use bt_runtime::alarm::{Alarm, Due};
    /// use bt_runtime::{Micros, Status, Task, behavior_tree};
    ///
    /// behavior_tree! {
    ///     tree Porter(knocked: &bool) { wait_until(*knocked) }
    /// }
    ///
    /// let (mut tree, mut due) = (Porter::new(), Due::default());
    /// let mut frame = |due: &mut Due, knocked| {
    ///     due.tick(Micros(0), Alarm::new(Micros(1)), |alarm| tree.tick_with_alarm(&knocked, alarm))
    /// };
    /// assert_eq!(frame(&mut due, false), Some(Status::Running));
    /// assert_eq!(frame(&mut due, true), None);
    /// due.wake();
    /// assert_eq!(frame(&mut due, true), Some(Status::Success));
    /// ```
    #[inline]
    pub fn wake(&mut self) {
        *self = Self::new();
    }

    /// Ticks the agent if it is due, stores when it is next due, and gives the last status.
    ///
    /// `tick` ticks the tree with an alarm that has the period and the waker of `alarm`. A period of
    /// 1 µs polls in every frame. `tick` is called again while the tree is running and asks for zero,
    /// which ends as long as the tree's clocks stand still during this call.
    ///
    /// ```
    /// use bt_runtime::alarm::{Alarm, Due};
    /// use bt_runtime::{Micros, Status::*, Task, behavior_tree};
    ///
    /// behavior_tree! {
    ///     tree Egg(time: &Micros) {
    ///         clock = *time;
    ///
    ///         wait(3min)
    ///     }
    /// }
    ///
    /// let (mut tree, mut due) = (Egg::new(), Due::default());
    /// let statuses = [0, 60, 200].map(Micros::from_secs).map(|now| {
    ///     due.tick(now, Alarm::new(Micros(1)), |alarm| tree.tick_with_alarm(&now, alarm))
    /// });
    /// assert_eq!(statuses, [Some(Running), None, Some(Success)]);
    /// ```
    #[inline]
    pub fn tick<'w>(
        &mut self,
        now: Micros,
        alarm: Alarm<'w>,
        mut tick: impl FnMut(&mut Alarm<'w>) -> Status,
    ) -> Option<Status> {
        if self.0 > Self::at(now).0 {
            return None;
        }
        loop {
            let mut alarm = alarm.blank();
            let status = tick(&mut alarm);
            let sleep = alarm.sleep().unwrap_or(Micros(u64::MAX));
            // Another tick would start a finished tree again, and its result would be lost.
            if sleep.0 > 0 || status != Status::Running {
                *self = Self::at(now + sleep);
                return Some(status);
            }
        }
    }

    /// Finds the agents that are due, in order, each with its index in `dues`.
    ///
    /// It compares many at once, so it is much faster than calling [`tick`](Self::tick) on each.
    /// Threads can share a crowd by taking a part of the slice each.
    ///
    /// ```
    /// use bt_runtime::alarm::{Alarm, Due};
    /// use bt_runtime::{Micros, Task, behavior_tree};
    ///
    /// behavior_tree! {
    ///     tree Nap(time: &Micros, secs: u64) {
    ///         clock = *time;
    ///
    ///         wait(Micros::from_secs(secs))
    ///     }
    /// }
    ///
    /// let (mut trees, mut dues) = ([9, 1, 2].map(Nap::new), [const { Due::new() }; 3]);
    /// let mut ticked = Vec::new();
    /// for now in [0, 5].map(Micros::from_secs) {
    ///     for (i, due) in Due::among(&mut dues, now) {
    ///         due.tick(now, Alarm::new(Micros(1)), |alarm| trees[i].tick_with_alarm(&now, alarm));
    ///         ticked.push(i);
    ///     }
    /// }
    /// assert_eq!(ticked, [0, 1, 2, 1, 2]);
    /// ```
    #[inline]
    pub fn among(dues: &mut [Self], now: Micros) -> impl Iterator<Item = (usize, &mut Self)> {
        Search::new(dues, Self::at(now))
    }

    /// Rounds down and keeps order, so a time that has come never compares as later than now.
    #[inline]
    fn at(Micros(time): Micros) -> Self {
        const FRACTION_BITS: u32 = 27;
        let dropped = (time >> FRACTION_BITS).checked_ilog2().unwrap_or(0);
        let rank = (u64::from(dropped) << FRACTION_BITS) + (time >> dropped);
        Self(i32::MIN.wrapping_add_unsigned(u32::try_from(rank).unwrap_or(u32::MAX)))
    }
}
