//! Runs the binary on a temporary folder, and talks to it as the page would.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::viewer::Reply;

/// Only ends a test that would otherwise hang. Some of them wait for several builds.
const PATIENCE: Duration = Duration::from_secs(600);

pub const TREES: &str = "\
use bt_runtime::behavior_tree;

behavior_tree! {
    /// Walks about. It never rests.
    pub tree Walk(steps: &mut u32) {
        // Left foot first.
        action(*steps += 1), // ünë
        action(*steps += 2),
    }

    pub tree   Rest( steps: &mut u32 ) { condition(*steps>9) }
}
";

pub struct Folder(TempDir);

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        Self(crate::support::folder(files))
    }

    /// A package that uses the runtime. `name` keeps it apart from others in the shared `target`.
    pub fn package(name: &str, files: &[(&str, &str)]) -> Self {
        let (folder, root) = (Self::with(files), Path::new(env!("CARGO_MANIFEST_DIR")).join(".."));
        let manifest = format!(
            "[workspace]\n[package]\nname = {name:?}\nedition = \"2024\"\n[dependencies]\n\
             bt-runtime = {{ path = {:?}, features = [\"std\"] }}\n",
            root.join("bt-runtime")
        );
        folder.write("Cargo.toml", manifest);
        std::fs::copy(root.join("Cargo.lock"), folder.path("Cargo.lock")).unwrap();
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), text).unwrap();
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cargo-bt"));
        command.args(["bt", "edit", "--no-open"]).args(arguments).current_dir(self.0.path());
        command.env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("edit"));
        command.env("CARGO_NET_OFFLINE", "true");
        // The editor keeps unsaved edits there.
        command.env(if cfg!(windows) { "APPDATA" } else { "XDG_DATA_HOME" }, self.path(".data"));
        command
    }

    pub fn edit(&self, arguments: &[&str]) -> Editor {
        Editor::start(&mut self.command(arguments))
    }
}

pub struct Editor {
    pub process: Child,
    pub address: String,
    pub token: String,
}

impl Editor {
    pub fn start(command: &mut Command) -> Self {
        let (mut process, mut url) =
            (command.stdout(Stdio::piped()).spawn().unwrap(), String::new());
        BufReader::new(process.stdout.as_mut().unwrap()).read_line(&mut url).unwrap();
        let (address, token) = url["http://".len()..].trim_end().split_once("/edit.html#").unwrap();
        Self { process, address: address.into(), token: token.into() }
    }

    pub fn exchange(&self, request: &str) -> Reply {
        Reply::to(request, &self.address, PATIENCE)
    }

    pub fn request(&self, method: &str, endpoint: &str, body: &str) -> Reply {
        self.exchange(&format!(
            "{method} /api/{endpoint} HTTP/1.0\r\nHost: localhost\r\nX-Bt-Token: {}\r\n\
             Content-Type: application/json\r\nContent-Length: {}\r\n\r\n{body}",
            self.token,
            body.len()
        ))
    }

    pub fn get(&self, endpoint: &str) -> Value {
        accepted(&self.request("GET", endpoint, ""))
    }

    pub fn post(&self, endpoint: &str, body: &Value) -> Reply {
        self.request("POST", &format!("edit/{endpoint}"), &body.to_string())
    }

    pub fn fetch(&self, id: &Value) -> Reply {
        let id: String = form_urlencoded::byte_serialize(text(id).as_bytes()).collect();
        self.request("GET", &format!("edit/tree?id={id}"), "")
    }

    /// The first tree with this name. It has all that a check or a save needs.
    pub fn tree(&self, name: &str) -> Value {
        let project = self.get("edit/project");
        let listed = list(&project["trees"]).iter().find(|tree| tree["name"] == name).unwrap();
        accepted(&self.fetch(&listed["id"]))
    }

    /// With other arguments in one of its top nodes.
    pub fn edited(&self, name: &str, node: usize, arguments: &str) -> Value {
        let mut tree = self.tree(name);
        tree["draft"]["body"]["items"][node]["arguments"] = arguments.into();
        tree
    }

    pub fn check(&self, change: &Value) -> Value {
        accepted(&self.post("check", change))
    }

    pub fn save(&self, change: &Value) -> Value {
        let mut answer = accepted(&self.post("save", change));
        assert!(answer["saved"].is_object(), "{answer}");
        answer["saved"].take()
    }

    /// The `part` of the status, once it is as wanted.
    pub fn when(&self, part: &str, holds: impl Fn(&Value) -> bool) -> Value {
        let start = Instant::now();
        loop {
            let mut status = self.get("edit/status");
            if holds(&status[part]) {
                return status[part].take();
            }
            assert!(start.elapsed() < PATIENCE, "gave up waiting: {status}");
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    pub fn checked(&self) -> Value {
        self.when("check", |check| check["state"] != "running")
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        if let Ok(None) = self.process.try_wait() {
            #[cfg(unix)]
            {
                use rustix::process::{Pid, Signal, kill_process};
                let _ = kill_process(Pid::from_child(&self.process), Signal::TERM);
            }
            #[cfg(not(unix))]
            let _ = self.process.kill();
            let _ = self.process.wait();
        }
    }
}

#[track_caller]
pub fn accepted(reply: &Reply) -> Value {
    assert_eq!(reply.status, 200, "{}", reply.json());
    reply.json()
}

#[track_caller]
pub fn assert_refused(reply: &Reply, status: u16, cause: &str) {
    assert_eq!(reply.status, status, "{}", reply.json());
    assert!(text(&reply.json()["error"]).contains(cause), "{}", reply.json());
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

/// The value of `key` in each item.
pub fn column(items: &Value, key: &str) -> Value {
    list(items).iter().map(|item| item[key].clone()).collect()
}

pub fn new_tree(file: &str, name: &str) -> Value {
    let body = json!({"items": [{"kind": "wait_ticks", "arguments": "1"}]});
    json!({"file": file, "draft": {"name": name, "body": body}})
}
