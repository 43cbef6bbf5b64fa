//! The program whose trees are edited: runs it, and attaches to it.

mod state;
mod unreported;

use std::io::ErrorKind;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use serde::Serialize;

use super::cargo::environment;
use super::lock;
use super::process::{self, Group};
use super::workspace::{Snapshot, Workspace};
use crate::view::session::Shared;
use crate::view::{DEFAULT_HISTORY_MIB, live};
use state::{Phase, Run, State, trouble};

const WATCH_INTERVAL: Duration = Duration::from_millis(10);
const RETRY_INTERVAL: Duration = Duration::from_millis(100);

pub struct Program {
    workspace: Arc<Workspace>,
    command: Option<String>,
    address: Option<String>,
    /// Locked before `state`, for as long as stopping takes.
    process: Mutex<Option<Group>>,
    state: Mutex<State>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    state: Phase,
    run: u64,
    exit: Option<String>,
    output: String,
    saved_to_running_ms: Option<u128>,
    /// The ids of the trees that have changed since the launch, in more than their nodes.
    outdated: Vec<String>,
}

impl Program {
    pub fn new(
        workspace: Arc<Workspace>,
        command: Option<String>,
        address: Option<String>,
    ) -> Self {
        Self { workspace, command, address, process: Mutex::default(), state: Mutex::default() }
    }

    pub fn command(&self) -> Option<&str> {
        self.command.as_deref()
    }

    pub fn start(self: &Arc<Self>) {
        if self.command.is_none() && self.address.is_none() {
            return;
        }
        // Apart, since a connection to another machine can take seconds to fail.
        for step in [Self::keep_running, Self::keep_attached] {
            let program = self.clone();
            thread::spawn(move || {
                loop {
                    thread::sleep(step(&program));
                }
            });
        }
    }

    /// Returns at once. Does nothing without a command.
    pub fn restart(&self, saved: Option<Instant>) {
        if self.command.is_some() {
            let run = &mut lock(&self.state).run;
            if let Some(session) = &run.session {
                session.lock().program = None;
            }
            *run = Run { number: run.number + 1, saved, ..Run::default() };
        }
    }

    pub fn stop(&self) {
        lock(&self.state).is_stopped = true;
        *lock(&self.process) = None;
    }

    pub fn session(&self) -> Option<Arc<Shared>> {
        let run = &lock(&self.state).run;
        run.session.clone().filter(|_| run.is_attached)
    }

    pub fn may_be_building(&self) -> bool {
        self.command.is_some() && self.phase(&lock(&self.state)) == Phase::Starting
    }

    /// Needs a large stack.
    pub fn report(&self, now: &Snapshot) -> Report {
        let sources = lock(&self.state).run.sources.clone();
        let outdated = sources.map(|it| unreported::changed_trees(&it, now));
        let state = lock(&self.state);
        Report {
            state: self.phase(&state),
            run: state.attachments,
            exit: state.run.exit.clone(),
            output: lock(&state.run.output).text() + state.run.trouble.as_deref().unwrap_or(""),
            saved_to_running_ms: state.run.saved_to_running.map(|time| time.as_millis()),
            outdated: outdated.unwrap_or_default(),
        }
    }

    fn phase(&self, state: &State) -> Phase {
        match (&self.command, &self.address) {
            (None, None) => Phase::None,
            _ if state.run.is_attached => Phase::Attached,
            (Some(_), _) if state.run.exit.is_some() => Phase::Exited,
            (None, _) if state.attachments > 0 => Phase::Exited,
            _ => Phase::Starting,
        }
    }

    /// Gives the time until it should be called again.
    fn keep_running(&self) -> Duration {
        let Some(command) = &self.command else { return Duration::MAX };
        let mut process = lock(&self.process);
        if !lock(&self.state).run.is_launched {
            *process = None;
        }
        let State { run, is_stopped, .. } = &mut *lock(&self.state);
        match &mut *process {
            Some(group) if run.is_launched => {
                if let Some(exit) = group.exit().filter(|_| run.exit.is_none()) {
                    exit.advice.into_iter().for_each(|advice| lock(&run.output).push(advice));
                    run.exit = Some(exit.description);
                }
            }
            None if !run.is_launched && !*is_stopped => {
                run.is_launched = true;
                run.sources = Some(self.workspace.read());
                let mut shell = process::shell(command);
                environment::release_toolchain(&mut shell, &self.workspace.folder);
                let output = run.output.clone();
                let keep = move |_, line: &str| lock(&output).push(line);
                match Group::spawn(&mut shell, keep) {
                    Ok(group) => *process = Some(group),
                    Err(error) => run.exit = Some(format!("cannot start the shell: {error}")),
                }
            }
            _ => {}
        }
        WATCH_INTERVAL
    }

    /// Gives the time until it should be called again.
    fn keep_attached(&self) -> Duration {
        let mut state = lock(&self.state);
        if state.run.session.is_some() {
            return if state.follow_session() { WATCH_INTERVAL } else { RETRY_INTERVAL };
        }
        let Run { number, is_launched, ref exit, ref output, .. } = state.run;
        let announced = lock(output).address.filter(|_| exit.is_none()).map(|it| it.to_string());
        // Until the launch, the one that answers would be the old program.
        let is_due = is_launched || self.command.is_none();
        let Some(address) = self.address.clone().or(announced).filter(|_| is_due) else {
            return WATCH_INTERVAL;
        };
        drop(state);
        let session = match live::connect(&address, DEFAULT_HISTORY_MIB) {
            Ok(session) => session,
            Err(error) if error.kind() == ErrorKind::ConnectionRefused => return RETRY_INTERVAL,
            Err(error) => {
                lock(&self.state).run.trouble = Some(trouble(&address, &error.to_string()));
                return 10 * RETRY_INTERVAL;
            }
        };
        match &mut lock(&self.state).run {
            run if run.number == number => run.session = Some(session),
            _ => session.lock().program = None,
        }
        WATCH_INTERVAL
    }
}
