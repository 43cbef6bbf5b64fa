//! How often each node of a tree starts and fails, and how long it runs.

use serde::Serialize;

use super::state::{Mark, State};
use super::{Agent, Tree};

/// Each list is by node id.
#[derive(Clone, Serialize)]
pub struct Heat {
    pub(super) agents: u64,
    ticks: u64,
    starts: Vec<u64>,
    failures: Vec<u64>,
    /// The ticks at whose end it was running. A run takes away the time of its start and adds that
    /// of its end, so this is right only once every agent is [settled](Self::settle).
    running: Vec<u64>,
}

impl Heat {
    pub(super) fn new(tree: &Tree) -> Self {
        let zeros = || vec![0; tree.node_count() as usize];
        Self { agents: 0, ticks: 0, starts: zeros(), failures: zeros(), running: zeros() }
    }

    pub(super) fn count_tick(&mut self) {
        self.ticks += 1;
    }

    pub(super) fn count_start(&mut self, node: u32) {
        self.starts[node as usize] += 1;
    }

    pub(super) fn count_failure(&mut self, node: u32) {
        self.failures[node as usize] += 1;
    }

    /// `time` is the number of the agent's ticks before this one.
    pub(super) fn count_change(&mut self, node: usize, [old, new]: [Mark; 2], time: u64) {
        let total = &mut self.running[node];
        if old == Mark::Running {
            *total = total.wrapping_add(time);
        }
        if new == Mark::Running {
            *total = total.wrapping_sub(time);
        }
    }

    /// Ends the runs of an agent that will be counted no further.
    pub(super) fn settle(&mut self, state: &State) {
        for (node, &mark) in state.marks.iter().enumerate() {
            self.count_change(node, [mark, Mark::Ready], state.time);
        }
    }
}

impl Agent {
    /// Over the ticks that are kept.
    pub fn heat(&self) -> Heat {
        let mut heat = Heat { agents: 1, ..Heat::new(&self.tree) };
        let Some((mut state, ticks)) = self.replay(0..self.pages.len()) else { return heat };
        for (node, &mark) in state.marks.iter().enumerate() {
            heat.count_change(node, [Mark::Ready, mark], state.time);
        }
        ticks.for_each(|tick| _ = state.apply(&tick, &self.tree, Some(&mut heat)));
        heat.settle(&state);
        heat
    }
}
