//! The connection to a running program.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{TcpStream, ToSocketAddrs};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use super::attendance::{Absence, GRACE};
use super::program::{Breakpoint, Command, Program};
use super::session::{Session, Shared};
use crate::recording::{Problem, Reader};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
const WRITE_TIMEOUT: Duration = Duration::from_secs(2);
const WATCH_INTERVAL: Duration = Duration::from_millis(100);
const RETRY_INTERVAL: Duration = Duration::from_millis(250);

/// Follows a program until the connection ends, keeping about `history_mib` of its ticks.
pub fn connect(address: &str, history_mib: u16) -> io::Result<Arc<Shared>> {
    let session = new_session(address, history_mib);
    let (incoming, receiving) = (attach(greet(address)?, &session)?, session.clone());
    thread::spawn(move || receive(incoming, &receiving, Vec::new()));
    Ok(session)
}

/// Follows whatever program serves at an address, now or later. It fails only if the address is none.
pub fn follow(address: &str, history_mib: u16) -> io::Result<Arc<Shared>> {
    address.to_socket_addrs()?;
    let session = new_session(address, history_mib);
    let mut incoming = greet(address).and_then(|stream| attach(stream, &session)).ok();
    if incoming.is_none() {
        eprintln!("waiting for a program at {address}");
        session.lock().is_waiting = true;
    }
    let (address, following) = (address.to_owned(), session.clone());
    thread::spawn(move || {
        let mut breakpoints = Vec::new();
        loop {
            if let Some(stream) = incoming {
                breakpoints = receive(stream, &following, breakpoints);
                eprintln!(
                    "warning: {address}: {}",
                    following.lock().notice.as_deref().unwrap_or("")
                );
                let is_waiting = may_return(&address, &following);
                following.lock().is_waiting = is_waiting;
            }
            thread::sleep(RETRY_INTERVAL);
            let is_waiting = following.lock().is_waiting;
            incoming = is_waiting.then(|| rejoin(&address, &following).ok()).flatten();
        }
    });
    Ok(session)
}

fn new_session(address: &str, history_mib: u16) -> Arc<Shared> {
    let reader = Reader::with_history_limit(usize::from(history_mib).saturating_mul(1 << 20));
    Arc::new(Shared::new(Session::new(address.into(), true, reader)))
}

/// Whether to connect again unasked. That would take the program from a viewer that has it now.
fn may_return(address: &str, session: &Shared) -> bool {
    let is_version_1 = {
        let reader = &session.lock().reader;
        let is_sound =
            matches!(reader.finish(), Ok(()) | Err(Problem::Empty | Problem::CutShort { .. }));
        if !is_sound || reader.recording().is_replaced() {
            return false;
        }
        reader.has_header() && reader.recording().run().is_none()
    };
    // A program of format version 1 does not say why it closes, but one that has ended frees its port.
    !is_version_1 || {
        thread::sleep(RETRY_INTERVAL);
        dial(address).is_err()
    }
}

fn rejoin(address: &str, session: &Arc<Shared>) -> io::Result<TcpStream> {
    let stream = greet(address)?;
    // A tunnel takes a connection even when no program is behind it.
    stream.set_read_timeout(Some(CONNECT_TIMEOUT))?;
    if stream.peek(&mut [0])? == 0 {
        return Err(ErrorKind::UnexpectedEof.into());
    }
    stream.set_read_timeout(None)?;
    session.lock().reader.rejoin();
    attach(stream, session)
}

fn greet(address: &str) -> io::Result<TcpStream> {
    let mut stream = dial(address)?;
    stream.set_nodelay(true)?;
    stream.set_write_timeout(Some(WRITE_TIMEOUT))?;
    stream.write_all(b"bt-view 1\n")?;
    Ok(stream)
}

fn dial(address: &str) -> io::Result<TcpStream> {
    let mut failure = io::Error::new(ErrorKind::NotFound, "the host has no address");
    for address in address.to_socket_addrs()? {
        match TcpStream::connect_timeout(&address, CONNECT_TIMEOUT) {
            // Dialling a free port on one's own machine can, rarely, connect a socket to itself.
            Ok(stream) if stream.local_addr()? == address => {
                failure = ErrorKind::ConnectionRefused.into()
            }
            Ok(stream) => return Ok(stream),
            Err(error) => failure = error,
        }
    }
    Err(failure)
}

/// Makes the connection the session's, and gives it back to be read.
fn attach(stream: TcpStream, shared: &Arc<Shared>) -> io::Result<TcpStream> {
    let (incoming, watching) = (stream.try_clone()?, shared.clone());
    let mut session = shared.lock();
    session.program = Some(Program::new(stream));
    (session.notice, session.is_waiting) = (None, false);
    session.connections += 1;
    let connection = session.connections;
    thread::spawn(move || {
        while keep_watch(&mut watching.lock(), connection, Instant::now()).is_some() {
            thread::sleep(WATCH_INTERVAL);
        }
    });
    Ok(incoming)
}

/// `None` once that connection has ended.
fn keep_watch(session: &mut Session, connection: u64, now: Instant) -> Option<()> {
    let program = session.program.as_mut().filter(|_| session.connections == connection)?;
    let cause = match program.keep_watch(now).ok()? {
        Some(Absence::Left) => "The page was closed".into(),
        Some(Absence::Silent) => {
            format!("The page was silent for {} minutes", GRACE.as_secs() / 60)
        }
        None => return Some(()),
    };
    session.notice =
        Some(format!("{cause}, so its breakpoints were cleared and the program went on."));
    Some(())
}

/// Reads until the connection ends, and gives its breakpoints. `former` are the last connection's.
fn receive(mut stream: TcpStream, shared: &Shared, former: Vec<Breakpoint>) -> Vec<Breakpoint> {
    let mut buffer = vec![0; 256 << 10];
    loop {
        match stream.read(&mut buffer) {
            Ok(0) => break,
            Ok(length) if take_in(&mut shared.lock(), &buffer[..length], &former).is_err() => break,
            Err(error) if error.kind() != ErrorKind::Interrupted => break,
            _ => {}
        }
    }
    let mut session = shared.lock();
    session.notice = Some(match session.reader.finish() {
        _ if session.reader.recording().is_replaced() => "Another viewer has taken over.".into(),
        Ok(()) | Err(Problem::CutShort { .. }) => {
            "The program has ended, or the connection was lost.".into()
        }
        Err(Problem::Empty) => "The program closed the connection and sent nothing.".into(),
        Err(problem) => format!("Disconnected from the program's stream: {problem}."),
    });
    session.program.take().iter().flat_map(Program::breakpoints).collect()
}

fn take_in(session: &mut Session, bytes: &[u8], former: &[Breakpoint]) -> Result<(), Problem> {
    let Session { reader, program, notice, .. } = session;
    let (was_rejoining, serial) = (reader.is_rejoining(), reader.recording().serial());
    reader.feed(bytes)?;
    let Some(program) = program.as_mut().filter(|_| !reader.is_rejoining()) else { return Ok(()) };
    // A write that fails closes the connection, which the next read finds.
    if was_rejoining && reader.recording().serial() == serial {
        *notice = Some("The connection was lost and is back. The program ran on meanwhile.".into());
        _ = former.iter().try_for_each(|&point| program.command(Command::Break(point)));
    }
    _ = program.follow(reader.recording());
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::net::TcpListener;

    use super::*;

    #[test]
    fn a_page_that_is_silent_for_too_long_releases_the_program_with_a_notice() {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let stream = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        let mut session = Session::new("mock".into(), true, Reader::default());
        let mut program = Program::new(stream);
        program.command(Command::Break(Breakpoint { agent: 1, node: 2 })).unwrap();
        session.program = Some(program);
        keep_watch(&mut session, 0, Instant::now() + GRACE).unwrap();
        assert!(session.notice.take().unwrap().contains("silent for 10 minutes"));
        drop(session);
        let sent = io::read_to_string(listener.accept().unwrap().0).unwrap();
        assert_eq!(sent, "break 1 2\nping\nclear 1 2\nresume\n");
    }
}
