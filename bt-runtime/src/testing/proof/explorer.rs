//! The breadth-first search, and the repeating of one run that it has found.

use core::hash::Hash;
use core::panic::AssertUnwindSafe;
use std::boxed::Box;
use std::collections::{HashSet, VecDeque};
use std::panic::catch_unwind;
use std::string::String;
use std::vec::Vec;
use std::{format, vec};

use super::key::Keys;
use super::run::Notes;
use super::{Counterexample, Proof, Run, Search, Unproven};
use crate::testing::Coverage;
use crate::{Micros, Tree};

/// Options may be endless, as `0..` is, while the states that they lead to are few.
const MAX_WAYS: u32 = 1 << 20;

/// A state whose steps are still to be made. Of the others only a key and a link are kept.
struct Open<T, W> {
    tree: T,
    world: W,
    now: Micros,
    /// For each response, when its oldest unanswered trigger was.
    triggers: Vec<Option<Micros>>,
    id: usize,
}

/// How a state was first reached.
struct Link {
    parent: usize,
    /// Where the options of that step end in [`Explorer::options`].
    options_end: usize,
}

enum End {
    Complete,
    Broken(String),
    Bound,
    ReadsNow,
}

struct Explorer<'s, 'a, T, W> {
    search: &'s mut Search<'a, T, W>,
    run: Run<T>,
    /// States at different times count as different.
    keeps_time: bool,
    keys: Keys<W>,
    visited: HashSet<Box<[u8]>>,
    links: Vec<Link>,
    options: Vec<u32>,
    open: VecDeque<Open<T, W>>,
    /// The state from which the latest step was made, or `None` at the start.
    parent: Option<usize>,
    /// The key of the tree and the world after that step.
    latest: Vec<u8>,
}

#[track_caller]
pub fn explore<T: Tree + Clone + Hash, W: Clone + Eq + Hash>(
    search: &mut Search<'_, T, W>,
) -> Result<Proof, Unproven<T, W>> {
    let mut explorer = Explorer::new(search, false);
    let mut end = explorer.end();
    if let End::ReadsNow = end {
        explorer = Explorer::new(search, true);
        end = explorer.end();
    }
    let (states, steps) = (explorer.links.len(), explorer.path().len());
    match end {
        End::Broken(claim) => Err(Unproven::Broken(Box::new(explorer.repeat_exactly(claim)))),
        End::Complete => {
            explorer.repeat_exactly(String::new());
            explorer.proof()
        }
        _ => {
            let steps = steps.saturating_sub(1);
            Err(Unproven::Bound { states, steps, reads_now: explorer.keeps_time })
        }
    }
}

impl<'s, 'a, T: Tree + Clone + Hash, W: Clone + Eq + Hash> Explorer<'s, 'a, T, W> {
    fn new(search: &'s mut Search<'a, T, W>, keeps_time: bool) -> Self {
        Self {
            run: Run::new(search.tree.clone(), None),
            search,
            keeps_time,
            keys: Keys::new(),
            visited: HashSet::new(),
            links: Vec::new(),
            options: Vec::new(),
            open: VecDeque::new(),
            parent: None,
            latest: Vec::new(),
        }
    }

    /// Searches to the end. A panic of the user's code gains the run that led to it.
    #[track_caller]
    fn end(&mut self) -> End {
        let panic = match catch_unwind(AssertUnwindSafe(|| self.visit_all())) {
            Ok(end) => return end,
            Err(panic) => panic,
        };
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("(no message)");
        let run = self.repeat("nothing panics".into());
        panic!("{text}\n\n{run}\n{}", run.write_temporary());
    }

    fn visit_all(&mut self) -> End {
        let (world, triggers) =
            (self.search.world.clone(), vec![None; self.search.responses.len()]);
        if let Some(end) = self.arrive(world, triggers) {
            return end;
        }
        while let Some(state) = self.open.pop_front() {
            self.parent = Some(state.id);
            self.run.choices.set(&[]);
            for ways in 1.. {
                if let Some(end) = self.step_from(&state) {
                    return end;
                }
                if !self.run.choices.advance() {
                    break;
                }
                assert!(ways < MAX_WAYS, "a step may go in at most {MAX_WAYS} ways");
            }
        }
        End::Complete
    }

    fn step_from(&mut self, state: &Open<T, W>) -> Option<End> {
        let (run, mut world) = (&mut self.run, state.world.clone());
        (run.trial.tree, run.now, run.trial.recorder.ticks) = (state.tree.clone(), state.now, 0);
        run.trial.recorder.history.clear();
        run.step(self.search.period, &self.search.step, &mut world);
        if run.reads_now && !self.keeps_time {
            return Some(End::ReadsNow);
        }
        self.arrive(world, state.triggers.clone())
    }

    /// Claims are checked at every arrival, since they may ask what happened on the way.
    fn arrive(&mut self, world: W, mut triggers: Vec<Option<Micros>>) -> Option<End> {
        let (trial, now) = (&self.run.trial, self.run.now);
        let key = self.keys.of(&trial.tree, &world, now);
        self.latest.clone_from(&key.bytes);
        if let Some(broken) = self.search.invariants.iter().find(|it| !(it.holds)(trial, &world)) {
            return Some(End::Broken(broken.name.clone()));
        }
        for (response, since) in self.search.responses.iter_mut().zip(&mut triggers) {
            if !response.is_met(since, now, trial, &world) {
                return Some(End::Broken(response.describe()));
            }
            key.number(since.map_or(0, |since| (now - since).0 + 1));
        }
        if self.keeps_time {
            key.number(now.0);
        }
        if self.visited.contains(key.bytes.as_slice()) {
            return None;
        }
        let id = self.links.len();
        if id == self.search.bound {
            return Some(End::Bound);
        }
        self.visited.insert(key.bytes.as_slice().into());
        self.options.extend(self.run.choices.taken());
        self.links.push(Link { parent: self.parent.unwrap_or(0), options_end: self.options.len() });
        self.open.push_back(Open { tree: trial.tree.clone(), world, now, triggers, id });
        None
    }

    /// The options of each step from the start, up to the latest.
    fn path(&self) -> Vec<Vec<u32>> {
        let Some(mut id) = self.parent else { return Vec::new() };
        let mut path = vec![self.run.choices.taken().collect()];
        while id != 0 {
            let (start, link) = (self.links[id - 1].options_end, &self.links[id]);
            path.push(self.options[start..link.options_end].to_vec());
            id = link.parent;
        }
        path.reverse();
        path
    }

    /// Makes the run that ends in the latest step again, and notes all that happens.
    fn repeat(&self, claim: String) -> Counterexample<T, W> {
        let Search { tree, world, period, step, .. } = &*self.search;
        let (mut run, mut world) = (Run::new(tree.clone(), Some(Notes::new())), world.clone());
        let mut steps = Vec::new();
        for options in self.path() {
            run.choices.set(&options);
            // The last step may be one that has panicked before.
            _ = catch_unwind(AssertUnwindSafe(|| run.step(*period, step, &mut world)));
            let choices = run.notes.iter_mut().flat_map(|it| it.choices.drain(..));
            steps.push((run.now, Vec::from_iter(choices).join(", ")));
        }
        let recording = run.notes.map(|it| it.recorder.sink().0.clone()).unwrap_or_default();
        Counterexample { claim, trial: run.trial, world, recording, steps }
    }

    /// As [`Self::repeat`], and checks that it ends as it did before.
    #[track_caller]
    fn repeat_exactly(&mut self, claim: String) -> Counterexample<T, W> {
        let run = self.repeat(claim);
        let now = run.steps.last().map_or(Micros(0), |(now, _)| *now);
        assert!(
            self.keys.of(&run.trial.tree, &run.world, now).bytes == self.latest,
            "the same choices led to another state the second time: a step depends on something \
             that is in neither the tree nor the world, such as a `static`, an `Rc` or a random number"
        );
        run
    }

    fn proof(self) -> Result<Proof, Unproven<T, W>> {
        let mut claims: Vec<_> = self.search.invariants.iter().map(|it| it.name.clone()).collect();
        for response in &self.search.responses {
            let Some(slowest) = response.slowest.map(core::time::Duration::from) else {
                return Err(Unproven::NeverTriggered { claim: response.describe() });
            };
            claims.push(format!("{} (at worst {slowest:?})", response.describe()));
        }
        // The nodes that were running at the start have no history.
        let (mut coverage, mut trial) = (Coverage::new(), self.run.trial);
        trial.tree = self.search.tree.clone();
        coverage.add(&trial);
        Ok(Proof { claims, states: self.links.len(), coverage })
    }
}
