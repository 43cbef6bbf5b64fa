use core::fmt;
use core::hash::Hash;
use std::boxed::Box;
use std::vec::Vec;

use super::claim::{Invariant, Response};
use super::explorer::explore;
use super::{Proof, Run, Unproven};
use crate::testing::Trial;
use crate::{Micros, Tree};

const DEFAULT_BOUND: usize = 2_000_000;

/// Visits every state that a tree and a world can reach together, nearest first, and checks claims
/// at the start and after each step.
///
/// A claim is given the world, and a [`Trial`] that holds the tree. That trial's history and status
/// are of the last step alone.
#[must_use = "nothing is checked until `prove` or `run` is called"]
pub struct Search<'a, T, W> {
    pub(super) tree: T,
    pub(super) world: W,
    pub(super) period: Micros,
    pub(super) step: Step<'a, T, W>,
    pub(super) invariants: Vec<Invariant<'a, T, W>>,
    pub(super) responses: Vec<Response<'a, T, W>>,
    pub(super) bound: usize,
}

type Step<'a, T, W> = Box<dyn Fn(&mut Run<T>, &mut W) + 'a>;

impl<'a, T: Tree + Clone + Hash, W: Clone + Eq + Hash> Search<'a, T, W> {
    /// Starts from this tree and world. Once a `period`, `step` makes the world's
    /// [choices](Run::choose) and [ticks](Run::tick) the tree. What it returns is ignored.
    ///
    /// # Panics
    ///
    /// If the period is zero, since no response could then be late.
    #[track_caller]
    pub fn new<R>(
        tree: T,
        world: W,
        period: Micros,
        step: impl Fn(&mut Run<T>, &mut W) -> R + 'a,
    ) -> Self {
        assert!(period > Micros(0), "the period of a search must be more than zero");
        let step: Step<'a, T, W> = Box::new(move |run, world| _ = step(run, world));
        let (invariants, responses) = (Vec::new(), Vec::new());
        Self { tree, world, period, step, invariants, responses, bound: DEFAULT_BOUND }
    }

    /// Claims that a test always holds.
    pub fn always(mut self, claim: &str, holds: impl Fn(&Trial<T>, &W) -> bool + 'a) -> Self {
        self.invariants.push(Invariant { name: claim.into(), holds: Box::new(holds) });
        self
    }

    /// Claims that whenever `trigger` holds, `response` holds after that step or after one at most
    /// `limit` later. It must come even if the trigger has stopped holding.
    pub fn within(
        mut self,
        claim: &str,
        limit: Micros,
        trigger: impl Fn(&Trial<T>, &W) -> bool + 'a,
        response: impl Fn(&Trial<T>, &W) -> bool + 'a,
    ) -> Self {
        let (trigger, answer) = (Box::new(trigger), Box::new(response));
        self.responses.push(Response { name: claim.into(), limit, trigger, answer, slowest: None });
        self
    }

    /// Gives up if there are more states than this. The default is two million.
    pub fn bound(self, states: usize) -> Self {
        Self { bound: states, ..self }
    }

    /// Searches, and gives a proof of all the claims.
    ///
    /// # Panics
    ///
    /// If there is none. A counterexample is printed, and its recording is written to the temporary
    /// directory.
    #[track_caller]
    pub fn prove(self) -> Proof {
        match self.run() {
            Ok(proof) => proof,
            Err(Unproven::Broken(run)) => panic!("{run}\n{}", run.write_temporary()),
            Err(unproven) => panic!("{unproven}"),
        }
    }

    /// As [`prove`](Self::prove), for a test that expects no proof.
    ///
    /// # Errors
    ///
    /// If a claim is broken or empty, or the search reaches its bound.
    ///
    /// # Panics
    ///
    /// If a step or a claim does, and then it prints the shortest run that leads there.
    #[track_caller]
    pub fn run(mut self) -> Result<Proof, Unproven<T, W>> {
        explore(&mut self)
    }
}

impl<T, W> fmt::Debug for Search<'_, T, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut search = f.debug_struct("Search");
        search.field("period", &self.period).field("bound", &self.bound).finish_non_exhaustive()
    }
}
