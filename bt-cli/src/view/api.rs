//! The JSON that the page asks for.

use serde::Serialize;

use super::live::{Breakpoint, Command, Program};
use super::session::Session;
use crate::recording::{Agent, Direction, Pause, Recording};
use crate::server::Request;
use crate::server::http::{Refusal, Response, json, refuse};

pub const MAX_BODY_BYTES: usize = 4096;
const DEFAULT_LINES: u64 = 200;
const MAX_LINES: u64 = 10_000;
const MAX_BUCKETS: u64 = 2000;

#[derive(Serialize)]
struct Summary<'a> {
    source: &'a str,
    live: bool,
    connected: bool,
    notice: Option<&'a str>,
    paused: Option<Pause>,
    breakpoints: Vec<Breakpoint>,
    agents: Vec<AgentSummary<'a>>,
}

#[derive(Serialize)]
struct AgentSummary<'a> {
    id: u64,
    name: &'a str,
    tree: u64,
    first: u64,
    last: u64,
}

pub fn answer(
    endpoint: &str,
    request: &Request,
    session: &mut Session,
) -> Result<Response, Refusal> {
    if let Some(program) = &mut session.program {
        program.note_page();
    }
    if endpoint == "command" {
        return command(request, session);
    }
    request.require_method("GET")?;
    let recording = session.reader.recording();
    let asked_agent = || agent(recording, required(request, "agent")?);
    let no_ticks = || refuse(404, "that agent has no ticks");
    match endpoint {
        "session" => json(&summarize(session)),
        "tree" => {
            let id = required(request, "id")?;
            json(recording.tree(id).ok_or_else(|| refuse(404, format!("there is no tree {id}")))?)
        }
        "frame" => {
            let back = request.parameter("dir").is_some_and(|it| it == "back");
            let direction = if back { Direction::Back } else { Direction::Forward };
            json(
                &asked_agent()?
                    .frame(required(request, "tick")?, direction)
                    .ok_or_else(no_ticks)?,
            )
        }
        "log" => {
            let until = number(request, "until")?.unwrap_or(u64::MAX);
            let limit = number(request, "limit")?.unwrap_or(DEFAULT_LINES).min(MAX_LINES);
            json(&asked_agent()?.log(until, limit as usize))
        }
        "timeline" => match required(request, "buckets")? {
            buckets @ 1..=MAX_BUCKETS => {
                json(&asked_agent()?.timeline(buckets).ok_or_else(no_ticks)?)
            }
            _ => Err(refuse(400, format!("`buckets` must be from 1 to {MAX_BUCKETS}"))),
        },
        _ => Err(refuse(404, format!("there is nothing at {}", request.path))),
    }
}

fn summarize(session: &Session) -> Summary<'_> {
    let (recording, connected) = (session.reader.recording(), session.program.is_some());
    let agents = recording.agents().filter_map(|(id, agent)| {
        let (first, last) = agent.range()?;
        Some(AgentSummary { id, name: &agent.name, tree: agent.tree_number, first, last })
    });
    Summary {
        source: &session.source,
        live: session.live,
        connected,
        notice: session.notice.as_deref(),
        paused: recording.paused().filter(|_| connected),
        breakpoints: session.program.iter().flat_map(Program::breakpoints).collect(),
        agents: agents.collect(),
    }
}

fn command(request: &Request, session: &mut Session) -> Result<Response, Refusal> {
    let command = serde_json::from_slice(request.posted_json()?)
        .map_err(|error| refuse(400, format!("that is not a command: {error}")))?;
    let Some(program) = &mut session.program else {
        return Err(refuse(409, "commands need a running program, and none is connected"));
    };
    let recording = session.reader.recording();
    match command {
        Command::Pause | Command::Resume => {}
        Command::Step { agent: id } => _ = agent(recording, id)?,
        Command::Break(point) | Command::Clear(point) => {
            if point.node >= agent(recording, point.agent)?.tree.node_count() {
                let cause = format!("agent {} has no node {}", point.agent, point.node);
                return Err(refuse(404, cause));
            }
        }
    }
    program
        .command(command)
        .map_err(|error| refuse(502, format!("cannot reach the program: {error}")))?;
    json(&serde_json::json!({}))
}

fn agent(recording: &Recording, id: u64) -> Result<&Agent, Refusal> {
    recording.agent(id).ok_or_else(|| refuse(404, format!("there is no agent {id}")))
}

fn required(request: &Request, name: &str) -> Result<u64, Refusal> {
    number(request, name)?.ok_or_else(|| refuse(400, format!("`{name}` is missing")))
}

fn number(request: &Request, name: &str) -> Result<Option<u64>, Refusal> {
    let Some(text) = request.parameter(name) else { return Ok(None) };
    let parsed = match name {
        // Ticks are clamped, so a step back from tick 0 is no error.
        "tick" => text.parse::<i128>().map(|tick| tick.clamp(0, u64::MAX.into()) as u64),
        _ => text.parse(),
    };
    parsed.map(Some).map_err(|_| refuse(400, format!("`{name}` must be a whole number: {text}")))
}
