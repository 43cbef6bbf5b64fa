//! Whether a page is still there to let a paused program go on.

use std::time::{Duration, Instant};

/// A browser freezes a tab that is hidden, and a tunnel stalls, so silence means little.
pub const GRACE: Duration = Duration::from_secs(10 * 60);
/// A page that is reloaded says that it leaves, and is back within this time.
const RELOAD_TIME: Duration = Duration::from_secs(3);
/// A request that comes this soon after a page has left may still be that page's.
const STRAGGLER_TIME: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Absence {
    Left,
    Silent,
}

pub struct Attendance {
    seen: Instant,
    left: Option<Instant>,
}

impl Attendance {
    pub fn new(now: Instant) -> Self {
        Self { seen: now, left: None }
    }

    pub fn note_request(&mut self, now: Instant) {
        self.seen = now;
        self.left.take_if(|left| now.duration_since(*left) > STRAGGLER_TIME);
    }

    pub fn note_leaving(&mut self, now: Instant) {
        self.left = Some(now);
    }

    pub fn absence(&self, now: Instant) -> Option<Absence> {
        match self.left {
            Some(left) if now.duration_since(left) >= RELOAD_TIME => Some(Absence::Left),
            _ => (now.duration_since(self.seen) >= GRACE).then_some(Absence::Silent),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn silence_counts_after_minutes_and_leaving_after_seconds() {
        let start = Instant::now();
        let at = |millis| start + Duration::from_millis(millis);
        let mut page = Attendance::new(start);
        assert_eq!(page.absence(at(599_000)), None);
        assert_eq!(page.absence(at(600_000)), Some(Absence::Silent));

        page.note_leaving(start);
        page.note_request(at(50));
        assert_eq!([page.absence(at(2900)), page.absence(at(3000))], [None, Some(Absence::Left)]);

        page.note_request(at(1500));
        assert_eq!(page.absence(at(60_000)), None);
    }
}
