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
    Value { field: u32, text: &'a str },
    Running { node: u32 },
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
            (1, _) => Self::Start { node: node()? },
            (2, _) => Self::Success { node: node()? },
            (3, _) => Self::Failure { node: node()? },
            (4, _) => Self::Halt { node: node()?, cause: cursor.link(nodes)? },
            (5, _) => Self::Log { node: node()?, text: cursor.cut_text()? },
            (6, _) => Self::Error { node: node()?, text: cursor.cut_text()? },
            (7, _) => Self::Value {
                field: index(subject, tree.field_count(), "field")?,
                text: cursor.cut_text()?,
            },
            _ => return damaged(format!("{head} is no kind of event")),
        }))
    }

    /// Whether the log shows it.
    pub(super) fn is_line(&self) -> bool {
        matches!(self, Self::Log { .. } | Self::Error { .. } | Self::Conflict { .. })
    }
}

/// How many events of each sort some ticks hold.
#[derive(Clone, Copy, Default)]
pub struct Counts {
    /// Starts and results.
    pub changes: u64,
    pub halts: u64,
    pub logs: u64,
    /// Errors and conflicts.
    pub errors: u64,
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
            Event::Value { .. } | Event::Running { .. } => {}
        }
    }

    pub fn plus(self, other: Self) -> Self {
        Self {
            changes: self.changes + other.changes,
            halts: self.halts + other.halts,
            logs: self.logs + other.logs,
            errors: self.errors + other.errors,
        }
    }

    pub fn lines(&self) -> u64 {
        self.logs + self.errors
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
        let events = cursor.clone();
        let (mut counts, mut in_preamble) = (Counts::default(), complete);
        let mut has_panic = false;
        while let Some(event) = Event::read(cursor, tree)? {
            match event {
                Event::Running { .. } if in_preamble => {}
                Event::Running { .. } => return damaged("a running event is out of place"),
                _ => in_preamble = false,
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
        Ok(Self { number, complete, outcome, counts, bytes: cursor.since(&start), events })
    }

    pub fn events<'t>(&self, tree: &'t Tree) -> impl Iterator<Item = Event<'a>> + use<'a, 't> {
        let mut cursor = self.events.clone();
        std::iter::from_fn(move || Event::read(&mut cursor, tree).ok()?)
    }
}
