//! A cooldown that several nodes, trees or agents share.
//!
//! ```
//! use bt_runtime::cooldown::Cooldown;
//! use bt_runtime::{Micros, Status::*, behavior_tree};
//!
//! behavior_tree! {
//!     tree Attack(time: &Micros, heavy: &mut Cooldown) {
//!         clock = *time;
//!
//!         cooldown(5s, shared = heavy) { action(()) }
//!     }
//! }
//!
//! let (mut heavy, time) = (Cooldown::new(), Micros::from_secs(1));
//! assert_eq!(Attack::new().tick(&time, &mut heavy), Success);
//! assert_eq!(Attack::new().tick(&time, &mut heavy), Failure);
//! assert_eq!(heavy.remaining(Micros::from_secs(2)), Micros::from_secs(4));
//! ```

use crate::Micros;
use crate::engine::Deadline;

/// Keeps the time of each `cooldown(…, shared = place)` that names it. All must use the same clock.
///
/// The place is a `Cooldown` or a `&mut` of one, or else a `&Cell` of one. A node that starts it never
/// makes it shorter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Cooldown {
    pub(crate) ready_at: u64,
}

impl Cooldown {
    /// Makes one that is ready.
    pub const fn new() -> Self {
        Self { ready_at: 0 }
    }

    /// Whether a node would run its child, when the clock reads `now`.
    #[inline]
    pub fn is_ready(&self, now: impl Into<Micros>) -> bool {
        self.remaining(now) == Micros(0)
    }

    /// How long it is from `now` until it is ready.
    #[inline]
    pub fn remaining(&self, now: impl Into<Micros>) -> Micros {
        Micros(self.ready_at) - now.into()
    }

    /// Makes it ready.
    #[inline]
    pub fn reset(&mut self) {
        *self = Self::new();
    }

    /// Moves it to a clock that read `saved_at` when it was saved, and reads `restored_at` now. Restoring
    /// a tree does that for a blackboard field that is a `Cooldown`, or an array or a `Cell` of them.
    pub fn shift(&mut self, saved_at: impl Into<Micros>, restored_at: impl Into<Micros>) {
        self.ready_at = Deadline(self.ready_at).shifted(saved_at.into(), restored_at.into()).0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shifting_keeps_the_time_left_and_leaves_a_ready_one_ready() {
        let mut cooldowns = [Cooldown { ready_at: 900 }, Cooldown::new()];
        cooldowns.iter_mut().for_each(|it| it.shift(Micros(700), Micros(5_000)));
        assert_eq!(cooldowns.map(|it| it.remaining(Micros(5_000))), [Micros(200), Micros(0)]);
        assert!(cooldowns[1].is_ready(Micros(0)));
    }
}
