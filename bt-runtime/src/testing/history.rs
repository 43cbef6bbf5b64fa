use std::vec;
use std::vec::Vec;

use crate::{Node, NodeState, Observer, Status};

/// One start, result or halt in [`Trial::history`](super::Trial::history).
///
/// ```
/// use bt_runtime::testing::Trial;
/// use bt_runtime::{NodeState, behavior_tree};
///
/// behavior_tree! {
///     tree Mow(dry: &bool) { guard(*dry) "weather" { wait_ticks(9) "mow" } }
/// }
///
/// let mut trial = Trial::new(Mow::new());
/// trial.tick(&true);
/// trial.tick(&false);
/// let halt = trial.history().iter().find(|record| record.state == NodeState::Halted).unwrap();
/// assert_eq!((halt.tick, halt.node.label()), (2, Some("mow")));
/// assert_eq!(halt.cause.unwrap().label(), Some("weather"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Transition {
    /// The tick in which it happened, from 1. A halt of the whole tree counts with the tick before.
    pub tick: u32,
    /// The node to which it happened.
    pub node: Node,
    /// `Running` for a start, or else `Success`, `Failure` or `Halted`.
    pub state: NodeState,
    /// The ancestor that halted the node, if one did.
    pub cause: Option<Node>,
}

/// The observer behind a trial.
pub(super) struct Recorder {
    pub ticks: u32,
    pub history: Vec<Transition>,
    /// The latest state of each node, by id.
    pub states: Vec<NodeState>,
}

impl Recorder {
    pub fn new(nodes: usize) -> Self {
        Self { ticks: 0, history: Vec::new(), states: vec![NodeState::Ready; nodes] }
    }

    fn record(&mut self, node: Node, state: NodeState, cause: Option<Node>) {
        self.states[node.id()] = state;
        self.history.push(Transition { tick: self.ticks, node, state, cause });
    }
}

impl Observer for Recorder {
    fn on_start(&mut self, node: Node) {
        self.record(node, NodeState::Running, None);
    }

    fn on_result(&mut self, node: Node, status: Status) {
        self.record(node, status.into(), None);
    }

    fn on_halt(&mut self, node: Node, cause: Option<Node>) {
        self.record(node, NodeState::Halted, cause);
    }
}
