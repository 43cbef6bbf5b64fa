//! `try`, whose children are its body and its outro.

use super::{Id, Interpreter};
use crate::run::Status::{self, Running};
use crate::tree::Kind;

impl Interpreter<'_> {
    pub(super) fn tick_try(&mut self, id: Id, on_end: bool) -> Status {
        let [body, outro] = self.children(id)[..] else { panic!("a `try` has two children") };
        let result = self.run(id).held.unwrap_or_else(|| self.tick(body));
        if result == Running || !on_end {
            return result;
        }
        self.run(id).held = Some(result);
        if self.advance_outro(outro) { result } else { Running }
    }

    /// Starts an outro, or gives a running one its one tick. Tells whether it has ended.
    pub(super) fn advance_outro(&mut self, outro: Id) -> bool {
        let has_had_tick = self.places[outro].running && self.was_ticked(outro);
        !has_had_tick && self.tick(outro) != Running
    }

    pub(super) fn outro_of(&self, id: Id) -> Option<Id> {
        matches!(self.kind(id), Kind::Try { .. }).then(|| self.places[id].children[1])
    }

    pub(super) fn holds_running_try(&self, id: Id) -> bool {
        let place = &self.places[id];
        place.running
            && (self.outro_of(id).is_some()
                || place.children.iter().any(|&child| self.holds_running_try(child)))
    }
}
