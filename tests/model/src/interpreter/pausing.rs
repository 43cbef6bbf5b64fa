//! `priority(resume)`, which pauses the children that it interrupts.

use super::interrupts::Challenge;
use super::{Id, Interpreter};
use crate::run::Status::{self, Failure, Running, Success};
use crate::tree::Kind;

/// The mark on each running node of a paused child.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Pause {
    /// The child that was paused, which is this node or an ancestor.
    child: Id,
    /// For a timer, what its clock read.
    since: Option<u64>,
}

impl Interpreter<'_> {
    pub(super) fn priority_resume(&mut self, id: Id) -> Status {
        let children = self.children(id);
        let (&last, higher) = children.split_last().expect("a child");
        for &child in higher {
            let active = self.running_child(id).filter(|&it| it > child && !self.is_paused(it));
            if active.is_some() && self.is_protected(id) && !self.is_hard(child) {
                continue;
            }
            let status = match active {
                Some(active) => self.challenge(child, Challenge::Pause(active)),
                None => self.take_turn(child),
            };
            if status != Failure {
                self.stirring.is_restless |= status == Success;
                return Running;
            }
        }
        self.take_turn(last)
    }

    fn take_turn(&mut self, child: Id) -> Status {
        if self.is_paused(child) {
            self.run(child).is_set_aside = false;
            self.release(child, child, true);
        }
        self.tick(child)
    }

    pub(super) fn pause(&mut self, child: Id) {
        // A child that was stopped before it was entered has no place to keep.
        self.places[child].is_stopped = false;
        self.run(child).is_set_aside = self.places[child].running;
        self.pause_beneath(child, child);
    }

    fn pause_beneath(&mut self, id: Id, child: Id) {
        if !self.places[id].running || self.is_paused(id) {
            return;
        }
        for inner in self.sweep_order(id) {
            self.pause_beneath(inner, child);
        }
        let is_timer =
            matches!(self.kind(id), Kind::Wait(_) | Kind::Timeout { .. } | Kind::Every(_));
        self.run(id).pause = Some(Pause { child, since: is_timer.then(|| self.now(id)) });
        self.announce(id, "pause");
    }

    /// Ends the pause of a child that a soft halt has reached. Only its outros hear of that.
    pub(super) fn release_for_halt(&mut self, id: Id) {
        if self.is_paused(id) {
            self.release(id, id, false);
        }
    }

    fn release(&mut self, id: Id, child: Id, is_announced: bool) {
        let Some(pause) = self.run(id).pause.take_if(|pause| pause.child == child) else { return };
        for inner in self.sweep_order(id) {
            self.release(inner, child, is_announced || self.outro_of(id) == Some(inner));
        }
        if let Some(since) = pause.since {
            self.run(id).entered_at = self.run(id).entered_at + self.now(id) - since;
        }
        if is_announced {
            self.announce(id, "resume");
        }
    }

    fn announce(&mut self, id: Id, what: &str) {
        self.stirring.is_restless = true;
        self.tell(id, what);
        self.reports.push(format!("{what}:{id}"));
    }

    pub(super) fn is_paused(&self, id: Id) -> bool {
        self.places[id].run.pause.is_some()
    }
}
