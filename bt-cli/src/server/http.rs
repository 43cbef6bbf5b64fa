//! As much of HTTP/1.1 as the page needs, with a bound on everything that a client sends.

use std::borrow::Cow;
use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use serde::Serialize;

use super::Request;

const MAX_CONNECTIONS: usize = 128;
/// For a whole request to arrive, and for each write.
const TIMEOUT: Duration = Duration::from_secs(30);
const LINGER: Duration = Duration::from_secs(1);

const FIXED_HEADERS: &str = "Cache-Control: no-store\r\n\
    Content-Security-Policy: default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self' data:; font-src 'self'; connect-src 'self'; base-uri 'none'; \
    form-action 'none'; frame-ancestors 'none'\r\n\
    Cross-Origin-Resource-Policy: same-origin\r\n\
    Referrer-Policy: same-origin\r\n\
    X-Content-Type-Options: nosniff\r\n";

pub trait Site: Send + Sync + 'static {
    /// Judges a request by its head, before its body is read. Gives the most bytes that may follow.
    fn admit(&self, head: &Request) -> Result<usize, Refusal>;

    fn answer(&self, request: &Request) -> Result<Response, Refusal>;
}

pub struct Response {
    pub media_type: &'static str,
    pub body: Cow<'static, [u8]>,
}

pub fn json(value: &impl Serialize) -> Result<Response, Refusal> {
    let body = serde_json::to_vec(value).map_err(|error| refuse(500, error.to_string()))?;
    Ok(Response { media_type: "application/json", body: body.into() })
}

pub struct Refusal {
    status: u16,
    cause: String,
}

pub fn refuse(status: u16, cause: impl Into<String>) -> Refusal {
    Refusal { status, cause: cause.into() }
}

/// Answers requests for ever, with a thread for each connection.
pub fn serve(listener: &TcpListener, site: impl Site) -> ! {
    let site = Arc::new(site);
    loop {
        // Each connection holds a clone. Further ones wait in the listener's queue.
        let has_room = Arc::strong_count(&site) <= MAX_CONNECTIONS;
        if let Some(Ok((stream, _))) = has_room.then(|| listener.accept()) {
            let site = site.clone();
            // A failure concerns only this client, which sees its connection close.
            let _ = thread::Builder::new().spawn(move || converse(stream, &*site));
        } else {
            thread::sleep(Duration::from_millis(20));
        }
    }
}

fn converse(mut stream: TcpStream, site: &impl Site) -> io::Result<()> {
    stream.set_nodelay(true)?;
    stream.set_write_timeout(Some(TIMEOUT))?;
    let mut received = Vec::new();
    loop {
        let (reply, keep_alive) = match next_request(&mut stream, &mut received, site)? {
            Ok(request) => (site.answer(&request), request.keep_alive),
            Err(refusal) => (Err(refusal), false),
        };
        send(&mut stream, reply, keep_alive)?;
        if !keep_alive {
            return close(stream);
        }
    }
}

/// Takes a whole request from the front of `received`, reading as much as that needs.
fn next_request(
    stream: &mut TcpStream,
    received: &mut Vec<u8>,
    site: &impl Site,
) -> io::Result<Result<Request, Refusal>> {
    let deadline = Instant::now() + TIMEOUT;
    let (mut request, head) = loop {
        match Request::parse_head(received) {
            Ok(Some(parsed)) => break parsed,
            Ok(None) => receive(stream, received, deadline)?,
            Err(refusal) => return Ok(Err(refusal)),
        }
    };
    let end = match site.admit(&request).and_then(|limit| request.body_length(limit)) {
        Ok(length) => head + length,
        Err(refusal) => return Ok(Err(refusal)),
    };
    while received.len() < end {
        receive(stream, received, deadline)?;
    }
    request.body = received[head..end].to_vec();
    received.drain(..end);
    Ok(Ok(request))
}

fn receive(stream: &mut TcpStream, received: &mut Vec<u8>, deadline: Instant) -> io::Result<()> {
    // A timeout of zero is an error, as it should be here.
    stream.set_read_timeout(Some(deadline.saturating_duration_since(Instant::now())))?;
    let mut buffer = [0; 64 << 10];
    match stream.read(&mut buffer) {
        Ok(0) => return Err(io::ErrorKind::UnexpectedEof.into()),
        Ok(length) => received.extend_from_slice(&buffer[..length]),
        Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
        Err(error) => return Err(error),
    }
    Ok(())
}

fn send(
    stream: &mut TcpStream,
    reply: Result<Response, Refusal>,
    keep_alive: bool,
) -> io::Result<()> {
    let (status, reason, Response { media_type, body }) = match reply {
        Ok(response) => (200, "OK", response),
        Err(Refusal { status, cause }) => {
            let body = serde_json::json!({ "error": cause }).to_string().into_bytes().into();
            (status, "Refused", Response { media_type: "application/json", body })
        }
    };
    let connection = if keep_alive { "keep-alive" } else { "close" };
    let head = format!(
        "HTTP/1.1 {status} {reason}\r\nContent-Type: {media_type}\r\nContent-Length: {}\r\n\
         Connection: {connection}\r\n{FIXED_HEADERS}\r\n",
        body.len()
    );
    stream.write_all(head.as_bytes())?;
    stream.write_all(&body)
}

/// Reads on for a moment: closing with bytes unread resets the connection and loses the reply.
fn close(mut stream: TcpStream) -> io::Result<()> {
    stream.shutdown(Shutdown::Write)?;
    let deadline = Instant::now() + LINGER;
    while receive(&mut stream, &mut Vec::new(), deadline).is_ok() {}
    Ok(())
}
