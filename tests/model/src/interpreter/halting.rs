//! Halts: hard ones, which are complete at once, and soft ones, which wait for outros.

use super::{Id, Interpreter};
use crate::run::Status::{self, Failure, Running};
use crate::tree::Kind;

impl Interpreter<'_> {
    /// Halts a branch with no outro. The `cause` is `None` in the tree's own `halt`.
    pub(super) fn halt_hard(&mut self, id: Id, cause: Option<Id>) {
        self.places[id].is_stopped = false;
        if self.places[id].running {
            for child in self.sweep_order(id) {
                self.halt_hard(child, cause);
            }
            self.end_halted(id, cause);
        }
    }

    /// Begins a soft halt, or takes it as far as this tick allows. Tells whether it is complete.
    pub(super) fn halt_softly(&mut self, id: Id, cause: Id) -> bool {
        let holds_next_step = self.holds_next_step(id);
        let is_complete = self.wind_down(id, cause);
        self.stirring.was_to_go_on_at_once |= holds_next_step && !is_complete;
        is_complete
    }

    /// Halts a child, and gives Failure once that is complete.
    pub(super) fn give_up(&mut self, id: Id, child: Id, hard: bool) -> Status {
        if hard {
            self.halt_hard(child, Some(id));
        }
        if self.halt_softly(child, id) { Failure } else { Running }
    }

    fn wind_down(&mut self, id: Id, cause: Id) -> bool {
        self.places[id].is_stopped = false;
        if !self.places[id].running {
            return true;
        }
        self.release_for_halt(id);
        self.run(id).is_halting = true;
        if self.fails_hard_check(id) {
            self.halt_hard(id, Some(cause));
            return true;
        }
        let mut is_complete = true;
        if let (Kind::Try { .. }, &[body, outro]) = (self.kind(id), &self.children(id)[..]) {
            is_complete = self.wind_down(body, cause) && self.advance_outro(outro);
        } else {
            for child in self.sweep_order(id) {
                is_complete &= self.wind_down(child, cause);
            }
        }
        if is_complete {
            self.end_halted(id, Some(cause));
        }
        is_complete
    }

    /// The check of a hard `guard` or `timeout` that another node's halt passes through.
    fn fails_hard_check(&mut self, id: Id) -> bool {
        let kind = self.kind(id);
        if !matches!(kind, Kind::Guard { hard: true, .. } | Kind::Timeout { hard: true, .. })
            || self.was_ticked(id)
            || !self.holds_running_try(id)
        {
            return false;
        }
        self.places[id].last_ticked = Some(self.ticks_begun);
        match kind {
            Kind::Guard { test, .. } => !self.test(id, test),
            _ => self.expires(id),
        }
    }

    fn end_halted(&mut self, id: Id, cause: Option<Id>) {
        self.stirring.is_restless = true;
        self.halts.push((id, cause));
        self.end(id, None);
    }

    pub(super) fn is_halting(&self, id: Id) -> bool {
        self.places[id].run.is_halting
    }
}
