//! Which events of a tick the log shows.

use std::collections::HashSet;
use std::mem::discriminant;

use super::Tree;
use super::tick::{Event, Tick};

/// Every node of a branch reports that it pauses, resumes or waits. Only its root gets a line.
pub fn of_tick<'a>(tick: &Tick<'a>, tree: &Tree) -> Vec<Event<'a>> {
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
    lines.reverse();
    lines
}
