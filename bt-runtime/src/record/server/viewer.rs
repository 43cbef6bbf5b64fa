//! The threads that talk to a viewer.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::string::String;
use std::sync::Arc;
use std::time::Duration;
use std::vec::Vec;
use std::{mem, thread};

use super::{Shared, State, Stop};
use crate::record::block::{self, HEADER, Tag};

/// A web page can reach a loopback port too, but cannot start with this.
const GREETING: &str = "bt-view 1";
/// A viewer that is silent, or takes no bytes, for this long has gone.
const PATIENCE: Duration = Duration::from_secs(5);
/// Polling spares the program's thread a system call on each tick.
const POLL: Duration = Duration::from_millis(5);
const MAX_LINE: u64 = 128;
const MAX_BREAKPOINTS: usize = 10_000;

/// Takes viewers until the recorder is dropped.
pub fn admit(listener: &TcpListener, shared: &Arc<Shared>) {
    // Tells a viewer that comes back whether this is still the run that it knew.
    let run = RandomState::new().hash_one(());
    let mut reader = 0_u32;
    while !shared.lock().closed {
        let Ok((stream, _)) = listener.accept() else {
            thread::sleep(4 * POLL);
            continue;
        };
        reader = reader.wrapping_add(1).max(1);
        if greet(stream, shared, reader, run).is_err() {
            dismiss(shared, reader);
        }
    }
}

fn greet(stream: TcpStream, shared: &Arc<Shared>, reader: u32, run: u64) -> io::Result<()> {
    stream.set_nonblocking(false)?;
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.set_write_timeout(Some(PATIENCE))?;
    let mut input = BufReader::new(stream.try_clone()?);
    if line(&mut input).as_deref() != Some(GREETING) {
        return Ok(());
    }
    let mut state = shared.lock();
    shared.hand_over(&mut state, reader);
    state.queue.extend_from_slice(HEADER);
    block::append(&mut state.queue, Tag::Run, &[run]);
    drop(state);

    let (listening, sending) = (Arc::clone(shared), Arc::clone(shared));
    thread::Builder::new().spawn(move || {
        listen(input, &listening, reader);
        dismiss(&listening, reader);
    })?;
    thread::Builder::new().spawn(move || {
        send(&stream, &sending, reader);
        // This also ends the thread that listens.
        let _ = stream.shutdown(Shutdown::Both);
        dismiss(&sending, reader);
    })?;
    Ok(())
}

fn dismiss(shared: &Shared, reader: u32) {
    let mut state = shared.lock();
    if shared.reader() == reader {
        shared.hand_over(&mut state, 0);
    }
}

fn send(mut stream: &TcpStream, shared: &Shared, reader: u32) {
    let mut bytes = Vec::new();
    loop {
        let mut state = shared.lock();
        if ![0, reader].contains(&shared.reader()) {
            drop(state);
            // Otherwise it would come back, and the two viewers would take turns for ever.
            block::append(&mut bytes, Tag::Replaced, &[]);
            let _ = stream.write_all(&bytes);
            return;
        }
        if shared.reader() != reader || (state.closed && state.queue.is_empty()) {
            return;
        }
        mem::swap(&mut bytes, &mut state.queue);
        drop(state);
        if stream.write_all(&bytes).is_err() {
            return;
        }
        bytes.clear();
        thread::sleep(POLL);
    }
}

fn listen(mut input: BufReader<TcpStream>, shared: &Shared, reader: u32) {
    while let Some(command) = line(&mut input) {
        let mut state = shared.lock();
        if shared.reader() != reader {
            return;
        }
        obey(&command, &mut state);
        shared.changed.notify_all();
    }
}

/// `None` at the end of the input, or if the line is too long or too late.
fn line(input: &mut BufReader<TcpStream>) -> Option<String> {
    let mut line = String::new();
    input.take(MAX_LINE).read_line(&mut line).ok()?;
    Some(line.strip_suffix('\n')?.trim_end().into())
}

/// A command that is not understood does nothing, as `ping` does.
fn obey(command: &str, state: &mut State) -> Option<()> {
    match command.split(' ').collect::<Vec<_>>()[..] {
        ["pause"] if !state.paused => state.stop = Stop::Next,
        ["resume"] => (state.stop, state.paused) = (Stop::Never, false),
        ["step", agent] => (state.stop, state.paused) = (Stop::NextOf(agent.parse().ok()?), false),
        ["break", agent, node] if state.breakpoints.len() < MAX_BREAKPOINTS => {
            state.breakpoints.insert((agent.parse().ok()?, node.parse().ok()?));
        }
        ["clear", agent, node] => {
            state.breakpoints.remove(&(agent.parse().ok()?, node.parse().ok()?));
        }
        _ => {}
    }
    Some(())
}
