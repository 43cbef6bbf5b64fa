//! What a search is to prove.

use core::time::Duration;
use std::boxed::Box;
use std::format;
use std::string::String;

use crate::Micros;
use crate::testing::Trial;

pub type Test<'a, T, W> = Box<dyn Fn(&Trial<T>, &W) -> bool + 'a>;

pub struct Invariant<'a, T, W> {
    pub name: String,
    pub holds: Test<'a, T, W>,
}

pub struct Response<'a, T, W> {
    pub name: String,
    pub limit: Micros,
    pub trigger: Test<'a, T, W>,
    pub answer: Test<'a, T, W>,
    /// The longest that an answer has taken, once there has been a trigger.
    pub slowest: Option<Micros>,
}

impl<T, W> Response<'_, T, W> {
    /// Follows a step that ended at `now`. `since` is the time of the oldest unanswered trigger.
    /// Says whether an answer has come, or still can, in time.
    pub fn is_met(
        &mut self,
        since: &mut Option<Micros>,
        now: Micros,
        trial: &Trial<T>,
        world: &W,
    ) -> bool {
        *since = since.or_else(|| (self.trigger)(trial, world).then_some(now));
        let Some(waited) = since.map(|since| now - since) else { return true };
        self.slowest = self.slowest.max(Some(waited));
        if (self.answer)(trial, world) {
            *since = None;
            return waited <= self.limit;
        }
        waited < self.limit
    }

    pub fn describe(&self) -> String {
        format!("{} within {:?}", self.name, Duration::from(self.limit))
    }
}
