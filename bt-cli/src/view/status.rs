//! The state of a session, as a page is told it.

use serde::Serialize;

use super::agents::{self, Listed};
use super::program::{Breakpoint, Program};
use super::session::Session;
use crate::recording::Pause;

#[derive(Serialize)]
struct Connection<'a> {
    source: &'a str,
    live: bool,
    connected: bool,
    notice: Option<&'a str>,
    paused: Option<Pause>,
    breakpoints: Vec<Breakpoint>,
}

/// With every agent.
#[derive(Serialize)]
pub struct Summary<'a> {
    #[serde(flatten)]
    connection: Connection<'a>,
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

/// What the page polls, which stays small however many agents there are.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Status<'a> {
    #[serde(flatten)]
    connection: Connection<'a>,
    run: u64,
    waiting: bool,
    span: Option<[u64; 2]>,
    /// The one that was asked for, or another if it has no ticks.
    agent: Option<Listed<'a>>,
    paused_agent: Option<Listed<'a>>,
}

fn connection(session: &Session) -> Connection<'_> {
    let connected = session.program.is_some();
    Connection {
        source: &session.source,
        live: session.live,
        connected,
        notice: session.notice.as_deref(),
        paused: session
            .reader
            .recording()
            .paused()
            .filter(|_| connected && !session.reader.is_rejoining()),
        breakpoints: session.program.iter().flat_map(Program::breakpoints).collect(),
    }
}

pub fn summarize(session: &Session) -> Summary<'_> {
    let agents = session.reader.recording().agents().filter_map(|(id, agent)| {
        let (first, last) = agent.range()?;
        Some(AgentSummary { id, name: &agent.name, tree: agent.tree_number, first, last })
    });
    Summary { connection: connection(session), agents: agents.collect() }
}

pub fn status(session: &Session, agent: Option<u64>) -> Status<'_> {
    let (recording, connection) = (session.reader.recording(), connection(session));
    let listed = |id| Listed::new(id, recording.agent(id)?);
    Status {
        run: recording.serial(),
        waiting: session.is_waiting,
        span: recording.span(),
        agent: agent.and_then(listed).or_else(|| agents::first(recording, session.live)),
        paused_agent: connection.paused.and_then(|pause| listed(pause.agent)),
        connection,
    }
}
