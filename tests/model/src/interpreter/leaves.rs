//! Nodes without children.

use super::eval::digit;
use super::{Id, Interpreter};
use crate::expr::{Attempt, Binding, Cue, Effect, Number};
use crate::run::Status::{self, Failure, Running, Success};
use crate::tree::Kind;

fn success_once(done: bool) -> Status {
    if done { Success } else { Running }
}

impl Interpreter<'_> {
    pub(super) fn tick_leaf(&mut self, id: Id) -> Status {
        let entering = self.is_entering(id);
        match self.kind(id) {
            Kind::Condition(test) => self.test(id, test).into(),
            Kind::Action { attempt, .. } if self.is_cut_short(id, attempt.as_ref()) => Failure,
            Kind::Action { cue, effect, .. } => self.action(id, cue, *effect),
            Kind::Task { cue, lent, .. } => {
                if entering {
                    self.run(id).shift = self.shift(id, cue);
                }
                let shift = self.run(id).shift;
                self.touch(id, *lent);
                let verb = if entering { "start" } else { "tick" };
                Status::from_letter(self.ask(id, 'a', cue, shift, verb))
            }
            Kind::Await { job, cue, attempt, request, kept } => {
                if entering && !self.start_job(id, *job, cue, attempt.as_ref(), request) {
                    return Failure;
                }
                self.poll_job(id, *job, cue, *kept)
            }
            Kind::Wait(span) => {
                self.start_timer(id, span);
                success_once(self.expires(id))
            }
            Kind::WaitTicks(count) => {
                let left = if entering { self.number(id, count) } else { self.run(id).count - 1 };
                self.run(id).count = left;
                success_once(left == 0)
            }
            Kind::WaitUntil(test) => success_once(self.test(id, test)),
            Kind::Let(binding, cue, _) => match self.read(id, cue) {
                'F' | 'E' => Failure,
                letter => {
                    self.bind(id, *binding, digit(letter));
                    Success
                }
            },
            Kind::Fired(event) => {
                let count = self.event(id, *event).count;
                (count > self.places[id].lasting.seen.replace(count).unwrap_or(0)).into()
            }
            Kind::WaitFor(event) => {
                let count = self.event(id, *event).count;
                if entering {
                    self.run(id).count = count;
                }
                success_once(count > self.run(id).count)
            }
            Kind::Changed(cue) => {
                let value = digit(self.read(id, cue));
                let seen = self.places[id].lasting.seen.replace(value);
                seen.is_some_and(|seen| seen != value).into()
            }
            Kind::Log(cue) => {
                self.log(id, cue.as_ref(), "");
                Success
            }
            other => panic!("{other:?} needs children"),
        }
    }

    /// Tells whether the job has taken the request.
    fn start_job(
        &mut self,
        id: Id,
        job: usize,
        cue: &Cue,
        attempt: Option<&Attempt>,
        request: &Number,
    ) -> bool {
        if self.jobs[job].is_some() {
            self.reports.push("error:the job is busy with another request".into());
            return false;
        }
        if self.is_cut_short(id, attempt) {
            return false;
        }
        self.jobs[job] = Some(self.number(id, request));
        self.record('j', cue, self.jobs[job], "ask");
        true
    }

    fn poll_job(&mut self, id: Id, job: usize, cue: &Cue, kept: Option<Binding>) -> Status {
        let answer = self.ask(id, 'j', cue, self.jobs[job], "poll");
        if answer != 'R' {
            self.jobs[job] = None;
        }
        match kept.filter(|_| answer.is_ascii_digit()) {
            Some(binding) => {
                self.bind(id, binding, digit(answer));
                Success
            }
            None => Status::from_letter(answer),
        }
    }

    fn action(&mut self, id: Id, cue: &Cue, effect: Effect) -> Status {
        let answer = self.ask(id, 'x', cue, self.shift(id, cue), "act");
        match effect {
            Effect::Unit => {}
            Effect::Store => self.scope(id).board.count = digit(answer),
            Effect::FireBoard => self.scope(id).board.event.fire(digit(answer)),
            Effect::FireAlarm => self.alarm.fire(digit(answer)),
            Effect::TakeFault => {
                let board = &mut self.scope(id).board;
                board.count = board.fault.take().unwrap_or(0);
            }
            _ => return Status::from_letter(answer),
        }
        Success
    }

    pub(super) fn log(&mut self, id: Id, cue: Option<&Cue>, suffix: &str) {
        let text = cue.map_or("here".into(), |cue| format!("saw {}", self.read(id, cue)));
        self.reports.push(format!("log:{text}{suffix}"));
    }
}
