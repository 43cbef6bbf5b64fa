//! Agents as the page lists them.

use serde::Serialize;

use crate::recording::{Agent, Presence, Recording};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Listed<'a> {
    id: u64,
    name: &'a str,
    /// The same for all agents that share a tree.
    tree: u64,
    tree_name: &'a str,
    first: u64,
    last: u64,
    /// The moments of those ticks.
    span: [u64; 2],
    /// The moment after which it was gone.
    gone: Option<u64>,
    unheard: bool,
}

impl<'a> Listed<'a> {
    /// `None` if it has no ticks.
    pub fn new(id: u64, agent: &'a Agent) -> Option<Self> {
        let (first, last) = agent.range()?;
        Some(Self {
            id,
            name: &agent.name,
            tree: agent.first_tree_number,
            tree_name: &agent.tree.name,
            first,
            last,
            span: [first, last].map(|tick| agent.moment_of(tick)),
            gone: if let Presence::Gone(moment) = agent.presence { Some(moment) } else { None },
            unheard: agent.presence == Presence::Unheard,
        })
    }

    /// With no moment, whether it lives now.
    fn lives_at(&self, moment: Option<u64>) -> bool {
        let is_born = moment.is_none_or(|moment| self.span[0] <= moment);
        is_born && self.gone.is_none_or(|gone| moment.is_some_and(|moment| moment <= gone))
    }
}

pub fn all(recording: &Recording) -> impl Iterator<Item = Listed<'_>> {
    recording.agents().filter_map(|(id, agent)| Listed::new(id, agent))
}

/// The first that lives now, or else the first.
pub fn first(recording: &Recording, is_live: bool) -> Option<Listed<'_>> {
    all(recording).find(|it| !is_live || it.lives_at(None)).or_else(|| all(recording).next())
}

#[derive(Serialize)]
pub struct Matches<'a> {
    count: usize,
    agents: Vec<Listed<'a>>,
}

/// Those with each word of `text` in their name or their tree's. An agent of just that name comes
/// first, and then those that live at the moment.
pub fn search<'a>(
    recording: &'a Recording,
    text: &str,
    moment: Option<u64>,
    limit: usize,
) -> Matches<'a> {
    let is_match = |it: &Listed| {
        let names = format!("{} {}", it.name, it.tree_name).to_lowercase();
        text.split_whitespace().all(|word| names.contains(word))
    };
    let mut agents: Vec<_> = all(recording).filter(|it| text.is_empty() || is_match(it)).collect();
    let count = agents.len();
    agents.sort_by_key(|it| (!it.name.eq_ignore_ascii_case(text), !it.lives_at(moment)));
    agents.truncate(limit);
    Matches { count, agents }
}
