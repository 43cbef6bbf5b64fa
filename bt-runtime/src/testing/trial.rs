use core::fmt;
use std::vec::Vec;

use super::Transition;
use super::history::Recorder;
use super::labels::Labels;
use crate::{Node, ObservedTask, Status, Tree};

/// A tree under test, with a record of all that its nodes have done.
///
/// # Paths
///
/// Methods name nodes by a path of labels, outermost first. `&["hunt", "bite"]` is every node
/// labelled `"bite"` anywhere beneath one labelled `"hunt"`, through subtrees. A path that names no
/// node is a panic, so a misspelt label cannot pass for a node that is not running.
///
/// # Steps
///
/// The `run_…` methods call a closure for each tick. It advances your world, and calls
/// [`tick`](Self::tick) exactly once. What it returns is ignored.
///
/// # Failures
///
/// A failure panics at the caller's line, and prints the trial as `Display` does: the tree, with
/// `▶` at each running node, and how each of the others last ended.
///
/// ```
/// use bt_runtime::{behavior_tree, testing::Trial};
///
/// behavior_tree! {
///     tree Enter(open: &bool) { selector { condition(*open), wait_ticks(1) "knock" } }
/// }
///
/// let mut trial = Trial::new(Enter::new());
/// trial.tick(&false);
/// assert_eq!(trial.to_string(), "\
/// After 1 tick of Enter
/// └─▶ selector
///     ├── condition(*open)  [Failure]
///     └─▶ wait_ticks(1) \"knock\"
/// ");
/// ```
pub struct Trial<T> {
    /// The tree, for its blackboard. Ticking it directly records nothing.
    pub tree: T,
    pub(super) recorder: Recorder,
    /// What the last tick gave, unless the tree has been halted since.
    pub(super) status: Option<Status>,
    pub(super) alarmed_ticks: u32,
    labels: Labels,
}

impl<T: Tree> Trial<T> {
    /// Starts a trial with an empty history. The tree may be running already.
    ///
    /// ```
    /// # use bt_runtime::{behavior_tree, testing::Trial};
    /// behavior_tree! { tree Nap(ticks: u32) { wait_ticks(ticks) } }
    ///
    /// assert!(Trial::new(Nap::new(3)).history().is_empty());
    /// ```
    pub fn new(tree: T) -> Self {
        Self {
            tree,
            recorder: Recorder::new(T::NODES),
            status: None,
            alarmed_ticks: 0,
            labels: Labels::of(T::INFO),
        }
    }

    /// Runs one tick. `ctx` is the tree's reference parameter, a tuple of several, or `()`.
    ///
    /// ```
    /// # use bt_runtime::{Status, behavior_tree, testing::Trial};
    /// behavior_tree! { tree Add(sum: &mut u32, term: &u32) { action(*sum += *term) } }
    ///
    /// let mut sum = 1;
    /// assert_eq!(Trial::new(Add::new()).tick((&mut sum, &2)), Status::Success);
    /// assert_eq!(sum, 3);
    /// ```
    pub fn tick<Ctx>(&mut self, ctx: Ctx) -> Status
    where
        T: ObservedTask<Ctx>,
    {
        self.tick_by(|tree, recorder| tree.tick_observed(recorder, ctx))
    }

    pub(super) fn tick_by(&mut self, tick: impl FnOnce(&mut T, &mut Recorder) -> Status) -> Status {
        self.recorder.ticks += 1;
        let status = tick(&mut self.tree, &mut self.recorder);
        self.status = Some(status);
        status
    }

    /// Halts the tree. `ctx` is as for [`tick`](Self::tick).
    ///
    /// ```
    /// # use bt_runtime::{NodeState::*, behavior_tree, testing::Trial};
    /// behavior_tree! { tree Nap() { wait_ticks(3) "doze" } }
    ///
    /// let mut trial = Trial::new(Nap::new());
    /// trial.tick(());
    /// trial.halt(());
    /// trial.assert_history(&["doze"], &[Running, Halted]);
    /// ```
    pub fn halt<Ctx>(&mut self, ctx: Ctx)
    where
        T: ObservedTask<Ctx>,
    {
        self.tree.halt_observed(&mut self.recorder, ctx);
        self.status = None;
    }

    /// Runs that many [steps](Self#steps). After a result, the tree starts again from its root.
    ///
    /// ```
    /// # use bt_runtime::{behavior_tree, testing::Trial};
    /// behavior_tree! { tree Count(count: &mut u32) { action(*count += 1) } }
    ///
    /// let mut count = 0;
    /// Trial::new(Count::new()).run_for(3, |trial| trial.tick(&mut count));
    /// assert_eq!(count, 3);
    /// ```
    #[track_caller]
    pub fn run_for<R>(&mut self, ticks: u32, mut step: impl FnMut(&mut Self) -> R) {
        for _ in 0..ticks {
            self.take_step(&mut step);
        }
    }

    /// Runs [steps](Self#steps) until a tick gives a result, and returns that.
    ///
    /// # Panics
    ///
    /// If none of the next `limit` ticks does.
    ///
    /// ```
    /// # use bt_runtime::{Status, behavior_tree, testing::Trial};
    /// behavior_tree! { tree Boil(degrees: &u32) { wait_until(*degrees >= 100) } }
    ///
    /// let mut degrees = 20;
    /// let status = Trial::new(Boil::new()).run_to_end(50, |trial| {
    ///     degrees += 10;
    ///     trial.tick(&degrees)
    /// });
    /// assert_eq!((status, degrees), (Status::Success, 100));
    /// ```
    #[track_caller]
    pub fn run_to_end<R>(&mut self, limit: u32, mut step: impl FnMut(&mut Self) -> R) -> Status {
        for _ in 0..limit {
            self.take_step(&mut step);
            if let Some(result @ (Status::Success | Status::Failure)) = self.status {
                return result;
            }
        }
        self.fail(format_args!("the tree did not end within {}", Ticks(limit)))
    }

    /// Runs [steps](Self#steps) until a node on the [path](Self#paths) is running, unless one
    /// is already.
    ///
    /// # Panics
    ///
    /// If that takes more than `limit` ticks.
    ///
    /// ```
    /// # use bt_runtime::{behavior_tree, testing::Trial};
    /// behavior_tree! { tree Night() { wait_ticks(2) "read", wait_ticks(9) "sleep" } }
    ///
    /// let mut trial = Trial::new(Night::new());
    /// trial.run_until(&["sleep"], 10, |trial| trial.tick(()));
    /// assert_eq!(trial.ticks(), 3);
    /// ```
    #[track_caller]
    pub fn run_until<R>(
        &mut self,
        path: &[&str],
        limit: u32,
        mut step: impl FnMut(&mut Self) -> R,
    ) {
        let start = self.ticks();
        while !self.is_running(path) {
            if self.ticks() - start == limit {
                self.fail(format_args!("{path:?} was not running within {}", Ticks(limit)));
            }
            self.take_step(&mut step);
        }
    }

    /// How many ticks it has run.
    ///
    /// ```
    /// # use bt_runtime::{behavior_tree, testing::Trial};
    /// behavior_tree! { tree Nap() { wait_ticks(3) } }
    ///
    /// let mut trial = Trial::new(Nap::new());
    /// trial.run_to_end(10, |trial| trial.tick(()));
    /// assert_eq!(trial.ticks(), 4);
    /// ```
    pub fn ticks(&self) -> u32 {
        self.recorder.ticks
    }

    /// What the last tick gave, unless there was none or the tree has been halted since.
    ///
    /// ```
    /// # use bt_runtime::{Status, behavior_tree, testing::Trial};
    /// behavior_tree! { tree Nap() { wait_ticks(3) } }
    ///
    /// let mut trial = Trial::new(Nap::new());
    /// assert_eq!(trial.last_status(), None);
    /// trial.tick(());
    /// assert_eq!(trial.last_status(), Some(Status::Running));
    /// ```
    pub fn last_status(&self) -> Option<Status> {
        self.status
    }

    /// Every start, result and halt so far, in order.
    ///
    /// ```
    /// # use bt_runtime::{NodeState::*, behavior_tree, testing::Trial};
    /// behavior_tree! { tree Nap() { wait_ticks(1) } }
    ///
    /// let mut trial = Trial::new(Nap::new());
    /// trial.run_for(2, |trial| trial.tick(()));
    /// let history = trial.history().iter().map(|record| (record.tick, record.state));
    /// assert!(history.eq([(1, Running), (2, Success)]));
    /// ```
    pub fn history(&self) -> &[Transition] {
        &self.recorder.history
    }

    /// The part of the [`history`](Self::history) about the nodes on the [path](Self#paths).
    ///
    /// ```
    /// # use bt_runtime::{behavior_tree, testing::Trial};
    /// behavior_tree! { tree Night() { wait_ticks(2) "read", wait_ticks(9) "sleep" } }
    ///
    /// let mut trial = Trial::new(Night::new());
    /// trial.run_for(5, |trial| trial.tick(()));
    /// assert_eq!(trial.history_of(&["sleep"])[0].tick, 3);
    /// ```
    #[track_caller]
    #[must_use = "to assert on it, use `assert_history`"]
    pub fn history_of(&self, path: &[&str]) -> Vec<Transition> {
        let nodes = self.find(path);
        self.history().iter().copied().filter(|record| nodes.contains(&record.node)).collect()
    }

    /// Whether a node on the [path](Self#paths) is running.
    ///
    /// ```
    /// # use bt_runtime::{behavior_tree, testing::Trial};
    /// behavior_tree! { tree Night() { wait_ticks(2) "read", wait_ticks(9) "sleep" } }
    ///
    /// let mut trial = Trial::new(Night::new());
    /// trial.tick(());
    /// assert!(trial.is_running(&["read"]) && !trial.is_running(&["sleep"]));
    /// ```
    #[track_caller]
    #[must_use = "to assert it, use `assert_running`"]
    pub fn is_running(&self, path: &[&str]) -> bool {
        let nodes = self.find(path);
        self.running_nodes().any(|node| nodes.contains(&node))
    }

    /// Asks the tree and not the history, since it may have started before the trial did.
    pub(super) fn running_nodes(&self) -> impl Iterator<Item = Node> {
        self.tree.stacks().flat_map(|stack| stack.top().ancestry())
    }

    #[track_caller]
    pub(super) fn fail(&self, problem: impl fmt::Display) -> ! {
        panic!("{problem}\n\n{self}")
    }

    #[track_caller]
    fn find(&self, path: &[&str]) -> Vec<Node> {
        match self.labels.find(path) {
            Ok(nodes) => nodes,
            Err(problem) => self.fail(problem),
        }
    }

    #[track_caller]
    pub(super) fn take_step<R>(&mut self, step: &mut impl FnMut(&mut Self) -> R) {
        let before = self.ticks();
        step(self);
        let ticks = self.ticks() - before;
        if ticks != 1 {
            self.fail(format_args!("a step must call `Trial::tick` once, not {ticks} times"));
        }
    }
}

impl<T: Tree> fmt::Display for Trial<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let outline = self.tree.display().with_endings(&self.recorder.states);
        write!(f, "After {} of {outline}", Ticks(self.ticks()))
    }
}

impl<T: Tree> fmt::Debug for Trial<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Trial")
            .field("tree", &T::INFO.name())
            .field("ticks", &self.ticks())
            .field("stacks", &self.tree.stacks())
            .finish_non_exhaustive()
    }
}

struct Ticks(u32);

impl fmt::Display for Ticks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} tick{}", self.0, if self.0 == 1 { "" } else { "s" })
    }
}
