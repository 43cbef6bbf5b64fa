//! `random` and `utility`, which choose a child by its weight or its score.

use super::interrupts::Challenge;
use super::{Id, Interpreter};
use crate::expr::{Cue, Number};
use crate::run::Status::{self, Failure, Running};

/// A node's weights or scores, as it has evaluated them in this tick.
struct Known<T> {
    keys: Vec<T>,
    /// They were evaluated while another branch had still to make way.
    is_tentative: bool,
}

impl Interpreter<'_> {
    /// Evaluates the keys if they are not known, or if another branch has made way since.
    fn keys<T: Clone>(
        &mut self,
        known: &mut Option<Known<T>>,
        evaluate: impl FnOnce(&mut Self) -> Vec<T>,
    ) -> Vec<T> {
        let is_tentative = self.challenge.is_some();
        known.take_if(|known| known.is_tentative != is_tentative);
        known.get_or_insert_with(|| Known { keys: evaluate(self), is_tentative }).keys.clone()
    }

    pub(super) fn random(
        &mut self,
        id: Id,
        weights: &[Number],
        fallback: bool,
        no_repeat: bool,
    ) -> Status {
        let mut known = None;
        let draw = |this: &mut Self| {
            let weights = this
                .keys(&mut known, |this| weights.iter().map(|it| this.number(id, it)).collect());
            this.draw_child(id, &weights, no_repeat)
        };
        if fallback { self.fall_back(id, draw) } else { self.choose(id, draw) }
    }

    fn draw_child(&mut self, id: Id, weights: &[u32], no_repeat: bool) -> Option<usize> {
        let out = &self.places[id].run.out;
        let mut candidates: Vec<usize> =
            (0..weights.len()).filter(|it| weights[*it] > 0 && !out.contains(it)).collect();
        if candidates.is_empty() {
            return None;
        }
        if no_repeat {
            let round = &mut self.places[id].lasting.round;
            if candidates.iter().all(|it| round.contains(it)) {
                if candidates.len() > 1 {
                    candidates.retain(|it| Some(it) != round.last());
                }
                round.clear();
            }
            candidates.retain(|it| !round.contains(it));
        }
        let tickets: Vec<usize> =
            candidates.into_iter().flat_map(|it| vec![it; weights[it] as usize]).collect();
        let drawn = tickets[self.draw(id, tickets.len() as u64) as usize];
        if no_repeat {
            self.places[id].lasting.round.push(drawn);
            self.stirring.is_restless = true;
        }
        Some(drawn)
    }

    /// Resumes the running child, and starts those that `pick` names until one does not fail.
    fn fall_back(&mut self, id: Id, mut pick: impl FnMut(&mut Self) -> Option<usize>) -> Status {
        let children = self.children(id);
        while let Some(child) = self.running_child(id).or_else(|| Some(children[pick(self)?])) {
            match self.tick(child) {
                Failure => self.put_out(id, child),
                status => return status,
            }
        }
        Failure
    }

    fn put_out(&mut self, id: Id, child: Id) {
        let position = self.position(id, child);
        self.run(id).out.insert(position);
    }

    pub(super) fn utility(&mut self, id: Id, scores: &[Cue], margin: Option<&Cue>) -> Status {
        let incumbent = self.running_child(id);
        if let Some(loser) = incumbent.filter(|&child| self.is_halting(child)) {
            return self.switch_to_leader(id, loser);
        }
        if let Some(incumbent) = incumbent
            && (margin.is_none() || self.is_protected(id))
        {
            return self.tick(incumbent);
        }
        let scores = self.scores(id, scores);
        let best = self.best(id, &scores);
        if let (Some(incumbent), Some(margin)) = (incumbent, margin) {
            let margin = self.margin(id, margin);
            if self.is_outscored(id, incumbent, &scores, margin) {
                self.run(id).leader = best;
                return self.switch_to_leader(id, incumbent);
            }
        }
        self.choose(id, |_| best)
    }

    fn switch_to_leader(&mut self, id: Id, loser: Id) -> Status {
        if !self.halt_softly(loser, id) {
            return Running;
        }
        self.choose(id, |this| this.run(id).leader.take())
    }

    pub(super) fn utility_with_fallback(
        &mut self,
        id: Id,
        scores: &[Cue],
        margin: Option<&Cue>,
    ) -> Status {
        let mut known = None;
        if let Some(handover) = self.run(id).handover {
            match self.wait_for_loser(id, handover) {
                Failure => self.put_out(id, handover.winner),
                status => return status,
            }
        } else if let (Some(incumbent), Some(margin)) = (self.running_child(id), margin) {
            if self.is_halting(incumbent) {
                return self.give_up(id, incumbent, false);
            }
            if !self.is_protected(id) {
                let scores = self.keys(&mut known, |this| this.scores(id, scores));
                let margin = self.margin(id, margin);
                if let Some(status) = self.probe_leaders(id, incumbent, &scores, margin) {
                    return status;
                }
            }
        }
        self.fall_back(id, |this| {
            let scores = this.keys(&mut known, |this| this.scores(id, scores));
            this.best(id, &scores)
        })
    }

    /// Gives the node's status, unless each leader has failed.
    fn probe_leaders(
        &mut self,
        id: Id,
        incumbent: Id,
        scores: &[f32],
        margin: f32,
    ) -> Option<Status> {
        while self.is_live(incumbent) && self.is_outscored(id, incumbent, scores, margin) {
            let Some(best) = self.best(id, scores) else {
                return Some(self.give_up(id, incumbent, false));
            };
            let leader = self.places[id].children[best];
            let status = self.challenge(leader, Challenge::Halt { by: id, loser: incumbent });
            if self.is_halting(incumbent) {
                return Some(self.begin_waiting(id, leader, incumbent, status));
            }
            if status != Failure {
                return Some(status);
            }
            self.put_out(id, leader);
        }
        None
    }

    fn scores(&mut self, id: Id, scores: &[Cue]) -> Vec<f32> {
        scores.iter().map(|cue| self.score(id, cue)).collect()
    }

    fn margin(&mut self, id: Id, margin: &Cue) -> f32 {
        self.score(id, margin) / 2.0
    }

    /// The position of the first of the highest scores, among the children that are not out.
    fn best(&self, id: Id, scores: &[f32]) -> Option<usize> {
        let out = &self.places[id].run.out;
        let candidates = (0..scores.len()).filter(|it| !scores[*it].is_nan() && !out.contains(it));
        candidates.reduce(|best, other| if scores[other] > scores[best] { other } else { best })
    }

    fn is_outscored(&self, id: Id, incumbent: Id, scores: &[f32], margin: f32) -> bool {
        let own = scores[self.position(id, incumbent)];
        own.is_nan() || self.best(id, scores).is_some_and(|best| scores[best] - own > margin)
    }
}
