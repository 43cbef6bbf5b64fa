//! Tells a search how a tree has used its clock.

use super::{Deadline, Now, Sleep, Time};
use crate::Micros;

/// Passes reports on to `watch`.
pub struct Clocked<W> {
    pub(super) watch: W,
    expected: Micros,
    /// What a clock read, if that was not the expected time.
    pub other_reading: Option<Micros>,
    pub reads_now: bool,
}

impl<W> Clocked<W> {
    pub fn new(watch: W, expected: Micros) -> Self {
        Self { watch, expected, other_reading: None, reads_now: false }
    }

    fn check(&mut self, now: Now) {
        let reading = Some(Micros::from_reading(now)).filter(|it| *it != self.expected);
        self.other_reading = self.other_reading.or(reading);
    }
}

/// Each timed node that keeps a deadline calls one of these.
impl<W> Sleep for Clocked<W> {
    type Mark = ();

    fn mark_needs(&self) {}

    fn note_use_of_now(&mut self) {
        self.reads_now = true;
    }

    fn need_pass_at(&mut self, _: &Deadline, now: Now) {
        self.check(now);
    }

    fn need_tick_at(&mut self, _: &Deadline, now: Now) {
        self.check(now);
    }

    fn wait_is_over(&mut self, deadline: &Deadline, now: Now) -> bool {
        self.check(now);
        deadline.passed(now)
    }

    fn has_cooled(&mut self, ready: &Deadline, now: Now) -> bool {
        self.check(now);
        ready.passed(now)
    }
}
