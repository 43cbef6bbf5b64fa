//! Time, as trees store it: whole microseconds, aligned to 4 so that they pack beside a tag.

use core::ops::{Deref, DerefMut};
use core::time::Duration;

use super::{Sweep, stored};
use crate::Micros;

/// One reading of a clock.
#[derive(Clone, Copy)]
pub struct Now {
    micros: u64,
    /// Kept only so that `now` in an expression is exactly what the clock gave.
    nanos: u16,
}

impl Now {
    /// What a tree without a clock passes to its subtrees, which are checked not to need one.
    pub const NONE: Self = Self { micros: 0, nanos: 0 };

    /// The reading in the type of `clock`, which is never called.
    #[inline(always)]
    pub fn typed_like<T: Time>(self, _clock: impl FnOnce() -> T) -> T {
        T::from_reading(self)
    }
}

#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a time",
    label = "expected a `core::time::Duration` or a `bt_runtime::Micros`",
    note = "a fixed duration is written with its unit: `250ms`, `1.5s`, `40us`, `2min`",
    note = "a number of seconds is `Duration::from_secs_f32(seconds)`",
    note = "a count of microseconds is `Micros(count)`, and an `Instant` gives `start.elapsed()`"
)]
pub trait Time {
    fn reading(self) -> Now;
    fn from_reading(now: Now) -> Self;
}

#[diagnostic::do_not_recommend]
impl Time for Micros {
    #[inline(always)]
    fn reading(self) -> Now {
        Now { micros: self.0, nanos: 0 }
    }

    #[inline(always)]
    fn from_reading(now: Now) -> Self {
        Self(now.micros)
    }
}

#[diagnostic::do_not_recommend]
impl Time for Duration {
    #[inline(always)]
    fn reading(self) -> Now {
        Now { micros: Micros::from(self).0, nanos: (self.subsec_nanos() % 1_000) as u16 }
    }

    #[inline(always)]
    fn from_reading(now: Now) -> Self {
        Self::from_micros(now.micros).saturating_add(Self::from_nanos(now.nanos.into()))
    }
}

stored! {
    relative
    #[repr(C, packed(4))]
    pub struct Span(pub u64);
}

impl Span {
    #[inline(always)]
    pub fn of(duration: Now) -> Self {
        Self(duration.micros)
    }
}

stored! {
    relative
    #[repr(C, packed(4))]
    pub struct Deadline(pub(crate) u64);
}

stored! {
    relative
    /// When an `every` makes its next pass. `PERIOD` is in microseconds, for a search to know it.
    pub struct Beat<const PERIOD: u64>(pub Deadline);
}

/// For a period that is computed, and so is the field before the [`Beat`].
pub const STORED_PERIOD: u64 = u64::MAX;
/// For a period that is drawn for each pass. No time is as long, so all of a delay counts as phase.
pub const DRAWN_PERIOD: u64 = u64::MAX - 1;

impl<const PERIOD: u64> Deref for Beat<PERIOD> {
    type Target = Deadline;

    #[inline(always)]
    fn deref(&self) -> &Deadline {
        &self.0
    }
}

impl<const PERIOD: u64> DerefMut for Beat<PERIOD> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Deadline {
        &mut self.0
    }
}

/// No clock gets this far, so a deadline from here on never passes, and is never shifted.
pub(crate) const FOR_EVER: u64 = 1 << 63;
/// A paused deadline is stored as this plus the time left, which may be negative.
const PAUSED: u64 = FOR_EVER + (1 << 62);
/// 73,000 years. A pause makes any longer time endless.
const MOST_LEFT: i64 = 1 << 61;

impl Deadline {
    pub const PASSED: Self = Self(0);

    /// The same time on another clock, which reads `to` when this one's reads `from`.
    pub(crate) fn shifted(self, from: Micros, to: Micros) -> Self {
        let at = Micros(self.0);
        if (1..FOR_EVER).contains(&at.0) { Self((to + (at - from) - (from - at)).0) } else { self }
    }

    /// The microseconds that are left, paused or not: 0 or less if it has passed, and `None` if it
    /// never will.
    #[cfg(feature = "testing")]
    pub(crate) fn remaining(self, now: Micros) -> Option<i64> {
        let from = if self.0 < FOR_EVER { now.0 } else { PAUSED };
        Some(self.0.wrapping_sub(from) as i64)
            .filter(|left| left.unsigned_abs() <= MOST_LEFT as u64)
    }

    /// Stops the timer, or lets it run again, as a sweep that pauses or resumes asks.
    #[inline]
    pub fn follow(&mut self, sweep: Sweep, now: Now) {
        let at = self.0;
        self.0 = match at {
            0 | u64::MAX => return,
            _ if sweep != Sweep::Pause => {
                now.micros.saturating_add_signed(at.wrapping_sub(PAUSED) as i64)
            }
            _ if at.saturating_sub(now.micros) > MOST_LEFT as u64 => u64::MAX,
            _ => PAUSED.wrapping_add_signed((at.wrapping_sub(now.micros) as i64).max(-MOST_LEFT)),
        };
    }

    #[inline(always)]
    pub fn after(now: Now, span: Span) -> Self {
        // No time at all has passed even if the clock then goes backwards.
        if span.0 == 0 { Self::PASSED } else { Self(now.micros.saturating_add(span.0)) }
    }

    /// As [`Self::after`], for a span above 0 that no clock is large enough to overflow with.
    #[inline(always)]
    pub fn soon_after(now: Now, span: Span) -> Self {
        Self(now.micros.wrapping_add(span.0))
    }

    #[inline(always)]
    pub fn passed(&self, now: Now) -> bool {
        now.micros >= self.0
    }

    /// The microseconds until it passes, which are never 0.
    #[inline(always)]
    pub(super) fn left(&self, now: Now) -> Option<u64> {
        (!self.passed(now)).then(|| self.0.wrapping_sub(now.micros))
    }

    #[inline(always)]
    pub fn at(now: Now) -> Self {
        Self(now.micros)
    }

    /// For `every`: the first pass is due at once.
    #[inline(always)]
    pub fn first_pass(now: Now, period: Span) -> Self {
        if period.0 == 0 { Self::PASSED } else { Self::at(now) }
    }

    /// For `every`: whether a pass is due, and if so moves on to the first one after `now`.
    #[inline]
    pub fn take_pass(&mut self, now: Now, period: Span) -> bool {
        let Some(late) = now.micros.checked_sub(self.0) else { return false };
        if period.0 != 0 {
            self.0 = (now.micros - remainder(late, period.0)).saturating_add(period.0);
        }
        true
    }
}

/// `value % divisor` by shifts: nearly always no work, and it links no 64-bit division.
#[inline]
fn remainder(mut value: u64, divisor: u64) -> u64 {
    while value >= divisor {
        let mut multiple = divisor;
        while multiple <= value >> 1 {
            multiple <<= 1;
        }
        value -= multiple;
    }
    value
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(micros: u64) -> Now {
        Micros(micros).reading()
    }

    #[test]
    fn a_deadline_passes_on_the_dot_and_not_when_time_goes_back() {
        let deadline = Deadline::after(at(100), Span(50));
        assert_eq!([0, 149, 150].map(|now| deadline.passed(at(now))), [false, false, true]);
        assert!(Deadline::after(at(100), Span(0)).passed(at(0)));
        assert!(!Deadline::after(at(100), Span(u64::MAX)).passed(at(u64::MAX - 1)));
    }

    #[test]
    fn a_pause_keeps_the_time_left_or_overdue() {
        let moved = [150, 40, 0, u64::MAX, FOR_EVER].map(|due| {
            let mut deadline = Deadline(due);
            deadline.follow(Sweep::Pause, at(100));
            assert!(due == 0 || !deadline.passed(at(FOR_EVER - 1)));
            deadline.follow(Sweep::Resume, at(1_100));
            deadline.0
        });
        assert_eq!(moved, [1_150, 1_040, 0, u64::MAX, u64::MAX]);
    }

    #[test]
    fn missed_passes_collapse_and_keep_their_phase() {
        let mut due = Deadline::first_pass(at(5), Span(10));
        let taken = [5, 14, 15, 1_004, 1_004, 1_005].map(|now| due.take_pass(at(now), Span(10)));
        assert_eq!(taken, [true, false, true, true, false, true]);
    }

    #[test]
    fn remainder_agrees_with_division() {
        for value in [0, 1, 99, 100, 101, 12_345_678_901, u64::MAX] {
            for divisor in [1, 7, 100, 1 << 63, u64::MAX] {
                assert_eq!(remainder(value, divisor), value % divisor);
            }
        }
    }

    #[test]
    fn a_reading_keeps_its_nanoseconds() {
        let time = Duration::new(7, 123_456_789);
        assert_eq!(Duration::from_reading(time.reading()), time);
    }
}
