//! What is being viewed: a recording, and the program behind it if it is live.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::program::Program;
use crate::recording::Reader;

pub struct Session {
    /// The file's name, or the program's address.
    pub source: String,
    pub live: bool,
    pub reader: Reader,
    /// `None` in a replay, and once the program has gone.
    pub program: Option<Program>,
    pub notice: Option<String>,
    /// It has no program, and will join the next that serves at its address.
    pub(super) is_waiting: bool,
    pub(super) connections: u64,
}

impl Session {
    pub(super) fn new(source: String, live: bool, reader: Reader) -> Self {
        Self {
            source,
            live,
            reader,
            program: None,
            notice: None,
            is_waiting: false,
            connections: 0,
        }
    }

    pub fn replay(path: &Path) -> anyhow::Result<Self> {
        let (mut file, mut reader) = (File::open(path)?, Reader::default());
        let mut buffer = vec![0; 1 << 20];
        loop {
            match file.read(&mut buffer) {
                Ok(length) if length == 0 || reader.feed(&buffer[..length]).is_err() => break,
                Err(error) if error.kind() != ErrorKind::Interrupted => return Err(error.into()),
                _ => {}
            }
        }
        let has_ticks = has_ticks(&reader);
        let notice = match reader.finish() {
            Err(problem) if !reader.has_header() => return Err(problem.into()),
            Err(problem) if has_ticks => {
                Some(format!("The recording is shown up to its last whole tick: {problem}."))
            }
            Err(problem) => Some(format!("The recording holds no whole tick: {problem}.")),
            Ok(()) => (!has_ticks).then(|| "The recording holds no ticks.".into()),
        };
        if let Some(notice) = &notice {
            eprintln!("warning: {}: {notice}", path.display());
        }
        let source = path.file_name().unwrap_or_default().to_string_lossy().into();
        Ok(Self { notice, ..Self::new(source, false, reader) })
    }
}

pub fn has_ticks(reader: &Reader) -> bool {
    reader.recording().agents().any(|(_, agent)| agent.range().is_some())
}

/// A session that several threads use.
pub struct Shared(Mutex<Session>);

impl Shared {
    pub fn new(session: Session) -> Self {
        Self(Mutex::new(session))
    }

    /// Works even after a thread has panicked, so that a paused program is still released.
    pub fn lock(&self) -> MutexGuard<'_, Session> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
