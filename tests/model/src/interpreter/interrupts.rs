//! `priority` and the reactive nodes, in which an earlier child takes over from the running one.

use super::{Id, Interpreter};
use crate::run::Status::{self, Failure, Running};
use crate::tree::Kind;

/// What is done to make way for a higher child.
#[derive(Clone, Copy)]
pub(super) enum Challenge {
    Halt { by: Id, loser: Id },
    HaltHard { by: Id, winner: Id },
    Pause(Id),
}

/// A change of child that waits for the loser's halt.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Handover {
    pub winner: Id,
    loser: Id,
    /// What the winner gave last.
    status: Status,
}

impl Interpreter<'_> {
    pub(super) fn priority(&mut self, id: Id) -> Status {
        let handover = self.run(id).handover;
        let Some(incumbent) = handover.map(|it| it.winner).or(self.running_child(id)) else {
            return self.in_order(id, Failure);
        };
        for child in self.children(id).into_iter().filter(|&child| child < incumbent) {
            let challenge = match self.is_hard(child) {
                true => Challenge::HaltHard { by: id, winner: child },
                false if handover.is_some() || self.is_protected(id) => continue,
                false => Challenge::Halt { by: id, loser: incumbent },
            };
            let status = self.challenge(child, challenge);
            if handover.is_none() && self.is_halting(incumbent) {
                return self.begin_waiting(id, child, incumbent, status);
            }
            let is_displaced = !self.is_live(incumbent) && self.run(id).handover.is_none();
            if status != Failure || is_displaced {
                return self.go_on_from(id, child, status, Failure);
            }
        }
        let status = match handover {
            Some(handover) => self.wait_for_loser(id, handover),
            None => self.tick(incumbent),
        };
        self.go_on_from(id, incumbent, status, Failure)
    }

    /// Keeps a winner that has given `status` stopped until the loser's halt is complete.
    pub(super) fn begin_waiting(
        &mut self,
        id: Id,
        winner: Id,
        loser: Id,
        status: Status,
    ) -> Status {
        self.is_stopping = false;
        self.run(id).handover = Some(Handover { winner, loser, status });
        Running
    }

    /// Gives Running until the loser's halt is complete, and then the winner's status.
    pub(super) fn wait_for_loser(&mut self, id: Id, handover: Handover) -> Status {
        if !self.complete_handover(id, handover) {
            return Running;
        }
        if handover.status == Running { self.tick(handover.winner) } else { handover.status }
    }

    pub(super) fn reactive(&mut self, id: Id, go_on: Status) -> Status {
        if let Some(handover) = self.run(id).handover {
            return self.reactive_waiting(id, handover, go_on);
        }
        let Some(incumbent) = self.running_child(id).filter(|_| !self.is_protected(id)) else {
            return self.in_order(id, go_on);
        };
        for child in self.children(id).into_iter().filter(|&child| child < incumbent) {
            let status = self.tick(child);
            if status == go_on {
                continue;
            }
            if self.halt_softly(incumbent, id) {
                return status;
            }
            self.run(id).handover = Some(Handover { winner: child, loser: incumbent, status });
            return Running;
        }
        self.in_order(id, go_on)
    }

    fn reactive_waiting(&mut self, id: Id, mut handover: Handover, go_on: Status) -> Status {
        let is_complete = self.complete_handover(id, handover);
        if handover.status == Running {
            handover.status = self.tick(handover.winner);
        }
        if is_complete {
            return self.go_on_from(id, handover.winner, handover.status, go_on);
        }
        self.run(id).handover = Some(handover);
        Running
    }

    fn complete_handover(&mut self, id: Id, handover: Handover) -> bool {
        let is_complete = self.halt_softly(handover.loser, id);
        if is_complete {
            self.run(id).handover = None;
        }
        is_complete
    }

    /// Takes `status` from `child`, and if that is `go_on` starts the children after it.
    fn go_on_from(&mut self, id: Id, child: Id, status: Status, go_on: Status) -> Status {
        if status == go_on { self.in_order_from(id, child + 1, go_on) } else { status }
    }

    /// Ticks a higher child. Way is made before it acts, or once it has not failed.
    pub(super) fn challenge(&mut self, child: Id, challenge: Challenge) -> Status {
        self.challenge = Some(challenge);
        let status = self.tick(child);
        if status != Failure {
            self.make_way();
        }
        self.challenge = None;
        status
    }

    /// Carries out the challenge, if there is one. Tells whether the higher child may go on.
    pub(super) fn make_way(&mut self) -> bool {
        match self.challenge.take() {
            Some(Challenge::Halt { by, loser }) => return self.halt_softly(loser, by),
            Some(Challenge::HaltHard { by, winner }) => {
                self.run(by).handover = None;
                for lower in self.children(by).into_iter().filter(|&child| child > winner) {
                    self.halt_hard(lower, Some(by));
                }
            }
            Some(Challenge::Pause(child)) => self.pause(child),
            None => {}
        }
        true
    }

    /// The order in which a halt or a pause goes over the children: a winner before its loser.
    pub(super) fn sweep_order(&self, id: Id) -> Vec<Id> {
        let winner = self.places[id].run.handover.map(|it| it.winner);
        let mut children = self.children(id);
        children.sort_by_key(|&child| Some(child) != winner);
        children
    }

    /// The winner of a waiting `priority` or `utility`, which unlike a reactive node's is not ticked.
    pub(super) fn stopped_winner(&self, id: Id) -> Option<Id> {
        let handover = self.places[id].run.handover?;
        matches!(self.kind(id), Kind::Priority | Kind::Utility { .. }).then_some(handover.winner)
    }

    pub(super) fn is_hard(&self, id: Id) -> bool {
        match (self.kind(id), &self.places[id].children[..]) {
            (Kind::Guard { hard, .. }, _) => *hard,
            (Kind::Log(_) | Kind::Subtree { .. } | Kind::Slot { .. }, &[body]) => {
                self.is_hard(body)
            }
            _ => false,
        }
    }
}
