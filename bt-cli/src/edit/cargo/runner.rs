//! Runs Cargo for one check at a time, so that a newer check can stop an older one.

use std::process::Command;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use crate::edit::lock;
use crate::edit::output::Output;
use crate::edit::process::{Group, Stream};

pub const WATCH_INTERVAL: Duration = Duration::from_millis(10);

#[derive(Default)]
pub struct Runner(Mutex<State>);

#[derive(Default)]
struct State {
    /// The number of the one turn that is still wanted.
    wanted: u64,
    cargo: Option<Group>,
}

/// One check's right to run Cargo.
pub struct Turn<'a> {
    pub runner: &'a Runner,
    pub number: u64,
}

/// What Cargo printed.
#[derive(Default)]
pub struct Printed {
    pub success: bool,
    pub out: String,
    pub error: Output,
}

impl Runner {
    /// Ends the present turn and its processes. Gives the number of the next.
    pub fn next_turn(&self) -> u64 {
        let mut state = lock(&self.0);
        state.wanted += 1;
        state.cargo = None;
        state.wanted
    }
}

impl Turn<'_> {
    pub fn is_wanted(&self) -> bool {
        lock(&self.runner.0).wanted == self.number
    }

    pub fn run(&self, command: &mut Command) -> Result<Printed, String> {
        let wanted = || {
            let state = Some(lock(&self.runner.0)).filter(|state| state.wanted == self.number);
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
                let mut printed = std::mem::take(&mut *lock(&printed));
                exit.advice.into_iter().for_each(|advice| printed.error.push(advice));
                return Ok(Printed { success: exit.success, ..printed });
            }
            drop(state);
            thread::sleep(WATCH_INTERVAL);
            state = wanted()?;
        }
    }
}

impl Printed {
    /// What it printed, or why it failed.
    pub fn into_output(self) -> Result<String, String> {
        if self.success { Ok(self.out) } else { Err(self.error.text()) }
    }
}
