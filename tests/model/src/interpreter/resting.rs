//! Ticks on a steady clock with inputs that stand still, and tells when a tree is at rest.

use super::{Id, Interpreter};
use crate::expr::{Cue, Input};
use crate::run::{Move, Outcome, Status};
use crate::tree::Kind;

/// What an alarm would have to know of one tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stirring {
    /// It did more than make tests that do not read the clock, or left something that must be polled.
    pub is_restless: bool,
    /// A timer expired, and a loop or an `uninterruptible` is about to go on.
    pub goes_on_at_once: bool,
    /// The same, but that node may have been stopped, or halted by a node that runs on. The alarm
    /// does not hear of that.
    pub was_to_go_on_at_once: bool,
    has_expiry: bool,
}

impl Interpreter<'_> {
    /// Sets the clock and makes a move. A `Tick` only moves the scripts on to their next answers.
    pub fn reach(&mut self, micros: u64, input: Option<Move>) {
        self.steady_micros = Some(micros);
        match input {
            Some(Move::Tick) => self.tick += 1,
            Some(other) => drop(self.play(other)),
            None => {}
        }
    }

    /// Ticks, and leaves the clock and the scripts as they are.
    pub fn tick_in_place(&mut self) -> (Outcome, Stirring) {
        self.stirring = Stirring::default();
        let state = |this: &Self| -> Vec<_> {
            this.places.iter().map(|it| (it.running, it.run.clone(), it.lasting.clone())).collect()
        };
        let (before, status) = (state(self), self.tick_root());
        self.stirring.is_restless |= status != Status::Running || state(self) != before;
        self.stirring.goes_on_at_once = self.stirring.has_expiry && self.takes_next_step(0);
        self.stirring.was_to_go_on_at_once |= self.holds_next_step(0);
        self.stirring.was_to_go_on_at_once &= self.stirring.has_expiry;
        (Outcome { status: Some(status), calls: std::mem::take(&mut self.calls) }, self.stirring)
    }

    pub(super) fn note_stirring(&mut self, id: Id, status: Status) {
        let (kind, runs_on) = (self.kind(id), status == Status::Running && !self.is_entering(id));
        self.stirring.is_restless |= match kind {
            Kind::Task { cue, lent, .. } if runs_on => !cue.is_of_a_sleeper(*lent),
            Kind::Action { .. } | Kind::Control(..) => true,
            Kind::Fired(_) | Kind::Changed(_) => status == Status::Success,
            _ => self.acts(id) && !runs_on,
        };
    }

    pub(super) fn note_reading(&mut self, id: Id, cue: &Cue) {
        self.stirring.is_restless |=
            matches!(cue.shift, Some(Input::Now)) && !matches!(self.kind(id), Kind::Log(_));
    }

    pub(super) fn note_expiry(&mut self, id: Id) {
        self.stirring.has_expiry |= self.places[id].run.span > 0;
    }

    /// Whether this node, or one beneath it, is about to go on.
    pub(super) fn holds_next_step(&self, id: Id) -> bool {
        self.is_about_to_go_on(id)
            || self.places[id].children.iter().any(|&child| self.holds_next_step(child))
    }

    /// The same, leaving out the winners that have to wait.
    fn takes_next_step(&self, id: Id) -> bool {
        let takes =
            |&child: &Id| self.stopped_winner(id) != Some(child) && self.takes_next_step(child);
        self.is_about_to_go_on(id) || self.places[id].children.iter().any(takes)
    }

    fn is_about_to_go_on(&self, id: Id) -> bool {
        let place = &self.places[id];
        let is_between = place.running && self.was_ticked(id) && self.running_child(id).is_none();
        match self.kind(id) {
            Kind::Every(_) => is_between && self.elapsed(id) >= place.run.due,
            Kind::Forever | Kind::UntilFailure | Kind::UntilSuccess | Kind::For(..) => is_between,
            Kind::Repeat(_) | Kind::Retry(_) | Kind::Uninterruptible => is_between,
            _ => false,
        }
    }
}
