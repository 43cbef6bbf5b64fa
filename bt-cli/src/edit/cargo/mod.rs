//! Runs `cargo check` on the trees in the background, and again whenever their sources change.

mod check;
mod conditions;
mod diagnostics;
pub mod environment;
mod features;
mod inputs;
mod plan;
mod report;
mod runner;
mod targets;

use std::cmp::Reverse;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use super::lock;
use super::program::Program;
use super::workspace::{File, Snapshot, Workspace};
use crate::project::{on_large_stack, package_around};
use check::Check;
pub use features::Options;
use inputs::Inputs;
use plan::{Plan, Planner};
pub use report::Report;
use report::{Findings, Phase};
use runner::{Runner, Turn, WATCH_INTERVAL};

/// A program may never attach. By now its build holds Cargo's lock, and the check waits for that.
const HEAD_START: Duration = Duration::from_secs(5);

pub struct Checker {
    workspace: Arc<Workspace>,
    program: Arc<Program>,
    options: Options,
    runner: Runner,
    /// Locked before the runner.
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    report: Report,
    /// What the report was made from.
    inputs: Inputs,
    /// Until a save, files outside any package are not complained of.
    has_saved: bool,
}

impl Checker {
    pub fn new(workspace: Arc<Workspace>, program: Arc<Program>, options: Options) -> Self {
        Self { workspace, program, options, runner: Runner::default(), state: Mutex::default() }
    }

    /// Never one that is out of date: another check starts instead. So nothing is built until a
    /// page asks.
    pub fn report(self: &Arc<Self>, now: &Arc<Snapshot>) -> Report {
        let mut state = lock(&self.state);
        if state.report.state != Phase::Running && state.inputs.have_changed(now) {
            self.begin(&mut state, now.clone());
        }
        state.report.clone()
    }

    /// No check runs after this, until the next [`start`](Self::start).
    pub fn cancel(&self) {
        let mut state = lock(&self.state);
        self.runner.next_turn();
        state.report = Findings::default().so_far();
    }

    pub fn start(self: &Arc<Self>) {
        let mut state = lock(&self.state);
        state.has_saved = true;
        self.begin(&mut state, self.workspace.read());
    }

    fn begin(self: &Arc<Self>, state: &mut State, snapshot: Arc<Snapshot>) {
        let is_in_package = |file: &Arc<File>| package_around(&file.source.path).is_some();
        if !state.has_saved && !snapshot.files.iter().any(is_in_package) {
            state.inputs = Inputs::new(snapshot);
            state.report = Report::default();
            return;
        }
        state.report = Findings::default().so_far();
        let (checker, number) = (self.clone(), self.runner.next_turn());
        thread::spawn(move || {
            on_large_stack(|| checker.check_all(&Turn { runner: &checker.runner, number }));
        });
    }

    fn check_all(&self, turn: &Turn) {
        let start = Instant::now();
        while self.program.may_be_building() && start.elapsed() < HEAD_START {
            thread::sleep(WATCH_INTERVAL);
        }
        let (mut inputs, mut findings) = (Inputs::new(self.workspace.read()), Findings::default());
        let files = files_with_trees(&inputs.snapshot);
        let Plan { targets, obstacles } =
            Planner::new(turn, &self.options, &mut inputs).plan(&files);
        obstacles.iter().for_each(|obstacle| findings.note(obstacle));
        for (target, subjects) in &targets {
            let workspace = &self.workspace;
            let check =
                Check { turn, workspace, target, inputs: &mut inputs, findings: &mut findings };
            check.run(subjects).unwrap_or_else(|obstacle| findings.note(&obstacle));
            self.publish(turn, |state| state.report = findings.so_far());
        }
        self.publish(turn, |state| (state.report, state.inputs) = (findings.conclude(), inputs));
    }

    fn publish(&self, turn: &Turn, change: impl FnOnce(&mut State)) {
        let mut state = lock(&self.state);
        if turn.is_wanted() {
            change(&mut state);
        }
    }
}

/// The latest to change comes first, so that its errors are soon shown.
fn files_with_trees(snapshot: &Snapshot) -> Vec<Arc<File>> {
    let may_have_trees =
        |file: &&Arc<File>| file.parsed().as_ref().map_or(true, |it| !it.is_empty());
    let mut files: Vec<_> = snapshot.files.iter().filter(may_have_trees).cloned().collect();
    files.sort_by_cached_key(|it| {
        Reverse(it.source.path.metadata().and_then(|it| it.modified()).ok())
    });
    files
}
