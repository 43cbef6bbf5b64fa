//! What one tick has found out about the next, and the rules that make a time of it.

use crate::Micros;
use crate::engine::FOR_EVER;

// What nodes that are still running need. A node that halts one after its tick takes these back.

/// The next tick may act, whatever has happened in this one.
pub const POLL: u8 = 1;
/// The next tick makes tests again.
pub const RETESTS: u8 = 1 << 1;
/// A loop is between two passes, or an `uninterruptible` is in its gap.
pub const PASS: u8 = 1 << 2;
const RUNNING: u8 = POLL | RETESTS | PASS;

// What has happened in this tick.

/// Something was written, ended or used up, so a test may not give the same answer again.
pub const CHANGED: u8 = 1 << 3;
/// A timer that was entered in an earlier tick has expired.
pub const EXPIRED: u8 = 1 << 4;

#[derive(Clone, Copy, Debug)]
pub struct Needs {
    /// Microseconds to the nearest deadline.
    left: u64,
    flags: u8,
    // These two are no flags, so that they compile to nothing in a tree without tasks or controls.
    /// A running task or control has had its tick. It may read whatever is written after that.
    is_watched: bool,
    /// Something changed while `is_watched`.
    is_missed: bool,
}

impl Needs {
    pub const NOTHING: Self =
        Self { left: u64::MAX, flags: 0, is_watched: false, is_missed: false };

    #[inline(always)]
    pub fn add(&mut self, flags: u8) {
        self.flags |= flags;
    }

    #[inline(always)]
    pub fn wake_after(&mut self, micros: u64) {
        self.left = self.left.min(micros);
    }

    #[inline(always)]
    pub fn note_change(&mut self) {
        self.add(CHANGED);
        self.is_missed |= self.is_watched;
    }

    #[inline(always)]
    pub fn watch(&mut self) {
        self.is_watched = true;
    }

    /// Forgets what the nodes that were ticked since `earlier` need, but not what they did.
    #[inline(always)]
    pub fn take_back(&mut self, earlier: Self) {
        let flags = earlier.flags | (self.flags & !RUNNING);
        *self = Self { flags, is_missed: earlier.is_missed | self.is_missed, ..earlier };
    }

    /// Adds those of something that was ticked later.
    #[inline(always)]
    pub fn merge(&mut self, later: Self) {
        if later.has(CHANGED) {
            self.note_change();
        }
        self.add(later.flags);
        self.is_watched |= later.is_watched;
        self.is_missed |= later.is_missed;
        self.wake_after(later.left);
    }

    #[inline]
    pub fn sleep(self, period: Micros) -> Option<Micros> {
        // Only an expiry leads to zero. Each entry of a timer gives one at most, and only after some
        // time has gone by, so the tree cannot spin.
        if self.has(PASS | EXPIRED) {
            return Some(Micros(0));
        }
        let polls =
            self.has(POLL) || self.has(RETESTS | CHANGED) || self.is_watched && self.is_missed;
        let left = if polls { self.left.min(period.0) } else { self.left };
        (left < FOR_EVER).then_some(Micros(left))
    }

    #[inline(always)]
    fn has(self, flags: u8) -> bool {
        self.flags & flags == flags
    }
}
