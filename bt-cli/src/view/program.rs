//! Steering a running program.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::attendance::{Absence, Attendance};
use crate::recording::{Presence, Recording};

const PING_INTERVAL: Duration = Duration::from_secs(1);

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

/// A pause that was asked for and has not come. The program knows only its latest order, so the
/// steps that are asked for meanwhile wait here.
#[derive(Clone, Copy)]
struct Awaited {
    /// Whose steps they are.
    agent: Option<u64>,
    more_steps: u32,
    is_step: bool,
}

pub struct Program {
    stream: TcpStream,
    breakpoints: BTreeSet<Breakpoint>,
    awaited: Option<Awaited>,
    is_paused: bool,
    pauses_seen: u64,
    pub attendance: Attendance,
    pinged: Instant,
}

impl Program {
    /// Takes a connection on which the greeting has been sent.
    pub(super) fn new(stream: TcpStream) -> Self {
        let now = Instant::now();
        Self {
            stream,
            breakpoints: BTreeSet::new(),
            awaited: None,
            is_paused: false,
            pauses_seen: 0,
            attendance: Attendance::new(now),
            pinged: now,
        }
    }

    pub fn breakpoints(&self) -> impl Iterator<Item = Breakpoint> {
        self.breakpoints.iter().copied()
    }

    pub fn command(&mut self, command: Command) -> io::Result<()> {
        let line = match command {
            Command::Pause => {
                let pause = Awaited { agent: None, more_steps: 0, is_step: false };
                self.awaited = Some(pause).filter(|_| self.awaited.is_some() || !self.is_paused);
                "pause\n".into()
            }
            Command::Resume => {
                (self.awaited, self.is_paused) = (None, false);
                "resume\n".into()
            }
            Command::Step { agent } => match &mut self.awaited {
                Some(awaited) if awaited.agent.is_none_or(|whose| whose == agent) => {
                    awaited.agent = Some(agent);
                    awaited.more_steps = awaited.more_steps.saturating_add(1);
                    return Ok(());
                }
                _ => return self.step(agent, 0),
            },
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

    fn step(&mut self, agent: u64, more_steps: u32) -> io::Result<()> {
        self.awaited = Some(Awaited { agent: Some(agent), more_steps, is_step: true });
        self.is_paused = false;
        self.send(&format!("step {agent}\n"))
    }

    /// Acts on what has just arrived.
    pub(super) fn follow(&mut self, recording: &Recording) -> io::Result<()> {
        let may_tick = |id| {
            recording.agent(id).is_none_or(|agent| !matches!(agent.presence, Presence::Gone(_)))
        };
        self.breakpoints.retain(|point| may_tick(point.agent));
        let seen = std::mem::replace(&mut self.pauses_seen, recording.pause_count());
        let Some(pause) = recording.paused().filter(|_| seen != self.pauses_seen) else {
            return Ok(());
        };
        self.is_paused = true;
        match self.awaited.take() {
            // Another agent's breakpoint ends the steps.
            Some(Awaited { agent: Some(agent), more_steps: steps @ 1.., is_step })
                if may_tick(agent) && (pause.agent == agent || !is_step) =>
            {
                self.step(agent, steps - 1)
            }
            _ => Ok(()),
        }
    }

    fn send(&mut self, line: &str) -> io::Result<()> {
        // Half a line may have gone, so nothing can follow. What has arrived can still be read.
        self.stream.write_all(line.as_bytes()).inspect_err(|_| {
            let _ = self.stream.shutdown(Shutdown::Write);
        })
    }

    /// Lets the program go on if no page is there to, and then gives the reason.
    pub(super) fn keep_watch(&mut self, now: Instant) -> io::Result<Option<Absence>> {
        if now.duration_since(self.pinged) >= PING_INTERVAL {
            self.pinged = now;
            self.send("ping\n")?;
        }
        let is_held = self.is_paused || self.awaited.is_some() || !self.breakpoints.is_empty();
        let absence = self.attendance.absence(now).filter(|_| is_held);
        if absence.is_some() {
            // Breakpoints go first, or one could pause the program again.
            while let Some(&point) = self.breakpoints.first() {
                self.command(Command::Clear(point))?;
            }
            self.command(Command::Resume)?;
        }
        Ok(absence)
    }
}

impl Drop for Program {
    /// Ends the thread that reads from it too.
    fn drop(&mut self) {
        let _ = self.stream.shutdown(Shutdown::Both);
    }
}
