use core::{fmt, ptr};
use std::collections::BTreeMap;
use std::vec::Vec;

use super::{Trial, all_nodes};
use crate::{Node, NodeState, Tree};

/// Which nodes have been reached, over any number of trials of any trees.
///
/// It counts nodes as they are written: one in a subtree is reached if it ran in any use of that
/// subtree, or with the subtree on trial alone. It displays as a count, and a line for each node
/// that was not reached.
///
/// ```
/// use bt_runtime::behavior_tree;
/// use bt_runtime::testing::{Coverage, Trial};
///
/// behavior_tree! {
///     tree Enter(open: &bool) { selector { condition(*open), wait_ticks(1) "knock" } }
///     tree Visit() { subtree Enter(&true) }
/// }
///
/// let mut coverage = Coverage::new();
/// let mut whole = Trial::new(Visit::new());
/// whole.tick(());
/// coverage.add(&whole);
/// assert!(coverage.to_string().starts_with("3 of 4 nodes reached"));
///
/// let mut part = Trial::new(Enter::new());
/// part.tick(&false);
/// coverage.add(&part);
/// coverage.assert_complete();
/// ```
#[derive(Clone, Debug, Default)]
pub struct Coverage {
    /// Keyed by the addresses of a tree's table and of a row in it, since names need not be unique.
    rows: BTreeMap<(usize, usize), Row>,
}

#[derive(Clone, Debug)]
struct Row {
    /// The first place at which the row was seen.
    node: Node,
    is_reached: bool,
}

impl Coverage {
    /// Knows of no trees yet.
    ///
    /// ```
    /// # use bt_runtime::testing::Coverage;
    /// assert_eq!(Coverage::new().to_string(), "0 of 0 nodes reached\n");
    /// ```
    pub const fn new() -> Self {
        Self { rows: BTreeMap::new() }
    }

    /// Counts the nodes of the trial's tree and subtrees, and marks those that have run so far.
    ///
    /// ```
    /// # use bt_runtime::{behavior_tree, testing::{Coverage, Trial}};
    /// behavior_tree! { tree Nap() { wait_ticks(1) } }
    ///
    /// let mut coverage = Coverage::new();
    /// coverage.add(&Trial::new(Nap::new()));
    /// assert!(coverage.to_string().starts_with("0 of 1 nodes reached"));
    /// ```
    pub fn add<T: Tree>(&mut self, trial: &Trial<T>) {
        for node in all_nodes(T::INFO) {
            self.row(node).is_reached |= trial.recorder.states[node.id()] != NodeState::Ready;
        }
        // A tree that started before its trial has running nodes with no history.
        for node in trial.running_nodes() {
            self.row(node).is_reached = true;
        }
    }

    /// The nodes that no trial reached, by file and line.
    ///
    /// ```
    /// # use bt_runtime::{behavior_tree, testing::{Coverage, Trial}};
    /// behavior_tree! { tree Night() { wait_ticks(2) "read", wait_ticks(9) "sleep" } }
    ///
    /// let (mut trial, mut coverage) = (Trial::new(Night::new()), Coverage::new());
    /// trial.tick(());
    /// coverage.add(&trial);
    /// assert_eq!(coverage.unreached()[0].label(), Some("sleep"));
    /// ```
    #[must_use = "to assert that there are none, use `assert_complete`"]
    pub fn unreached(&self) -> Vec<Node> {
        let unreached = self.rows.values().filter(|row| !row.is_reached);
        let mut nodes: Vec<_> = unreached.map(|row| row.node).collect();
        nodes.sort_by_key(|node| {
            (node.tree().file(), node.info().line(), node.info().column(), node.tree().name())
        });
        nodes
    }

    /// Asserts that there has been a trial, and that every node was reached. A failure lists the
    /// rest.
    ///
    /// ```should_panic
    /// # use bt_runtime::{behavior_tree, testing::{Coverage, Trial}};
    /// behavior_tree! { tree Night() { wait_ticks(2) "read", wait_ticks(9) "sleep" } }
    ///
    /// let (mut trial, mut coverage) = (Trial::new(Night::new()), Coverage::new());
    /// trial.tick(());
    /// coverage.add(&trial);
    /// coverage.assert_complete(); // it never slept
    /// ```
    #[track_caller]
    pub fn assert_complete(&self) {
        assert!(!self.rows.is_empty(), "no trial was added to this coverage");
        assert!(self.unreached().is_empty(), "{self}");
    }

    fn row(&mut self, node: Node) -> &mut Row {
        let key = (ptr::from_ref(node.tree()).addr(), ptr::from_ref(node.info()).addr());
        self.rows.entry(key).or_insert(Row { node, is_reached: false })
    }
}

impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (unreached, total) = (self.unreached(), self.rows.len());
        writeln!(f, "{} of {total} nodes reached", total - unreached.len())?;
        unreached.into_iter().try_for_each(|node| {
            let (tree, info) = (node.tree(), node.info());
            let (file, line, column) = (tree.file(), info.line(), info.column());
            writeln!(f, "{file}:{line}:{column}: not reached in {}: {node}", tree.name())
        })
    }
}
