//! Lists the nodes that hold a branch for each child. One that is gone leaves the others running.

use alloc::vec;
use alloc::vec::Vec;

use super::{Pair, Refusal, Resumed, Resuming, Scope};
use crate::Kind;
use crate::save::durable::branch::{Branch, End, Frame};
use crate::save::durable::list::Entry;
use crate::save::durable::sketch::Node;
use crate::save::durable::value::Value;
use crate::save::parts::{FINISHED, IDLE};
use crate::save::waiting::WAITING;

/// The branches of a fork, in today's order.
struct Sorted<'s> {
    /// What is listed for each child. Nothing is for one that is new, or not running.
    running: Vec<Vec<Entry<'s>>>,
    /// For each saved child, its place now. No two have the same.
    places: Vec<Option<usize>>,
}

fn is_finished(branch: &Branch<'_>) -> bool {
    matches!(branch.end, End::Finished)
}

impl<'s> Resuming<'_, 's> {
    pub(super) fn parallel(
        &mut self,
        scope: &Scope<'_, 's>,
        pair: Pair,
        frame: &Frame<'s>,
    ) -> Resumed {
        let ((old, new), owner) = (scope.nodes(pair), scope.place(pair.old));
        let [tally @ .., verdict] = frame.values else { return Err(Refusal::Unfit) };
        let sorted = self.sort(scope, pair, frame);
        let is_decided = verdict.read::<Option<bool>>()?.is_some();
        let mut finished = vec![is_decided; new.child_count];
        let mut results = (0, 0);
        for (_, place) in frame.branches.iter().zip(&sorted.places).filter(|it| is_finished(it.0)) {
            results = (results.0 + 1, results.1 + u32::from(place.is_some()));
            place.iter().for_each(|&place| finished[place] = true);
        }
        let needed = match new.kind {
            Kind::Parallel if !is_decided => still_needed((old, new), tally, results)?,
            _ => new.thresholds,
        };
        needed.into_iter().flat_map(<[u32; 2]>::from).for_each(|count| self.make(count, owner));
        self.keep(&[*verdict], owner);
        self.keep_sorted(
            scope,
            pair,
            sorted,
            |place| if finished[place] { FINISHED } else { IDLE },
        );
        Ok(())
    }

    /// A control's value may name its children by their places, so those that run must keep them.
    pub(super) fn control(
        &mut self,
        scope: &Scope<'_, 's>,
        pair: Pair,
        frame: &Frame<'s>,
    ) -> Resumed {
        let (sorted, owner) = (self.sort(scope, pair, frame), scope.place(pair.old));
        let mut saved = frame.branches.iter().zip(&sorted.places).enumerate();
        if saved.any(|(was, (branch, is))| {
            branch.target(self.sites).is_some() && is.is_some_and(|is| is != was)
        }) {
            return Err(Refusal::Restart);
        }
        self.keep(frame.values, owner);
        if let Some(is_halting) = frame.waiting {
            self.make(WAITING, owner);
            for (place, running) in sorted.running.iter().enumerate() {
                let saved = is_halting.get(place).filter(|_| !running.is_empty());
                self.make(saved.map_or(Ok(false), |it| it.read())?, owner);
            }
        }
        self.keep_sorted(scope, pair, sorted, |_| IDLE);
        Ok(())
    }

    /// For a `priority(resume)`, in which only children below the active one can be paused.
    pub(super) fn pausing(
        &mut self,
        scope: &Scope<'_, 's>,
        pair: Pair,
        frame: &Frame<'s>,
    ) -> Resumed {
        let [active, is_halting] = frame.values else { return Err(Refusal::Unfit) };
        let mut sorted = self.sort(scope, pair, frame);
        let active =
            active.read::<Option<u8>>()?.and_then(|it| *sorted.places.get(usize::from(it))?);
        let highest = if is_halting.read()? { None } else { active };
        for (branch, place) in frame.branches.iter().zip(&sorted.places) {
            let above = place.filter(|&it| Some(it) < highest && !sorted.running[it].is_empty());
            if let Some(place) = above {
                sorted.running[place].clear();
                self.drop_branch(branch);
            }
        }
        self.make(active, scope.place(pair.old));
        self.keep(&[*is_halting], scope.place(pair.old));
        self.keep_sorted(scope, pair, sorted, |_| IDLE);
        Ok(())
    }

    /// Where two saved children have become one, a running one counts before one that has finished.
    fn sort(&mut self, scope: &Scope<'_, 's>, pair: Pair, frame: &Frame<'s>) -> Sorted<'s> {
        let guessed = scope.matching.places(pair.old, pair.new);
        let running = (0..guessed.count).map(|_| Vec::new()).collect();
        let mut sorted = Sorted { running, places: vec![None; frame.branches.len()] };
        let mut is_taken = vec![false; guessed.count];
        let (finished, others): (Vec<_>, Vec<_>) =
            frame.branches.iter().enumerate().partition(|it| is_finished(it.1));
        for (saved, branch) in others.into_iter().chain(finished) {
            let start = self.mark();
            let followed =
                self.follow(scope, pair, branch).map(|it| scope.matching.new.nodes[it].place);
            let Some(place) = followed.or(guessed.of(saved)) else { continue };
            if core::mem::replace(&mut is_taken[place], true) {
                self.undo(start);
                self.drop_branch(branch);
            } else {
                sorted.places[saved] = Some(place);
                sorted.running[place] = self.entries.split_off(start.entries);
            }
        }
        sorted
    }

    fn keep_sorted(
        &mut self,
        scope: &Scope<'_, 's>,
        pair: Pair,
        sorted: Sorted<'s>,
        otherwise: impl Fn(usize) -> i32,
    ) {
        for (place, entries) in sorted.running.into_iter().enumerate() {
            if entries.is_empty() {
                self.make(otherwise(place), scope.place(pair.old));
            }
            self.entries.extend(entries);
        }
    }
}

/// The successes and failures that would now decide a `parallel`, if it counts them. `finished` is how
/// many of its branches had finished, and how many of those are left.
fn still_needed(
    (old, new): (&Node<'_>, &Node<'_>),
    tally: &[Value<'_>],
    (finished, left): (u32, u32),
) -> Result<Option<(u32, u32)>, Refusal> {
    let failed = match (old.thresholds, tally) {
        (Some((_, threshold)), [_, needed]) => threshold.saturating_sub(needed.read()?),
        _ => 0,
    };
    // A save does not say which result a branch had, so that of a removed one must follow from the others.
    let failed = match failed {
        0 => 0,
        _ if failed >= finished => left,
        _ if left == finished => failed,
        _ => return Err(Refusal::Restart),
    };
    match new.thresholds {
        None if failed == 0 => Ok(None),
        Some((successes, failures)) if left - failed < successes && failed < failures => {
            Ok(Some((successes - (left - failed), failures - failed)))
        }
        _ => Err(Refusal::Restart),
    }
}
