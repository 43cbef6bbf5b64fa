//! Runs the binary, and talks to it as a page would.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

/// Only ends a test that would otherwise hang.
const PATIENCE: Duration = Duration::from_secs(60);

pub fn wait_for<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

pub struct Reply {
    pub status: u16,
    pub head: String,
    pub body: Vec<u8>,
}

impl Reply {
    /// Sends the text as it is, and gives all that comes back.
    pub fn to(request: &str, address: &str, patience: Duration) -> Self {
        let (mut stream, mut bytes) = (TcpStream::connect(address).unwrap(), Vec::new());
        stream.set_read_timeout(Some(patience)).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        stream.read_to_end(&mut bytes).unwrap();
        let body = bytes.split_off(bytes.windows(4).position(|w| w == b"\r\n\r\n").unwrap() + 4);
        let head = String::from_utf8(bytes).unwrap();
        Self { status: head[9..12].parse().unwrap(), head, body }
    }

    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap()
    }
}

pub struct Viewer {
    process: Child,
    /// As `HOST:PORT`.
    pub address: String,
}

impl Viewer {
    /// Gives what it wrote to standard error if it does not start.
    pub fn start(arguments: &[&str]) -> Result<Self, String> {
        let process = Command::new(env!("CARGO_BIN_EXE_cargo-bt"))
            .args(["bt", "view", "--no-open"])
            .args(arguments)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let (mut viewer, mut line) = (Self { process, address: String::new() }, String::new());
        BufReader::new(viewer.process.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        if line.is_empty() {
            viewer.process.stderr.as_mut().unwrap().read_to_string(&mut line).unwrap();
            assert!(matches!(viewer.process.wait().unwrap().code(), Some(1 | 2)), "{line}");
            return Err(line);
        }
        viewer.address = line.strip_prefix("http://").unwrap().strip_suffix("/\n").unwrap().into();
        Ok(viewer)
    }

    pub fn open(recording: &[u8]) -> Result<Self, String> {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("run.btr");
        std::fs::write(&path, recording).unwrap();
        Self::start(&[path.to_str().unwrap()])
    }

    /// The name and the first and last tick of each agent, in a recording that must be sound.
    #[track_caller]
    pub fn agents(&self) -> Value {
        let session = self.get("session");
        assert!(session["notice"].is_null(), "{session}");
        let agents = session["agents"].as_array().unwrap().iter();
        agents.map(|agent| json!([agent["name"], agent["first"], agent["last"]])).collect()
    }

    pub fn exchange(&self, request: &str) -> Reply {
        Reply::to(request, &self.address, PATIENCE)
    }

    /// Each of `headers` ends in CRLF.
    pub fn request(&self, method_and_path: &str, headers: &str, body: &str) -> Reply {
        self.exchange(&format!(
            "{method_and_path} HTTP/1.1\r\nHost: {}\r\nConnection: close\r\n\
             Content-Length: {}\r\n{headers}\r\n{body}",
            self.address,
            body.len()
        ))
    }

    pub fn get(&self, endpoint: &str) -> Value {
        let reply = self.request(&format!("GET /api/{endpoint}"), "", "");
        assert_eq!(reply.status, 200, "{endpoint}: {}", reply.json());
        reply.json()
    }

    pub fn frame(&self, agent: u64, tick: u64) -> Value {
        self.get(&format!("frame?agent={agent}&tick={tick}"))
    }

    pub fn post(&self, command: &Value) -> Reply {
        self.post_to("command", command)
    }

    pub fn post_to(&self, endpoint: &str, body: &Value) -> Reply {
        let headers = "Content-Type: application/json\r\n";
        self.request(&format!("POST /api/{endpoint}"), headers, &body.to_string())
    }

    /// In bytes, on a system that tells.
    pub fn peak_memory(&self) -> Option<usize> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.id())).ok()?;
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
        Some(line.split_whitespace().next()?.parse::<usize>().ok()? * 1024)
    }

    pub fn status_when(&self, what: &str, holds: impl Fn(&Value) -> bool) -> Value {
        wait_for(what, || Some(self.get("status")).filter(&holds))
    }

    pub fn session_when(&self, what: &str, holds: impl Fn(&Value) -> bool) -> Value {
        wait_for(what, || Some(self.get("session")).filter(&holds))
    }
}

impl Drop for Viewer {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
