//! One tick and its events, read in place.

use serde::Serialize;

use super::Tree;
use super::cursor::{Cursor, Parsed, damaged, index};

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Success,
    Failure,
    Running,
    Halted,
    /// Stored as a failure, in a tick that has an error with the text [`PANICKED`].
    Panicked,
}

const PANICKED: &str = "<panicked>";

#[derive(Clone, Copy, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Event<'a> {
    Start { node: u32 },
    Success { node: u32 },
    Failure { node: u32 },
    Halt { node: u32, cause: Option<u32> },
    Log { node: u32, text: &'a str },
    Error { node: u32, text: &'a str },
    Conflict { node: u32, holder: u32, text: &'a str },
    // A text that was cut has a digest of the whole value.
    Value { field: u32, text: &'a str, digest: Option<u32> },
    Running { node: u32 },
    // As `Running`, and the nodes beneath `floor` on the way to this one are paused.
    Paused { node: u32, floor: Option<u32> },
    Pause { node: u32 },
    Resume { node: u32 },
    // A halt has gone over the node, and waits for an outro.
    Wait { node: u32, cause: Option<u32> },
}

impl<'a> Event<'a> {
    /// `None` after a tick's last event.
    fn read(cursor: &mut Cursor<'a>, tree: &Tree) -> Parsed<Option<Self>> {
        let head = cursor.number()?;
        let (kind, subject, nodes) = (head % 8, head / 8, tree.node_count());
        let node = || index(subject, nodes, "node");
        Ok(Some(match (kind, subject) {
            (0, 0) => return Ok(None),
            (0, 1) => Self::Running { node: cursor.node(nodes)? },
            (0, 2) => Self::Conflict {
                node: cursor.node(nodes)?,
                holder: cursor.node(nodes)?,
                text: cursor.text()?,
            },
            (0, 3) => Self::Paused { node: cursor.node(nodes)?, floor: cursor.link(nodes)? },
            (0, 4) => Self::Pause { node: cursor.node(nodes)? },
            (0, 5) => Self::Resume { node: cursor.node(nodes)? },
            (0, 6) => Self::Wait { node: cursor.node(nodes)?, cause: cursor.link(nodes)? },
            (1, _) => Self::Start { node: node()? },
            (2, _) => Self::Success { node: node()? },
            (3, _) => Self::Failure { node: node()? },
            (4, _) => Self::Halt { node: node()?, cause: cursor.link(nodes)? },
            (5, _) => Self::Log { node: node()?, text: cursor.cut_text()? },
            (6, _) => Self::Error { node: node()?, text: cursor.cut_text()? },
            (7, _) => Self::Value {
                field: index(subject, tree.field_count(), "field")?,
                text: cursor.cut_text()?,
                digest: read_digest(cursor)?,
            },
            _ => return damaged(format!("{head} is no kind of event")),
        }))
    }

    /// The top of the stack, if this is one of the events that begin a complete tick.
    pub(super) fn top(&self) -> Option<u32> {
        match *self {
            Self::Running { node } | Self::Paused { node, .. } => Some(node),
            _ => None,
        }
    }
}

fn read_digest(cursor: &mut Cursor) -> Parsed<Option<u32>> {
    const HEAD: u8 = 7 * 8;
    if cursor.clone().byte()? != HEAD {
        return Ok(None);
    }
    cursor.array().map(|[_, digest @ ..]: [u8; 5]| Some(u32::from_le_bytes(digest)))
}

/// How many events of each sort some ticks hold.
#[derive(Clone, Copy, Default)]
pub struct Counts {
    /// Starts, results, pauses and resumptions.
    pub changes: u64,
    pub halts: u64,
    pub logs: u64,
    /// Errors and conflicts.
    pub errors: u64,
    /// Pauses, resumptions and waits.
    pub holds: u64,
}

impl Counts {
    fn count(&mut self, event: &Event) {
        match event {
            Event::Start { .. } | Event::Success { .. } | Event::Failure { .. } => {
                self.changes += 1;
            }
            Event::Halt { .. } => self.halts += 1,
            Event::Log { .. } => self.logs += 1,
            Event::Error { .. } | Event::Conflict { .. } => self.errors += 1,
            Event::Pause { .. } | Event::Resume { .. } => {
                self.changes += 1;
                self.holds += 1;
            }
            Event::Wait { .. } => self.holds += 1,
            Event::Value { .. } | Event::Running { .. } | Event::Paused { .. } => {}
        }
    }

    pub fn plus(self, other: Self) -> Self {
        Self {
            changes: self.changes + other.changes,
            halts: self.halts + other.halts,
            logs: self.logs + other.logs,
            errors: self.errors + other.errors,
            holds: self.holds + other.holds,
        }
    }
}

/// A tick whose ids have all been checked against its tree.
pub struct Tick<'a> {
    pub number: u64,
    /// It does not depend on the ticks before it.
    pub complete: bool,
    pub outcome: Outcome,
    pub counts: Counts,
    /// From its number to its outcome.
    pub bytes: &'a [u8],
    /// How many of those come before the events.
    head_len: usize,
    events: Cursor<'a>,
}

impl<'a> Tick<'a> {
    pub fn read(cursor: &mut Cursor<'a>, tree: &Tree) -> Parsed<Self> {
        let start = cursor.clone();
        let number = cursor.number()?;
        let complete = match cursor.number()? {
            flags @ (0 | 1) => flags == 1,
            flags => return damaged(format!("a tick has the unknown flags {flags}")),
        };
        let (head_len, events) = (cursor.since(&start).len(), cursor.clone());
        let (mut counts, mut in_preamble) = (Counts::default(), complete);
        let mut has_panic = false;
        while let Some(event) = Event::read(cursor, tree)? {
            match event.top() {
                Some(_) if in_preamble => {}
                Some(_) => return damaged("a running event is out of place"),
                None => in_preamble = false,
            }
            counts.count(&event);
            has_panic |= matches!(event, Event::Error { text: PANICKED, .. });
        }
        let outcome = match cursor.byte()? {
            0 => Outcome::Success,
            1 if has_panic => Outcome::Panicked,
            1 => Outcome::Failure,
            2 => Outcome::Running,
            3 => Outcome::Halted,
            other => return damaged(format!("{other} is no outcome of a tick")),
        };
        Ok(Self {
            number,
            complete,
            outcome,
            counts,
            bytes: cursor.since(&start),
            head_len,
            events,
        })
    }

    pub fn events<'t>(&self, tree: &'t Tree) -> impl Iterator<Item = Event<'a>> + use<'a, 't> {
        let mut cursor = self.events.clone();
        std::iter::from_fn(move || Event::read(&mut cursor, tree).ok()?)
    }

    /// Its bytes without the events at these places, which are in order.
    pub(super) fn without(&self, places: &[usize], tree: &Tree) -> Vec<u8> {
        let mut cursor = self.events.clone();
        let offset = |cursor: &Cursor| self.events.rest().len() - cursor.rest().len();
        let (head, events) = self.bytes.split_at(self.head_len);
        let (mut kept, mut copied) = (head.to_vec(), 0);
        for place in 0..=places.last().copied().unwrap_or(0) {
            let start = offset(&cursor);
            if Event::read(&mut cursor, tree).is_ok() && places.binary_search(&place).is_ok() {
                kept.extend(&events[copied..start]);
                copied = offset(&cursor);
            }
        }
        kept.extend(&events[copied..]);
        kept
    }
}
