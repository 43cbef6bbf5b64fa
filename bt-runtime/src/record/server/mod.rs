//! Serving a recording to a live viewer. The program's thread only ever appends to a bounded queue,
//! and waits only while a viewer that is still there has asked it to.

mod viewer;

use std::collections::BTreeSet;
use std::net::{SocketAddr, TcpListener, ToSocketAddrs};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::vec::Vec;
use std::{io, thread};

use super::block::{self, Tag};
use super::departure::{Exit, Listener};
use super::{Recorder, Sink};

/// Ticks are dropped while this many bytes wait for the viewer.
const MAX_QUEUED: usize = 1 << 20;
/// How long a recorder that is dropped lets a viewer take the last ticks.
const LINGER: Duration = Duration::from_millis(200);

/// The [`Sink`] of [`Recorder::serve`].
#[derive(Debug)]
pub struct ServerSink {
    address: SocketAddr,
    shared: Arc<Shared>,
    /// Of the tick being recorded: whom it is for, its bytes, and the nodes that started.
    reader: u32,
    bytes: Vec<u8>,
    started: Vec<usize>,
}

#[derive(Debug, Default)]
struct Shared {
    /// The number of the present viewer, or 0. It changes only under the lock.
    reader: AtomicU32,
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Debug, Default)]
struct State {
    /// The recorder has been dropped.
    closed: bool,
    queue: Vec<u8>,
    stop: Stop,
    paused: bool,
    breakpoints: BTreeSet<(u64, usize)>,
}

/// After which tick to pause.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Stop {
    #[default]
    Never,
    Next,
    NextOf(u64),
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn reader(&self) -> u32 {
        self.reader.load(Ordering::Relaxed)
    }

    /// Forgets all that the last viewer asked for, which lets a paused program go on.
    fn hand_over(&self, state: &mut State, reader: u32) {
        *state = State { closed: state.closed, ..State::default() };
        self.reader.store(reader, Ordering::Relaxed);
        self.changed.notify_all();
    }
}

impl Listener for Shared {
    fn agent_is_gone(&self, agent: u64) {
        let mut state = self.lock();
        if self.reader() == 0 {
            return;
        }
        // Sent however long the queue is: there is only one of these for each agent.
        block::append(&mut state.queue, Tag::Gone, &[agent]);
        state.breakpoints.retain(|&(owner, _)| owner != agent);
        if state.stop == Stop::NextOf(agent) {
            state.stop = Stop::Next;
        }
    }
}

impl Recorder<ServerSink> {
    /// Serves the recording to `cargo bt view ADDRESS`, one viewer at a time. With none, ticks are
    /// not recorded.
    ///
    /// Whoever can reach the address can read the blackboards and pause the program, so keep to
    /// loopback, as in `"127.0.0.1:7878"`. Port 0 takes any free one.
    ///
    /// # Errors
    ///
    /// If the address cannot be listened on.
    pub fn serve(address: impl ToSocketAddrs) -> io::Result<Self> {
        let listener = TcpListener::bind(address)?;
        listener.set_nonblocking(true)?;
        let (address, shared) = (listener.local_addr()?, Arc::<Shared>::default());
        let theirs = Arc::clone(&shared);
        thread::Builder::new()
            .name("bt-record".into())
            .spawn(move || viewer::admit(&listener, &theirs))?;
        Ok(Self::new(ServerSink {
            address,
            shared,
            reader: 0,
            bytes: Vec::new(),
            started: Vec::new(),
        }))
    }

    /// The address that it listens on.
    pub fn address(&self) -> SocketAddr {
        self.sink.address
    }
}

impl Sink for ServerSink {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
    }

    #[inline]
    fn is_ready(&mut self) -> bool {
        self.bytes.clear();
        self.started.clear();
        self.reader = self.shared.reader();
        self.reader != 0
    }

    fn __reader(&self) -> u32 {
        self.reader
    }

    fn __started(&mut self, node: usize) {
        self.started.push(node);
    }

    fn __commit(&mut self, agent: u64) -> bool {
        let mut state = self.shared.lock();
        let hit =
            self.started.iter().copied().find(|&node| state.breakpoints.contains(&(agent, node)));
        let stops = hit.is_some() || [Stop::Next, Stop::NextOf(agent)].contains(&state.stop);
        // The tick that pauses is the one to be seen, so it may use a reserve.
        let room = if stops { 2 * MAX_QUEUED } else { MAX_QUEUED };
        if self.shared.reader() != self.reader || state.queue.len() >= room {
            return false;
        }
        state.queue.extend_from_slice(&self.bytes);
        if stops {
            (state.stop, state.paused) = (Stop::Never, true);
            let link = hit.map_or(0, |node| node as u64 + 1);
            block::append(&mut state.queue, Tag::Paused, &[agent, link]);
            let waited = self.shared.changed.wait_while(state, |state| state.paused);
            let mut state = waited.unwrap_or_else(PoisonError::into_inner);
            if self.shared.reader() == self.reader {
                block::append(&mut state.queue, Tag::Resumed, &[]);
            }
        }
        true
    }

    fn __exit(&self) -> Option<Exit> {
        Some(Exit::to(&self.shared))
    }
}

impl Drop for ServerSink {
    fn drop(&mut self) {
        let mut state = self.shared.lock();
        state.closed = true;
        drop(self.shared.changed.wait_timeout_while(state, LINGER, |_| self.shared.reader() != 0));
    }
}
