//! Evaluates expressions, and records their calls as the scripted context does.

use std::ops;

use super::{Firings, Id, Interpreter};
use crate::expr::{Attempt, Cue, Event, Input, Lent, Number, Range, Span, Test};
use crate::tree::{Source, Tree};

pub(super) fn letter_at(cue: &Cue, position: u32) -> char {
    char::from(cue.script.as_bytes()[position as usize % cue.script.len()])
}

pub(super) fn digit(letter: char) -> u32 {
    letter.to_digit(10).expect("a digit")
}

impl<'p> Interpreter<'p> {
    pub(super) fn record(&mut self, prefix: char, cue: &Cue, shift: Option<u32>, what: &str) {
        let shift = shift.map_or(String::new(), |shift| format!("+{shift}"));
        self.calls.push(format!("{prefix}{}{shift}:{what}", cue.id));
    }

    pub(super) fn shift(&self, id: Id, cue: &Cue) -> Option<u32> {
        let scope = &self.scopes[self.places[id].scope];
        cue.shift.map(|input| match input {
            Input::Value(binding) => self.value(id, binding),
            Input::Fault => scope.board.fault.unwrap_or(0),
            Input::Board => scope.board.count,
            Input::Now => (self.now(id) / 1000) as u32,
            Input::Latest(event) => self.event(id, event).latest,
        })
    }

    /// Records a call with this tick's answer, and reports and stores a scripted error.
    pub(super) fn ask(
        &mut self,
        id: Id,
        prefix: char,
        cue: &Cue,
        shift: Option<u32>,
        verb: &str,
    ) -> char {
        let answer = letter_at(cue, self.tick + shift.unwrap_or(0));
        self.record(prefix, cue, shift, &format!("{verb}:{answer}"));
        if answer == 'E' {
            self.reports.push(format!("error:Fault({})", cue.id));
            self.store_fault(self.places[id].scope, cue.id);
        }
        answer
    }

    fn store_fault(&mut self, scope: usize, fault: u32) {
        let Some(setting) = self.scopes[scope].tree.error else { return };
        if setting.is_super {
            let caller = self.scopes[scope].caller.expect("a caller for `super`");
            return self.store_fault(caller, fault);
        }
        self.scopes[scope].board.fault = Some(fault);
        self.stirring.is_restless = true;
    }

    pub(super) fn read(&mut self, id: Id, cue: &Cue) -> char {
        self.note_reading(id, cue);
        self.ask(id, 'r', cue, self.shift(id, cue), "read")
    }

    /// Whether an expression ends at the `?` of this attempt.
    pub(super) fn is_cut_short(&mut self, id: Id, attempt: Option<&Attempt>) -> bool {
        attempt.is_some_and(|attempt| !self.read(id, &attempt.cue).is_ascii_digit())
    }

    pub(super) fn test(&mut self, id: Id, test: &Test) -> bool {
        // Naming `now` counts as reading it, even where the test ends before that.
        self.note_reading(id, &test.cue);
        if let Some(attempt) = &test.attempt
            && self.read(id, &attempt.cue).to_digit(10).is_none_or(|it| it <= Attempt::THRESHOLD)
        {
            return false;
        }
        self.ask(id, 'c', &test.cue, self.shift(id, &test.cue), "check") == 'S'
    }

    pub(super) fn number(&mut self, id: Id, number: &Number) -> u32 {
        match number {
            Number::Literal(value) => *value,
            Number::Scripted(cue) => digit(self.read(id, cue)),
            Number::Range(range) => {
                self.draw_within(id, range, |this, end| this.number(id, end).into()) as u32
            }
        }
    }

    fn draw_within<T>(
        &mut self,
        id: Id,
        range: &Range<T>,
        evaluate: impl Fn(&mut Self, &T) -> u64,
    ) -> u64 {
        let (start, end) = (evaluate(self, &range.start), evaluate(self, &range.end));
        start + self.draw(id, (end + u64::from(range.is_inclusive)).saturating_sub(start))
    }

    pub(super) fn score(&mut self, id: Id, cue: &Cue) -> f32 {
        match self.read(id, cue) {
            'N' => f32::NAN,
            letter => digit(letter) as f32,
        }
    }

    /// A duration in microseconds.
    pub(super) fn span(&mut self, id: Id, span: &Span) -> u64 {
        match span {
            Span::Literal { millis, .. } => millis * 1000,
            Span::Scripted(cue, _) => 50_000 * u64::from(digit(self.read(id, cue))),
            Span::Range(range) => self.draw_within(id, range, |this, end| this.span(id, end)),
        }
    }

    pub(super) fn items(&mut self, id: Id, cue: &Cue) -> ops::Range<u32> {
        self.tick..self.tick + digit(self.read(id, cue))
    }

    pub(super) fn event(&self, id: Id, event: Event) -> Firings {
        match event {
            Event::Board => self.scopes[self.places[id].scope].board.event,
            Event::Alarm => self.alarm,
            Event::Signal => self.signal,
        }
    }

    /// What a task or a control does to the things that it is lent.
    pub(super) fn touch(&mut self, id: Id, lent: Lent) {
        if lent == Lent::ContextAndBoard {
            self.scope(id).board.count += 1;
        }
    }

    /// The time in microseconds on the clock that this node sees.
    pub(super) fn now(&self, id: Id) -> u64 {
        let (_, clock) = self.nearest(id, |tree| &tree.clock);
        let jitter = digit(letter_at(&clock.cue, self.tick));
        let scripted = u64::from(self.tick * 100 + jitter * 50) * 1000;
        u64::from(clock.cue.id) * 10_000_000 + self.steady_micros.unwrap_or(scripted)
    }

    /// Starts the node's timer, if it is being entered.
    pub(super) fn start_timer(&mut self, id: Id, span: &Span) {
        if self.is_entering(id) {
            self.run(id).span = self.span(id, span);
            self.run(id).entered_at = self.now(id);
        }
    }

    pub(super) fn elapsed(&self, id: Id) -> u64 {
        self.now(id).saturating_sub(self.places[id].run.entered_at)
    }

    /// Whether a timer's time is up. Ask only where that takes effect.
    pub(super) fn expires(&mut self, id: Id) -> bool {
        let is_time_up = self.elapsed(id) >= self.places[id].run.span;
        if is_time_up {
            self.note_expiry(id);
        }
        is_time_up
    }

    /// The tick's next draw, from 0 up to `bound`.
    pub(super) fn draw(&mut self, id: Id, bound: u64) -> u64 {
        let (owner, &cue_id) = self.nearest(id, |tree| &tree.random);
        self.scopes[owner].draws += 1;
        let seed = self.tick * 7919 + cue_id;
        // The finalizer of MurmurHash3.
        let mut mixed = seed.wrapping_add(self.scopes[owner].draws.wrapping_mul(0x9E37_79B9));
        mixed = (mixed ^ (mixed >> 16)).wrapping_mul(0x85EB_CA6B);
        mixed = (mixed ^ (mixed >> 13)).wrapping_mul(0xC2B2_AE35);
        mixed ^= mixed >> 16;
        (u64::from(mixed) * bound) >> 32
    }

    /// Follows `super` to the scope that has a source of its own.
    fn nearest<T>(&self, id: Id, source: fn(&'p Tree) -> &'p Source<T>) -> (usize, &'p T) {
        let mut scope = self.places[id].scope;
        loop {
            match source(self.scopes[scope].tree) {
                Source::Own(own) => return (scope, own),
                Source::Super => scope = self.scopes[scope].caller.expect("a caller for `super`"),
                Source::Absent => panic!("a node needs a source that its tree lacks"),
            }
        }
    }
}
