//! What a client asks.

use std::borrow::Cow;

use super::http::{Refusal, refuse};

const MAX_HEADERS: usize = 100;
/// Roomy, because a browser sends the cookies of every other server on `localhost`.
const MAX_HEAD_BYTES: usize = 64 << 10;

pub struct Request {
    method: String,
    pub path: String,
    query: String,
    /// Names are in lower case.
    headers: Vec<(String, String)>,
    pub body: Vec<u8>,
    pub(super) keep_alive: bool,
}

impl Request {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(known, _)| known == name).map(|(_, value)| value.as_str())
    }

    pub fn parameter(&self, name: &str) -> Option<Cow<'_, str>> {
        let mut pairs = form_urlencoded::parse(self.query.as_bytes());
        pairs.find_map(|(known, value)| (known == name).then_some(value))
    }

    pub fn require_method(&self, method: &str) -> Result<(), Refusal> {
        if self.method != method {
            return Err(refuse(405, format!("{} needs {method}", self.path)));
        }
        Ok(())
    }

    /// The body of a POST of JSON, which is a type that another site's form cannot send.
    pub fn posted_json(&self) -> Result<&[u8], Refusal> {
        self.require_method("POST")?;
        let media_type = self.header("content-type").and_then(|value| value.split(';').next());
        if !media_type.is_some_and(|name| name.trim().eq_ignore_ascii_case("application/json")) {
            return Err(refuse(415, format!("{} needs Content-Type: application/json", self.path)));
        }
        Ok(&self.body)
    }

    /// The request without its body, and its length so far; `None` if more must come.
    pub(super) fn parse_head(bytes: &[u8]) -> Result<Option<(Self, usize)>, Refusal> {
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
        // No body is expected after a HEAD, so nothing may follow ours.
        request.keep_alive = head.version == Some(1) && !closes && request.method != "HEAD";
        for name in ["host", "origin", "content-length"] {
            if request.headers.iter().filter(|(known, _)| known == name).count() > 1 {
                return Err(refuse(400, format!("the header `{name}` is given twice")));
            }
        }
        Ok(Some((request, length)))
    }

    pub(super) fn body_length(&self, limit: usize) -> Result<usize, Refusal> {
        if self.header("transfer-encoding").is_some() {
            return Err(refuse(411, "a body needs a Content-Length"));
        }
        match self.header("content-length").map_or(Ok(0), str::parse) {
            Ok(length) if length <= limit => Ok(length),
            Ok(_) => Err(refuse(413, format!("a body is {limit} bytes at most"))),
            Err(_) => Err(refuse(400, "the Content-Length is not a number")),
        }
    }
}
