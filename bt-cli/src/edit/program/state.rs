//! What is known about the program.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use serde::Serialize;

use crate::edit::output::Output;
use crate::edit::workspace::Snapshot;
use crate::view::session::{Shared, has_ticks};

#[derive(Default)]
pub struct State {
    pub attachments: u64,
    pub is_stopped: bool,
    pub run: Run,
}

/// What is known since the latest start.
#[derive(Default)]
pub struct Run {
    /// Rises with each start.
    pub number: u64,
    pub is_launched: bool,
    /// The files when the command was launched.
    pub sources: Option<Arc<Snapshot>>,
    pub saved: Option<Instant>,
    pub saved_to_running: Option<Duration>,
    pub output: Arc<Mutex<Output>>,
    pub exit: Option<String>,
    pub session: Option<Arc<Shared>>,
    /// Whether the session has been greeted: a tunnel accepts a connection even for no program.
    pub is_attached: bool,
    /// Why attaching failed, unless nothing listens yet. It is shown after the output.
    pub trouble: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    None,
    Starting,
    Attached,
    Exited,
}

pub fn trouble(address: &str, cause: &str) -> String {
    format!("cannot attach to {address}: {cause}\n")
}

impl State {
    /// Takes note of what has arrived. Gives whether the program is still connected.
    pub fn follow_session(&mut self) -> bool {
        let run = &mut self.run;
        let Some(shared) = run.session.take() else { return false };
        let session = shared.lock();
        if !run.is_attached && session.reader.has_header() {
            self.attachments += 1;
        }
        if let Some(saved) = run.saved.take_if(|_| has_ticks(&session.reader)) {
            run.saved_to_running = Some(saved.elapsed());
        }
        if session.reader.has_header() {
            run.trouble = None;
        } else if let Some(notice) = &session.notice {
            run.trouble = Some(trouble(&session.source, notice));
        }
        let is_connected = session.program.is_some();
        run.is_attached = is_connected && session.reader.has_header();
        run.session = is_connected.then(|| shared.clone());
        is_connected
    }
}
