//! When the checks on sleeping tick a tree. Times are in microseconds.
//!
//! Each of a case's moves is an input that changes. Between two of them the inputs stand still, and a
//! steady clock runs on for some poll periods.

use std::collections::VecDeque;

use bt_model::random::Case;
use bt_model::run::Move;

pub(super) const PERIOD: u64 = 50_000;
/// How many periods go by after each move, in turn.
const GAPS: [u64; 8] = [3, 30, 1, 8, 2, 64, 14, 5];
const MOVES: usize = 48;

/// Stops at each move, at the time that a sleeper is due, and at most a period after the last stop.
pub(super) struct Timeline {
    moves: VecDeque<(u64, Move)>,
    end: u64,
    now: u64,
    due: Option<u64>,
    /// Just before a deadline, when nothing may happen yet.
    eve: Option<u64>,
}

impl Timeline {
    pub fn of(case: &Case) -> Self {
        let (mut moves, mut end) = (VecDeque::new(), 0);
        for (&next, gap) in case.moves.iter().take(MOVES).zip(GAPS.into_iter().cycle()) {
            moves.push_back((end, next));
            end += gap * PERIOD;
        }
        Timeline { moves, end, now: 0, due: None, eve: None }
    }

    /// The next stop, with the move that is made just before it.
    pub fn advance(&mut self) -> Option<(u64, Option<Move>)> {
        let next_move = self.moves.front().map(|&(time, _)| time);
        let asked = [self.eve, self.due].into_iter().flatten().filter(|&time| time > self.now);
        self.now = asked.chain(next_move).fold(self.now + PERIOD, u64::min);
        let input = if next_move == Some(self.now) { self.moves.pop_front() } else { None };
        (self.now < self.end).then_some((self.now, input.map(|(_, next)| next)))
    }

    /// Takes what the sleeper has asked for at this stop.
    pub fn sleep(&mut self, asked: Option<u64>) {
        self.due = asked.map(|time| self.now + time);
        // A tree that asks for no more than a period may need polling, and then any tick may act.
        self.eve = asked.filter(|&time| time > PERIOD).map(|time| self.now + time - 1);
    }

    pub fn due(&self) -> Option<u64> {
        self.due
    }
}
