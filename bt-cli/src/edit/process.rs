//! A process that is stopped together with all that it has started.

use std::io::{self, BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// How long it may take to end by itself once it is asked to.
const GRACE: Duration = Duration::from_secs(1);
/// A longer line is given in pieces.
const MAX_LINE_BYTES: u64 = 8 << 20;

const PROMPT_ADVICE: &str = "The command was ended because it tried to use the terminal, as a prompt \
    for a password does. Make it ask nothing: for ssh, put a key in ssh-agent and connect once by hand.";

/// Dropping it stops the processes, and waits for that.
pub struct Group {
    leader: Child,
    readers: [JoinHandle<()>; 2],
    has_prompted: bool,
}

pub struct Exit {
    pub success: bool,
    pub description: String,
    /// What the user can do about it.
    pub advice: Option<&'static str>,
}

#[derive(Clone, Copy)]
pub enum Stream {
    Out,
    Error,
}

impl Group {
    /// `on_line` is called on other threads.
    pub fn spawn(
        command: &mut Command,
        on_line: impl Fn(Stream, &str) + Send + Sync + 'static,
    ) -> io::Result<Self> {
        system::lead(command);
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (mut leader, on_line) = (command.spawn()?, Arc::new(on_line));
        let read = |stream, pipe: Box<dyn Read + Send>| {
            let (on_line, mut pipe) = (on_line.clone(), BufReader::new(pipe));
            thread::spawn(move || {
                let mut line = Vec::new();
                while let Ok(1..) = pipe.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line)
                {
                    on_line(stream, &String::from_utf8_lossy(&line));
                    line.clear();
                }
            })
        };
        let readers = [
            read(Stream::Out, Box::new(leader.stdout.take().expect("it is piped"))),
            read(Stream::Error, Box::new(leader.stderr.take().expect("it is piped"))),
        ];
        Ok(Self { leader, readers, has_prompted: false })
    }

    /// How it ended, once all its output is read, so that what it left running counts as it.
    pub fn exit(&mut self) -> Option<Exit> {
        self.has_prompted |= system::end_if_prompting(&self.leader);
        let is_read = self.readers.iter().all(JoinHandle::is_finished);
        let exit = is_read.then(|| system::exit(&mut self.leader))??;
        Some(if self.has_prompted {
            Exit { advice: Some(PROMPT_ADVICE), ..Exit::failure("it asked for input".into()) }
        } else {
            exit
        })
    }

    fn wait_briefly(&mut self) {
        let start = Instant::now();
        while self.exit().is_none() && start.elapsed() < GRACE {
            thread::sleep(Duration::from_millis(2));
        }
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        for stop in system::WAYS_TO_STOP {
            stop(&mut self.leader);
            self.wait_briefly();
        }
        let _ = self.leader.try_wait();
    }
}

impl Exit {
    fn with_code(code: i32) -> Self {
        Self { success: code == 0, ..Self::failure(format!("exit code {code}")) }
    }

    fn failure(description: String) -> Self {
        Self { success: false, description, advice: None }
    }
}

pub use system::shell;

#[cfg(unix)]
mod system {
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command};

    use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};

    use super::Exit;

    pub const WAYS_TO_STOP: [fn(&mut Child); 2] = [
        |leader| _ = kill_process_group(Pid::from_child(leader), Signal::TERM),
        |leader| _ = kill_process_group(Pid::from_child(leader), Signal::KILL),
    ];

    pub fn shell(line: &str) -> Command {
        let mut command = Command::new("sh");
        command.args(["-c", line]);
        command
    }

    pub fn lead(command: &mut Command) {
        command.process_group(0);
    }

    /// The terminal belongs to the editor's group, so another that uses it is stopped for good.
    pub fn end_if_prompting(leader: &Child) -> bool {
        let options = WaitIdOptions::STOPPED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        let status = waitid(WaitId::Pid(Pid::from_child(leader)), options).ok().flatten();
        let signal = status.and_then(|it| it.stopping_signal()).and_then(Signal::from_named_raw);
        let is_prompting = matches!(signal, Some(Signal::TTIN | Signal::TTOU));
        if is_prompting {
            let _ = kill_process_group(Pid::from_child(leader), Signal::KILL);
        }
        is_prompting
    }

    /// Leaves the leader unreaped, so that no other group can get its number before it is stopped.
    pub fn exit(leader: &mut Child) -> Option<Exit> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        let status = waitid(WaitId::Pid(Pid::from_child(leader)), options).ok()??;
        Some(match status.terminating_signal() {
            Some(signal) => Exit::failure(format!("signal {signal}")),
            None => Exit::with_code(status.exit_status()?),
        })
    }
}

#[cfg(windows)]
mod system {
    use std::os::windows::process::CommandExt;
    use std::process::{Child, Command};

    use super::Exit;

    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

    pub const WAYS_TO_STOP: [fn(&mut Child); 1] = [|leader| {
        let id = leader.id().to_string();
        let _ = Command::new("taskkill").args(["/T", "/F", "/PID", &id]).output();
    }];

    pub fn shell(line: &str) -> Command {
        let mut command = Command::new("cmd");
        command.args(["/S", "/C"]).raw_arg(format!("\"{line}\""));
        command
    }

    /// Ctrl-C must not end the shell first, since its children are found through it.
    pub fn lead(command: &mut Command) {
        command.creation_flags(CREATE_NEW_PROCESS_GROUP);
    }

    /// Any process may use the console.
    pub fn end_if_prompting(_leader: &Child) -> bool {
        false
    }

    pub fn exit(leader: &mut Child) -> Option<Exit> {
        leader.try_wait().ok()??.code().map(Exit::with_code)
    }
}
