//! As much of HTTP/1.1 as the page needs, with a bound on everything that a client sends.

use std::borrow::Cow;
use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

const MAX_CONNECTIONS: usize = 128;
const MAX_HEADERS: usize = 100;
/// Roomy, because a browser sends the cookies of every other server on `localhost`.
const MAX_HEAD_BYTES: usize = 64 << 10;
const MAX_BODY_BYTES: usize = 4096;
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

pub struct Request {
    method: String,
    pub path: String,
    query: String,
    /// Names are in lower case.
    headers: Vec<(String, String)>,
    pub body: Vec<u8>,
    keep_alive: bool,
}

impl Request {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(known, _)| known == name).map(|(_, value)| value.as_str())
    }

    pub fn parameter(&self, name: &str) -> Option<&str> {
        self.query.split('&').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
    }

    pub fn require_method(&self, method: &str) -> Result<(), Refusal> {
        if self.method != method {
            return Err(refuse(405, format!("{} needs {method}", self.path)));
        }
        Ok(())
    }

    /// The request without its body, and its length so far; `None` if more must come.
    fn parse_head(bytes: &[u8]) -> Result<Option<(Self, usize)>, Refusal> {
        let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
        let mut head = httparse::Request::new(&mut headers);
        let length = match head.parse(&bytes[..bytes.len().min(MAX_HEAD_BYTES)]) {
            Ok(httparse::Status::Complete(length)) => length,
            Ok(httparse::Status::Partial) if bytes.len() < MAX_HEAD_BYTES => return Ok(None),
            Ok(httparse::Status::Partial) | Err(httparse::Error::TooManyHeaders) => {
                return Err(refuse(431, "the request's headers are too large"));
            }
            Err(error) => return Err(refuse(400, format!("that is not HTTP: {error}"))),
        };
        let target = head.path.unwrap_or_default();
        let (path, query) = target.split_once('?').unwrap_or((target, ""));
        let owned = |header: &httparse::Header| {
            (header.name.to_ascii_lowercase(), String::from_utf8_lossy(header.value).into())
        };
        let mut request = Self {
            method: head.method.unwrap_or_default().into(),
            path: path.into(),
            query: query.into(),
            headers: head.headers.iter().map(owned).collect(),
            body: Vec::new(),
            keep_alive: false,
        };
        let closes = request.header("connection").is_some_and(|v| v.eq_ignore_ascii_case("close"));
        request.keep_alive = head.version == Some(1) && !closes;
        for name in ["host", "origin", "content-length"] {
            if request.headers.iter().filter(|(known, _)| known == name).count() > 1 {
                return Err(refuse(400, format!("the header `{name}` is given twice")));
            }
        }
        Ok(Some((request, length)))
    }

    /// Takes a whole request, if there is one, from the front of `received`.
    fn take(received: &mut Vec<u8>) -> Result<Option<Self>, Refusal> {
        let Some((mut request, head)) = Self::parse_head(received)? else { return Ok(None) };
        if request.header("transfer-encoding").is_some() {
            return Err(refuse(411, "a body needs a Content-Length"));
        }
        let end = match request.header("content-length").map_or(Ok(0), str::parse) {
            Ok(length @ 0..=MAX_BODY_BYTES) => head + length,
            Ok(_) => return Err(refuse(413, format!("a body is {MAX_BODY_BYTES} bytes at most"))),
            Err(_) => return Err(refuse(400, "the Content-Length is not a number")),
        };
        if received.len() < end {
            return Ok(None);
        }
        request.body = received.drain(..end).skip(head).collect();
        Ok(Some(request))
    }
}

pub struct Response {
    pub media_type: &'static str,
    pub body: Cow<'static, [u8]>,
}

pub struct Refusal {
    status: u16,
    cause: String,
}

pub fn refuse(status: u16, cause: impl Into<String>) -> Refusal {
    Refusal { status, cause: cause.into() }
}

/// Answers requests for ever, with a thread for each connection.
pub fn serve<F>(listener: &TcpListener, answer: F) -> !
where
    F: Fn(&Request) -> Result<Response, Refusal> + Send + Sync + 'static,
{
    let answer = Arc::new(answer);
    loop {
        // Each connection holds a clone. Further ones wait in the listener's queue.
        let has_room = Arc::strong_count(&answer) <= MAX_CONNECTIONS;
        if let Some(Ok((stream, _))) = has_room.then(|| listener.accept()) {
            let answer = answer.clone();
            // A failure concerns only this client, which sees its connection close.
            let _ = thread::Builder::new().spawn(move || converse(stream, &*answer));
        } else {
            thread::sleep(Duration::from_millis(20));
        }
    }
}

fn converse(
    mut stream: TcpStream,
    answer: &impl Fn(&Request) -> Result<Response, Refusal>,
) -> io::Result<()> {
    stream.set_nodelay(true)?;
    stream.set_write_timeout(Some(TIMEOUT))?;
    let mut received = Vec::new();
    loop {
        let deadline = Instant::now() + TIMEOUT;
        let (reply, keep_alive) = loop {
            match Request::take(&mut received) {
                // No body is expected after a HEAD, so nothing may follow ours.
                Ok(Some(request)) => {
                    break (answer(&request), request.keep_alive && request.method != "HEAD");
                }
                Ok(None) => receive(&mut stream, &mut received, deadline)?,
                Err(refusal) => break (Err(refusal), false),
            }
        };
        send(&mut stream, reply, keep_alive)?;
        if !keep_alive {
            return close(stream);
        }
    }
}

fn receive(stream: &mut TcpStream, received: &mut Vec<u8>, deadline: Instant) -> io::Result<()> {
    // A timeout of zero is an error, as it should be here.
    stream.set_read_timeout(Some(deadline.saturating_duration_since(Instant::now())))?;
    let mut buffer = [0; 4096];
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
