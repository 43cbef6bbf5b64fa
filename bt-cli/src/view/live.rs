//! The connection to a running program.

use std::collections::BTreeSet;
use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream, ToSocketAddrs};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::session::{Session, Shared};
use crate::recording::{Problem, Reader};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
const WRITE_TIMEOUT: Duration = Duration::from_secs(2);
const PING_INTERVAL: Duration = Duration::from_secs(1);
/// A page that asks nothing for this long has gone.
const PAGE_TIMEOUT: Duration = Duration::from_secs(3);
const WATCH_INTERVAL: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Breakpoint {
    pub agent: u64,
    pub node: u32,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(tag = "do", rename_all = "lowercase")]
pub enum Command {
    Pause,
    Resume,
    Step { agent: u64 },
    Break(Breakpoint),
    Clear(Breakpoint),
}

pub struct Program {
    stream: TcpStream,
    breakpoints: BTreeSet<Breakpoint>,
    /// Whether a page has given a command since the last release.
    commanded: bool,
    page_seen: Instant,
    pinged: Instant,
}

impl Program {
    pub fn breakpoints(&self) -> impl Iterator<Item = Breakpoint> {
        self.breakpoints.iter().copied()
    }

    pub fn note_page(&mut self) {
        self.page_seen = Instant::now();
    }

    pub fn command(&mut self, command: Command) -> io::Result<()> {
        self.commanded = true;
        let line = match command {
            Command::Pause => "pause\n".into(),
            Command::Resume => "resume\n".into(),
            Command::Step { agent } => format!("step {agent}\n"),
            Command::Break(point) => {
                self.breakpoints.insert(point);
                format!("break {} {}\n", point.agent, point.node)
            }
            Command::Clear(point) => {
                self.breakpoints.remove(&point);
                format!("clear {} {}\n", point.agent, point.node)
            }
        };
        self.send(&line)
    }

    fn send(&mut self, line: &str) -> io::Result<()> {
        // Half a line may have gone, so nothing can follow. What has arrived can still be read.
        self.stream.write_all(line.as_bytes()).inspect_err(|_| {
            let _ = self.stream.shutdown(Shutdown::Write);
        })
    }

    fn keep_watch(&mut self) -> io::Result<()> {
        if self.commanded && self.page_seen.elapsed() >= PAGE_TIMEOUT {
            // Breakpoints go first, or one could pause the program again.
            while let Some(&point) = self.breakpoints.first() {
                self.command(Command::Clear(point))?;
            }
            self.command(Command::Resume)?;
            self.commanded = false;
        }
        if self.pinged.elapsed() >= PING_INTERVAL {
            self.pinged = Instant::now();
            self.send("ping\n")?;
        }
        Ok(())
    }
}

impl Drop for Program {
    /// Ends the thread that reads from it too.
    fn drop(&mut self) {
        let _ = self.stream.shutdown(Shutdown::Both);
    }
}

/// Starts to follow a program, keeping about `history_mib` of its ticks. When the connection ends,
/// `ended` is given the address and the reason.
pub fn connect(address: &str, history_mib: u16, ended: fn(&str, &str)) -> io::Result<Arc<Shared>> {
    let stream = dial(address)?;
    stream.set_nodelay(true)?;
    stream.set_write_timeout(Some(WRITE_TIMEOUT))?;
    let incoming = stream.try_clone()?;
    let now = Instant::now();
    let breakpoints = BTreeSet::new();
    let mut program =
        Program { stream, breakpoints, commanded: false, page_seen: now, pinged: now };
    program.send("bt-view 1\n")?;

    let session = Arc::new(Shared::new(Session {
        source: address.into(),
        live: true,
        reader: Reader::with_history_limit(usize::from(history_mib).saturating_mul(1 << 20)),
        program: Some(program),
        notice: None,
    }));
    let (receiving, watching) = (session.clone(), session.clone());
    thread::spawn(move || receive(incoming, &receiving, ended));
    thread::spawn(move || {
        while watching.lock().program.as_mut().is_some_and(|program| program.keep_watch().is_ok()) {
            thread::sleep(WATCH_INTERVAL);
        }
    });
    Ok(session)
}

fn dial(address: &str) -> io::Result<TcpStream> {
    let mut failure = io::Error::new(ErrorKind::NotFound, "the host has no address");
    for address in address.to_socket_addrs()? {
        match TcpStream::connect_timeout(&address, CONNECT_TIMEOUT) {
            Ok(stream) => return Ok(stream),
            Err(error) => failure = error,
        }
    }
    Err(failure)
}

fn receive(mut stream: TcpStream, session: &Shared, ended: fn(&str, &str)) {
    let mut buffer = vec![0; 256 << 10];
    loop {
        match stream.read(&mut buffer) {
            Ok(0) => break,
            Ok(length) if session.lock().reader.feed(&buffer[..length]).is_err() => break,
            Err(error) if error.kind() != ErrorKind::Interrupted => break,
            _ => {}
        }
    }
    let mut session = session.lock();
    let notice: String = match session.reader.finish() {
        Ok(()) | Err(Problem::CutShort { .. }) => {
            "The program has ended, or another viewer has taken over.".into()
        }
        Err(Problem::Empty) => "The program closed the connection and sent nothing.".into(),
        Err(problem) => format!("Disconnected from the program's stream: {problem}."),
    };
    session.program = None;
    ended(&session.source, &notice);
    session.notice = Some(notice);
}
