//! The JSON that the page asks for.

use std::time::Instant;

use serde::Serialize;

use super::agents;
use super::program::Command;
use super::query::{Query, agent};
use super::session::Session;
use super::status::{status, summarize};
use crate::recording::{Agent, Direction, Frame, LineFilter, Presence, Recording};
use crate::server::Request;
use crate::server::http::{Refusal, Response, json, refuse};

pub const MAX_BODY_BYTES: usize = 4096;
const DEFAULT_ROWS: u64 = 200;
const MAX_ROWS: u64 = 10_000;

/// A frame, placed on the shared timeline.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PlacedFrame<'a> {
    moment: u64,
    has_blind_spot: bool,
    #[serde(flatten)]
    frame: Frame<'a>,
}

pub fn answer(
    endpoint: &str,
    request: &Request,
    session: &mut Session,
) -> Result<Response, Refusal> {
    let query = Query(request);
    if let Some(program) = &mut session.program {
        program.attendance.note_request(Instant::now());
    }
    if is_outdated(&query, session.reader.recording())? {
        // No error, since a page that has not yet noticed has done nothing wrong.
        return json(&());
    }
    match endpoint {
        "command" => command(request, session)?,
        "leave" => {
            request.posted_json()?;
            session.program.iter_mut().for_each(|it| it.attendance.note_leaving(Instant::now()));
        }
        "join" => {
            request.posted_json()?;
            session.is_waiting = session.live && session.program.is_none();
        }
        _ => {
            request.require_method("GET")?;
            return read(endpoint, &query, session);
        }
    }
    json(&serde_json::json!({}))
}

/// Whether a request that names its run asks about another, or about an agent whose ticks were dropped.
fn is_outdated(query: &Query, recording: &Recording) -> Result<bool, Refusal> {
    let Some(run) = query.number("run")? else { return Ok(false) };
    let is_dropped = |id| recording.agent(id).and_then(Agent::range).is_none();
    Ok(run != recording.serial() || query.number("agent")?.is_some_and(is_dropped))
}

fn read(endpoint: &str, query: &Query, session: &Session) -> Result<Response, Refusal> {
    let recording = session.reader.recording();
    let asked_agent = || agent(recording, query.required("agent")?);
    let no_ticks = || refuse(404, "that agent has no ticks");
    let span = || recording.span().ok_or_else(no_ticks);
    let limit = || Ok(query.number("limit")?.unwrap_or(DEFAULT_ROWS).min(MAX_ROWS) as usize);
    let is_back = query.says("dir", "back");
    let direction = if is_back { Direction::Back } else { Direction::Forward };
    match endpoint {
        "session" => json(&summarize(session)),
        "status" => json(&status(session, query.number("agent")?)),
        "agents" => {
            json(&agents::search(recording, &query.search(), query.number("moment")?, limit()?))
        }
        "tree" => {
            let id = query.required("id")?;
            json(recording.tree(id).ok_or_else(|| refuse(404, format!("there is no tree {id}")))?)
        }
        "frame" => {
            json(&asked_agent()?.frame(query.required("tick")?, direction).ok_or_else(no_ticks)?)
        }
        "placed-frame" => {
            json(&placed_frame(asked_agent()?, query, direction)?.ok_or_else(no_ticks)?)
        }
        "log" => {
            let (agent, until) = (asked_agent()?, query.number("until")?.unwrap_or(u64::MAX));
            let filter = LineFilter {
                sort: query.choice("only")?,
                under: query.node(agent)?,
                text: query.search(),
                keeps_problems: query.says("keep", "problems"),
            };
            json(&agent.log(until, limit()?, &filter))
        }
        "timeline" => {
            let buckets = query.buckets()?;
            json(&asked_agent()?.timeline(buckets).ok_or_else(no_ticks)?)
        }
        "activity" => {
            json(&asked_agent()?.shared_timeline(span()?, query.buckets()?).ok_or_else(no_ticks)?)
        }
        "lane" => {
            let agent = asked_agent()?;
            json(
                &agent
                    .lane(query.subject(agent)?, span()?, query.buckets()?)
                    .ok_or_else(no_ticks)?,
            )
        }
        "find" => {
            let agent = asked_agent()?;
            let to = query.number("to")?.unwrap_or(if is_back { 0 } else { u64::MAX });
            let way = [query.required("from")?, to];
            let found = agent.find(query.subject(agent)?, query.choice("what")?, way, is_back);
            json(&serde_json::json!({ "found": found }))
        }
        "heat" if query.says("of", "all") => json(&recording.shared_heat(asked_agent()?)),
        "heat" => json(&asked_agent()?.heat()),
        _ => Err(refuse(404, format!("there is nothing at {}", query.0.path))),
    }
}

/// At a tick, or as the agent was at a moment. Before its first tick, that is given.
fn placed_frame<'a>(
    agent: &'a Agent,
    query: &Query,
    direction: Direction,
) -> Result<Option<PlacedFrame<'a>>, Refusal> {
    let frame = match query.number("moment")? {
        Some(moment) => agent.frame(agent.tick_at(moment).unwrap_or(0), Direction::Back),
        None => agent.frame(query.required("tick")?, direction),
    };
    Ok(frame.map(|frame| PlacedFrame {
        moment: agent.moment_of(frame.tick),
        has_blind_spot: frame.has_blind_spot,
        frame,
    }))
}

fn command(request: &Request, session: &mut Session) -> Result<(), Refusal> {
    let command = serde_json::from_slice(request.posted_json()?)
        .map_err(|error| refuse(400, format!("that is not a command: {error}")))?;
    let Some(program) = &mut session.program else {
        return Err(refuse(409, "commands need a running program, and none is connected"));
    };
    let recording = session.reader.recording();
    match command {
        Command::Pause | Command::Resume => {}
        Command::Step { agent: id } => require_future(recording, id)?,
        Command::Break(point) | Command::Clear(point) => {
            if point.node >= agent(recording, point.agent)?.tree.node_count() {
                let cause = format!("agent {} has no node {}", point.agent, point.node);
                return Err(refuse(404, cause));
            }
            if matches!(command, Command::Break(_)) {
                require_future(recording, point.agent)?;
            }
        }
    }
    // It told of how the program last went on, which this outdates.
    session.notice = None;
    program
        .command(command)
        .map_err(|error| refuse(502, format!("cannot reach the program: {error}")))
}

fn require_future(recording: &Recording, id: u64) -> Result<(), Refusal> {
    match agent(recording, id)?.presence {
        Presence::Gone(_) => Err(refuse(409, format!("agent {id} is gone, and will tick no more"))),
        _ => Ok(()),
    }
}
