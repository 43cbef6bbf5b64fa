//! Places one agent's ticks on the timeline that all agents share.
//!
//! A recording has no clock, only an order. A *moment* is a run of ticks in which no agent ticks
//! twice, so a frame of a game that ticks everyone is one moment.

use std::collections::VecDeque;

/// From this tick on, each of the agent's ticks comes one moment after the last.
#[derive(Clone, Copy)]
struct Anchor {
    tick: u64,
    moment: u64,
}

#[derive(Default)]
pub struct Moments(VecDeque<Anchor>);

impl Moments {
    /// Places a later tick than any so far at `now`, or at the first moment that is free for it.
    /// Ticks that were lost take a moment each.
    pub fn place(&mut self, tick: u64, now: u64) -> u64 {
        match self.0.back().map(|anchor| anchor.moment_of(tick)) {
            Some(moment) if moment >= now => moment,
            _ => {
                if self.0.is_empty() {
                    self.0.reserve_exact(1);
                }
                self.0.push_back(Anchor { tick, moment: now });
                now
            }
        }
    }

    /// Of a tick that is kept.
    pub fn moment_of(&self, tick: u64) -> u64 {
        self.0[self.0.partition_point(|anchor| anchor.tick <= tick) - 1].moment_of(tick)
    }

    /// The last tick at or before a moment. It may be one that was lost, dropped or not yet made.
    pub fn tick_at(&self, moment: u64) -> Option<u64> {
        let after = self.0.partition_point(|anchor| anchor.moment <= moment);
        let anchor = self.0[after.checked_sub(1)?];
        let limit = self.0.get(after).map_or(u64::MAX, |next| next.tick - 1);
        Some(anchor.tick.saturating_add(moment - anchor.moment).min(limit))
    }

    pub fn forget_before(&mut self, tick: u64) {
        self.0.drain(..self.0.partition_point(|anchor| anchor.tick <= tick).saturating_sub(1));
        if self.0.len() < self.0.capacity() / 4 {
            self.0.shrink_to_fit();
        }
    }

    pub fn weight(&self) -> usize {
        self.0.len() * size_of::<Anchor>()
    }
}

impl Anchor {
    fn moment_of(self, tick: u64) -> u64 {
        self.moment.saturating_add(tick - self.tick)
    }
}
