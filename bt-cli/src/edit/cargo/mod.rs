//! Runs `cargo check` after a save, in the background.

mod diagnostics;
mod plan;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use serde::Serialize;

use super::lock;
use super::output::Output;
use super::process::{Group, Stream};
use super::program::Program;
use super::workspace::Workspace;
use crate::project::on_large_stack;
use diagnostics::{Error, Messages};
use plan::Plan;

/// A program may never attach. By now its build holds Cargo's lock, and the check waits for that.
const HEAD_START: Duration = Duration::from_secs(5);
const WATCH_INTERVAL: Duration = Duration::from_millis(10);

pub struct Checker {
    workspace: Arc<Workspace>,
    program: Arc<Program>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// The number of the one check that is still wanted.
    wanted: u64,
    /// The files saved since a check last finished.
    unchecked: BTreeSet<PathBuf>,
    cargo: Option<Group>,
    report: Report,
}

#[derive(Clone, Default, Serialize)]
pub struct Report {
    state: Phase,
    note: Option<String>,
    errors: Vec<Error>,
}

/// Of several files, the one that comes last here is reported.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
enum Phase {
    #[default]
    Idle,
    Running,
    Passed,
    Unavailable,
    Failed,
}

impl Report {
    fn new(state: Phase, note: Option<String>) -> Self {
        Self { state, note, errors: Vec::new() }
    }
}

/// What Cargo printed.
#[derive(Default)]
struct Printed {
    success: bool,
    out: String,
    error: Output,
}

impl Checker {
    pub fn new(workspace: Arc<Workspace>, program: Arc<Program>) -> Self {
        Self { workspace, program, state: Mutex::default() }
    }

    pub fn report(&self) -> Report {
        lock(&self.state).report.clone()
    }

    pub fn cancel(&self) {
        let mut state = lock(&self.state);
        state.wanted += 1;
        state.cargo = None;
    }

    /// Follows a [`cancel`](Self::cancel).
    pub fn start(self: &Arc<Self>, saved: &Path) {
        let mut state = lock(&self.state);
        state.unchecked.insert(saved.to_owned());
        state.report = Report::new(Phase::Running, None);
        let (checker, number, files) = (self.clone(), state.wanted, state.unchecked.clone());
        thread::spawn(move || {
            let report = checker.check_all(number, &files);
            let mut state = lock(&checker.state);
            if state.wanted == number {
                state.unchecked.clear();
                state.report = report;
            }
        });
    }

    fn check_all(&self, number: u64, files: &BTreeSet<PathBuf>) -> Report {
        let start = Instant::now();
        while self.program.may_be_building() && start.elapsed() < HEAD_START {
            thread::sleep(WATCH_INTERVAL);
        }
        let mut all = Report::default();
        for file in files {
            let unavailable = |note| Report::new(Phase::Unavailable, Some(note));
            let report = self.check(number, file).unwrap_or_else(unavailable);
            all.state = all.state.max(report.state);
            all.note = all.note.or(report.note);
            for error in report.errors {
                // A file may be part of several targets.
                if !all.errors.contains(&error) {
                    all.errors.push(error);
                }
            }
        }
        all
    }

    fn check(&self, number: u64, file: &Path) -> Result<Report, String> {
        let name = self.workspace.name_of(file);
        let metadata = self.run(number, &mut plan::metadata(file))?;
        if !metadata.success {
            return Err(metadata.error.text());
        }
        let plan = Plan::new(&metadata.out, file)
            .ok_or_else(|| format!("{name} is in no target of a Cargo package"))?;
        // A module under `#[cfg(test)]` is left out the first time.
        for as_tests in [false, true] {
            let before = self.workspace.read();
            let printed = self.run(number, &mut plan.check(as_tests))?;
            let messages = Messages::parse(&printed.out, &plan.root);
            if !printed.success {
                let errors = on_large_stack(|| messages.errors(&before, &self.workspace.read()));
                let note = errors.is_empty().then(|| printed.error.text());
                return Ok(Report { state: Phase::Failed, note, errors });
            }
            if messages.cover(file) {
                return Ok(Report::new(Phase::Passed, None));
            }
        }
        Err(format!("{name} was not compiled: it needs a `mod` line, or a feature that is off"))
    }

    fn run(&self, number: u64, command: &mut Command) -> Result<Printed, String> {
        let wanted = || {
            let state = Some(lock(&self.state)).filter(|state| state.wanted == number);
            state.ok_or("a newer save has superseded this check")
        };
        let printed = Arc::new(Mutex::new(Printed::default()));
        let printing = printed.clone();
        let keep = move |stream, line: &str| match stream {
            Stream::Out => lock(&printing).out.push_str(line),
            Stream::Error => lock(&printing).error.push(line),
        };
        let mut state = wanted()?;
        let cargo = Group::spawn(command, keep).map_err(|it| format!("cannot run cargo: {it}"))?;
        state.cargo = Some(cargo);
        loop {
            if let Some(exit) = state.cargo.as_mut().and_then(Group::exit) {
                state.cargo = None;
                return Ok(Printed {
                    success: exit.success,
                    ..std::mem::take(&mut lock(&printed))
                });
            }
            drop(state);
            thread::sleep(WATCH_INTERVAL);
            state = wanted()?;
        }
    }
}
