//! Composites whose children run side by side: `parallel`, `race` and `control`.

use std::collections::BTreeSet;

use super::eval::{digit, letter_at};
use super::{Id, Interpreter};
use crate::expr::{Cue, Lent};
use crate::run::Status::{self, Failure, Running, Success};
use crate::tree::OnConflict;

enum Request {
    Tick(usize),
    Halt(usize),
    End(Status),
}

impl Request {
    fn from_letter(letter: char, children: usize) -> Self {
        match letter {
            '0'..='9' => Request::Tick(digit(letter) as usize),
            'a'..='j' => Request::Halt(letter as usize - 'a' as usize),
            'x' => Request::Halt(children - 1),
            'y' => Request::Tick(children - 1),
            'z' => Request::Tick(usize::MAX),
            _ => Request::End(Status::from_letter(letter)),
        }
    }
}

impl Interpreter<'_> {
    pub(super) fn parallel(
        &mut self,
        id: Id,
        success: usize,
        failure: usize,
        on_conflict: Option<OnConflict>,
    ) -> Status {
        if let Some(verdict) = self.run(id).held {
            return self.conclude(id, verdict);
        }
        let children = self.children(id);
        for &child in &children {
            if self.run(id).finished.contains_key(&child) {
                continue;
            }
            let status = self.tick_branch(id, child, on_conflict);
            if status == Running {
                continue;
            }
            let finished = &mut self.run(id).finished;
            finished.insert(child, status);
            let successes = finished.values().filter(|&&result| result == Success).count();
            let failures = finished.len() - successes;
            if successes >= success {
                return self.conclude(id, Success);
            }
            if failures >= failure || children.len() - failures < success {
                return self.conclude(id, Failure);
            }
        }
        Running
    }

    fn tick_branch(&mut self, id: Id, child: Id, on_conflict: Option<OnConflict>) -> Status {
        let Some(blocker) = self.blocker(id, child) else {
            return self.tick(child);
        };
        // Places are in depth-first order, so a test can name the same nodes.
        self.reports.push(format!("conflict:{child} blocked by {blocker}"));
        match on_conflict.expect("conflicting claims need `on_conflict`") {
            OnConflict::Wait => Running,
            OnConflict::Fail => Failure,
        }
    }

    /// The branch that keeps `child` from starting.
    fn blocker(&self, id: Id, child: Id) -> Option<Id> {
        if self.places[child].running {
            return None;
        }
        let place = &self.places[id];
        let rivals = |of: Id| {
            let claims = self.claims(of);
            place.children.iter().copied().filter(move |&other| self.claims(other) & claims != 0)
        };
        let holder = |of: Id| rivals(of).find(|&other| self.places[other].running);
        let is_waiting =
            |other: Id| !self.places[other].running && !place.run.finished.contains_key(&other);
        holder(child).or_else(|| {
            rivals(child)
                .find(|&other| other < child && is_waiting(other) && holder(other).is_none())
        })
    }

    pub(super) fn claims(&self, id: Id) -> u8 {
        let place = &self.places[id];
        let own = place.node.claims | place.replaced.claims;
        place.children.iter().fold(own, |claims, &child| claims | self.claims(child))
    }

    /// Halts the branches that are still running, and holds the verdict until all have ended.
    fn conclude(&mut self, id: Id, verdict: Status) -> Status {
        self.run(id).held = Some(verdict);
        let mut halts_next_step = false;
        for child in self.children(id) {
            halts_next_step |= self.halt_unless_protected(id, child);
        }
        for child in self.children(id) {
            if self.is_protected(child) && !self.was_ticked(child) {
                self.tick(child);
                halts_next_step |= self.halt_unless_protected(id, child);
            }
        }
        if self.running_child(id).is_none() {
            return verdict;
        }
        self.stirring.was_to_go_on_at_once |= halts_next_step;
        Running
    }

    /// Tells whether it has halted a node that was about to go on.
    fn halt_unless_protected(&mut self, id: Id, child: Id) -> bool {
        if self.is_protected(child) {
            return false;
        }
        let holds_next_step = self.holds_next_step(child);
        self.halt_softly(child, id);
        holds_next_step
    }

    pub(super) fn control(&mut self, id: Id, cue: &Cue, lent: Lent) -> Status {
        if let Some(verdict) = self.run(id).held {
            return self.conclude(id, verdict);
        }
        if self.is_entering(id) {
            self.run(id).shift = self.shift(id, cue);
        }
        let children = self.children(id);
        let (mut ticked, mut halted) = (BTreeSet::new(), BTreeSet::new());
        let mut refusals = 0;
        let mut last = String::from("Began");
        while refusals < 2 {
            let answer = match self.step(id, cue, lent, &last) {
                Request::End(Running) => break,
                Request::End(verdict) => return self.conclude(id, verdict),
                Request::Tick(index) if index < children.len() && ticked.insert(index) => Some(
                    format!("Ticked({index}, {:?})", self.tick_for_control(id, children[index])),
                ),
                Request::Halt(index)
                    if children.get(index).is_some_and(|&child| !self.is_protected(child))
                        && halted.insert(index) =>
                {
                    self.stirring.was_to_go_on_at_once |= self.holds_next_step(children[index]);
                    self.halt_softly(children[index], id).then(|| format!("Halted({index})"))
                }
                _ => None,
            };
            refusals += usize::from(answer.is_none());
            last = answer.unwrap_or_else(|| "Refused".into());
        }
        Running
    }

    fn tick_for_control(&mut self, id: Id, child: Id) -> Status {
        if self.is_halting(child) { self.give_up(id, child, false) } else { self.tick(child) }
    }

    fn step(&mut self, id: Id, cue: &Cue, lent: Lent, last: &str) -> Request {
        let children = self.places[id].children.len();
        let run = self.run(id);
        let (shift, letter) = (run.shift, letter_at(cue, run.shift.unwrap_or(0) + run.count));
        run.count += 1;
        self.record('k', cue, shift, &format!("step({children}, {last}):{letter}"));
        self.touch(id, lent);
        Request::from_letter(letter, children)
    }
}
