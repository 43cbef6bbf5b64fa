//! Recording to a file. A thread flushes it, so that a program which hangs or is killed loses only
//! its last moments, and a tick needs neither a system call nor a clock.

use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;
use std::vec::Vec;
use std::{format, fs, mem};

use super::block::{self, Tag};
use super::departure::{Exit, Listener};
use super::{Recorder, Sink};

const FLUSH_PERIOD: Duration = Duration::from_millis(50);

/// The [`Sink`] of [`Recorder::create`].
#[derive(Debug)]
pub struct FileSink {
    output: Arc<Mutex<Output>>,
    /// Of the tick being recorded, so that the lock is taken once for it, and not during it.
    bytes: Vec<u8>,
    has_failed: bool,
    stop_flusher: Sender<()>,
    flusher: Option<JoinHandle<()>>,
}

#[derive(Debug)]
struct Output(io::Result<BufWriter<fs::File>>);

impl Output {
    /// Keeps the first error, and does nothing after it.
    fn attempt(&mut self, action: impl FnOnce(&mut BufWriter<fs::File>) -> io::Result<()>) {
        if let Some(Err(error)) = self.0.as_mut().ok().map(action) {
            self.0 = Err(error);
        }
    }
}

fn lock(output: &Mutex<Output>) -> MutexGuard<'_, Output> {
    output.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Listener for Mutex<Output> {
    fn agent_is_gone(&self, agent: u64) {
        let mut bytes = Vec::new();
        block::append(&mut bytes, Tag::Gone, &[agent]);
        lock(self).attempt(|file| file.write_all(&bytes));
    }
}

impl Recorder<FileSink> {
    /// Records to a file, replacing any that is there. A thread writes out the ticks so far every
    /// 50 ms, so they survive if the program hangs or is killed.
    ///
    /// # Errors
    ///
    /// If the file cannot be made.
    pub fn create(path: impl AsRef<Path>) -> io::Result<Self> {
        let path = path.as_ref();
        let named = |error: io::Error| {
            io::Error::new(error.kind(), format!("cannot record to {}: {error}", path.display()))
        };
        let mut recorder = Self::new(FileSink::new(fs::File::create(path).map_err(named)?));
        recorder.sink.hand_over();
        Ok(recorder)
    }

    /// Writes out what is left, as dropping does, and says whether all was written.
    ///
    /// # Errors
    ///
    /// The first that any write gave. Recording stopped there, and the trees ran on.
    pub fn finish(mut self) -> io::Result<()> {
        self.sink.hand_over();
        let closed = Err(io::ErrorKind::BrokenPipe.into());
        mem::replace(&mut lock(&self.sink.output).0, closed)?.flush()
    }
}

impl FileSink {
    fn new(file: fs::File) -> Self {
        let output = Arc::new(Mutex::new(Output(Ok(BufWriter::new(file)))));
        let ((stop_flusher, stop), theirs) = (mpsc::channel(), Arc::clone(&output));
        let flusher = thread::Builder::new().name("bt-record".into()).spawn(move || {
            while stop.recv_timeout(FLUSH_PERIOD) == Err(RecvTimeoutError::Timeout) {
                lock(&theirs).attempt(Write::flush);
            }
        });
        // WASI has files but no threads. There the buffer is written when it is full.
        Self { output, bytes: Vec::new(), has_failed: false, stop_flusher, flusher: flusher.ok() }
    }

    fn hand_over(&mut self) {
        let mut output = lock(&self.output);
        output.attempt(|file| file.write_all(&self.bytes));
        self.has_failed = output.0.is_err();
        self.bytes.clear();
    }
}

impl Sink for FileSink {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
    }

    #[inline]
    fn is_ready(&mut self) -> bool {
        !self.has_failed
    }

    fn __commit(&mut self, _: u64) -> bool {
        self.hand_over();
        true
    }

    fn __exit(&self) -> Option<Exit> {
        Some(Exit::to(&self.output))
    }
}

impl Drop for FileSink {
    fn drop(&mut self) {
        self.hand_over();
        // The thread shares the file, which must be flushed and closed when this returns.
        let _ = self.stop_flusher.send(());
        let _ = self.flusher.take().map(JoinHandle::join);
    }
}
