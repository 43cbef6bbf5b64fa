//! `cooldown`, which keeps its time by itself or in a place that it shares.

use super::{Id, Interpreter};
use crate::expr::{Shared, Span};
use crate::run::Status::{self, Failure, Success};
use crate::tree::Kind;

impl Interpreter<'_> {
    pub(super) fn cooldown(
        &mut self,
        id: Id,
        child: Id,
        span: &Span,
        after_success: bool,
    ) -> Status {
        if self.is_entering(id) && self.now(id) < *self.ready_at(id) {
            // A node on another clock may have started it, so its end may be any time away.
            self.stirring.is_restless |= matches!(self.shared(id), Some(Shared::Context(_)));
            return Failure;
        }
        self.start_timer(id, span);
        let status = self.tick(child);
        if status == Success || (status == Failure && !after_success) {
            self.arm(id);
        }
        status
    }

    pub(super) fn arm(&mut self, id: Id) {
        let (now, span, is_shared) = (self.now(id), self.run(id).span, self.shared(id).is_some());
        self.stirring.is_restless |= span > 0;
        let (end, ready_at) = (if span > 0 { now + span } else { 0 }, self.ready_at(id));
        *ready_at = if is_shared { end.max(*ready_at) } else { end };
    }

    fn ready_at(&mut self, id: Id) -> &mut u64 {
        match self.shared(id) {
            None => &mut self.places[id].lasting.ready_at,
            Some(Shared::Context(index)) => &mut self.ready_at[index],
            Some(Shared::Board) => &mut self.scope(id).board.ready_at,
        }
    }

    fn shared(&self, id: Id) -> Option<Shared> {
        if let Kind::Cooldown { shared, .. } = self.kind(id) { *shared } else { None }
    }
}
