//! What the running nodes look like from outside, between two moves.

use super::{Id, Interpreter};
use crate::tree::{Kind, Node};

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stack {
    /// Depth-first positions, from the base to the top.
    pub frames: Vec<usize>,
    pub is_paused: bool,
}

/// Why a running node is not being ticked as usual.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Delay {
    /// It has ordered a halt that is not complete.
    Waiting,
    /// Such a halt passes through it.
    Halting,
    /// It is in the winner of a waiting `priority` or `utility`.
    Stopped,
    Paused,
}

impl<'p> Interpreter<'p> {
    /// The execution stacks, in the order of their bases.
    pub fn stacks(&self) -> Vec<Stack> {
        let mut stacks = Vec::new();
        if self.places[0].running {
            self.add_stack(0, &mut stacks);
        }
        stacks.sort();
        stacks
    }

    fn add_stack(&self, base: Id, stacks: &mut Vec<Stack>) {
        let (mut frames, mut next) = (Vec::new(), Some(base));
        while let Some(id) = next.take() {
            frames.push(id);
            for child in self.children(id).into_iter().filter(|&it| self.places[it].running) {
                if self.has_own_stack(id, child) {
                    self.add_stack(child, stacks);
                } else {
                    assert_eq!(next.replace(child), None, "a stack has one top");
                }
            }
        }
        stacks.push(Stack { frames, is_paused: self.is_paused(base) });
    }

    fn has_own_stack(&self, parent: Id, child: Id) -> bool {
        match self.kind(parent) {
            Kind::Parallel { .. } | Kind::Race { .. } | Kind::Control(..) => true,
            Kind::PriorityResume => self.places[child].run.is_set_aside,
            // A halt from above may end the loser first, and the winner then takes its place.
            _ => {
                let is_loser = |&other: &Id| other != child && self.places[other].running;
                self.places[parent].run.handover.is_some_and(|it| it.winner == child)
                    && self.places[parent].children.iter().any(is_loser)
            }
        }
    }

    /// Each running node that is held up, once for each reason.
    pub fn delays(&self) -> Vec<(Delay, &'p Node)> {
        let mut delays = Vec::new();
        self.add_delays(0, false, &mut delays);
        delays
    }

    fn add_delays(&self, id: Id, is_stopped: bool, delays: &mut Vec<(Delay, &'p Node)>) {
        let place = &self.places[id];
        if !place.running {
            return;
        }
        let has_halting_child = place.children.iter().any(|&child| self.is_halting(child));
        let reasons = [
            (Delay::Waiting, has_halting_child && !self.is_halting(id)),
            (Delay::Halting, self.is_halting(id)),
            (Delay::Stopped, is_stopped),
            (Delay::Paused, self.is_paused(id)),
        ];
        delays.extend(reasons.iter().filter(|it| it.1).map(|&(delay, _)| (delay, place.node)));
        for &child in &place.children {
            self.add_delays(child, is_stopped || self.stopped_winner(id) == Some(child), delays);
        }
    }
}
