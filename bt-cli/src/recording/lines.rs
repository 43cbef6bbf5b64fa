//! The log: which events it shows, and the search for the last of them.

use std::collections::HashSet;
use std::mem::discriminant;

use serde::{Deserialize, Serialize};

use super::tick::{Counts, Event, Tick};
use super::{Agent, Tree};

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Sort {
    /// Errors, panics and conflicts.
    Problems,
    Logs,
    /// Pauses, resumptions and waits.
    Holds,
}

#[derive(Default)]
pub struct LineFilter {
    pub sort: Option<Sort>,
    /// Only the lines of this node and those beneath it.
    pub under: Option<u32>,
    /// In lower case. It is looked for in a line's text, and in its node's label and source.
    pub text: String,
    /// Once the limit is reached, go on for as many problems again.
    pub keeps_problems: bool,
}

#[derive(Serialize)]
pub struct Log<'a> {
    lines: Vec<Line<'a>>,
    /// All so far, whether or not they are among the lines.
    problems: u64,
}

#[derive(Serialize)]
struct Line<'a> {
    tick: u64,
    #[serde(flatten)]
    event: Event<'a>,
}

impl Agent {
    /// The last `limit` lines at or before the tick `until`.
    pub fn log(&self, until: u64, limit: usize, filter: &LineFilter) -> Log<'_> {
        let adds_problems =
            filter.keeps_problems && filter.sort.is_none_or(|sort| sort == Sort::Problems);
        let most = if adds_problems { 2 * limit } else { limit };
        let sort_after =
            |found: usize| if found < limit { filter.sort } else { Some(Sort::Problems) };
        let (mut lines, mut counts_after) = (Vec::new(), self.counts);
        for page in self.pages.range(..self.pages_through(until)).rev() {
            let sort = sort_after(lines.len());
            let left = count(sort, &std::mem::replace(&mut counts_after, page.before));
            if lines.len() >= most || left == 0 {
                break;
            }
            if left == count(sort, &page.before) {
                continue;
            }
            let ticks: Vec<_> =
                page.ticks(&self.tree).take_while(|it| it.number <= until).collect();
            for tick in ticks.iter().rev().filter(|tick| count(sort, &tick.counts) > 0) {
                for event in backwards(tick, &self.tree) {
                    if filter.admits(&event, sort_after(lines.len()), &self.tree) {
                        lines.push(Line { tick: tick.number, event });
                    }
                }
            }
        }
        lines.truncate(most);
        lines.reverse();
        Log { lines, problems: self.counts_through(Some(until)).errors }
    }
}

/// At least as many as there are lines of that sort, or of any.
fn count(sort: Option<Sort>, counts: &Counts) -> u64 {
    match sort {
        Some(Sort::Problems) => counts.errors,
        Some(Sort::Logs) => counts.logs,
        Some(Sort::Holds) => counts.holds,
        None => counts.errors + counts.logs + counts.holds,
    }
}

impl LineFilter {
    fn admits(&self, event: &Event, wanted: Option<Sort>, tree: &Tree) -> bool {
        let (sort, node, text) = match *event {
            Event::Error { node, text } | Event::Conflict { node, text, .. } => {
                (Sort::Problems, node, text)
            }
            Event::Log { node, text } => (Sort::Logs, node, text),
            Event::Pause { node } | Event::Resume { node } | Event::Wait { node, .. } => {
                (Sort::Holds, node, "")
            }
            _ => return false,
        };
        let mut path = std::iter::successors(Some(node), |&id| tree.parent(id));
        let holds_text = |text: &str| text.to_lowercase().contains(&self.text);
        wanted.is_none_or(|wanted| wanted == sort)
            && self.under.is_none_or(|top| path.any(|id| id == top))
            && (self.text.is_empty() || holds_text(text) || tree.words(node).any(holds_text))
    }
}

/// A tick's lines, last first. Every node of a branch reports that it pauses, resumes or waits, and
/// only its root gets a line.
fn backwards<'a>(tick: &Tick<'a>, tree: &Tree) -> Vec<Event<'a>> {
    let events: Vec<_> = tick.events(tree).collect();
    let mut lines = Vec::new();
    // Children are reported just before their parents, so going backwards meets a root first.
    for alike in events.chunk_by(|a, b| discriminant(a) == discriminant(b)).rev() {
        let mut later = HashSet::new();
        lines.extend(alike.iter().rev().filter(|event| match **event {
            Event::Log { .. } | Event::Error { .. } | Event::Conflict { .. } => true,
            Event::Wait { node, cause } => tree.parent(node) == cause,
            Event::Pause { node } | Event::Resume { node } => {
                later.insert(node);
                tree.parent(node).is_none_or(|parent| !later.contains(&parent))
            }
            _ => false,
        }));
    }
    lines
}
