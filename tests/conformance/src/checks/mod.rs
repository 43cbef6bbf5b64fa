//! The checks made on each random tree. Only those in [`model`] and [`sleeping`] consult the interpreter.

pub mod model;
pub mod observer;
pub mod panics;
pub mod rules;
pub mod sleeping;
pub mod stacks;
mod timeline;

use std::iter;
use std::panic::{self, AssertUnwindSafe};

use bt_model::print::invocation;
use bt_model::random::{self, Case};
use bt_model::run::{Move, Outcome, describe};
use bt_runtime::{Node, Status};

use crate::agent::{Agent, Saveable, StackView, Watched};
use crate::ledger::{Entry, Ledger, World};
use crate::play::{AnyTree, assert_none_failed, outcome, play};
use crate::script::Call;

/// What the macro made of one random case.
pub struct Compiled {
    pub index: usize,
    pub make: fn() -> Box<dyn Agent>,
    pub make_wrapped: Option<fn() -> Box<AnyTree<Ledger>>>,
    pub make_saveable: Option<fn() -> Box<dyn Saveable>>,
}

/// `Err` describes the first thing that went wrong.
pub type Verdict = Result<(), String>;

pub fn assert_holds(seed: u64, trees: &[Compiled], check: fn(&Case, &Compiled) -> Verdict) {
    let failures = trees.iter().filter_map(|compiled| {
        let case = random::case(seed, compiled.index);
        let verdict = panic::catch_unwind(AssertUnwindSafe(|| check(&case, compiled)));
        let problem = verdict.unwrap_or_else(|_| Err("it panicked".into())).err()?;
        let name = format!("BT_SEED={seed} BT_FIRST={}", compiled.index);
        Some((name, invocation(&case.program) + &problem))
    });
    assert_none_failed(failures.collect());
}

fn ensure(holds: bool, problem: impl FnOnce() -> String) -> Verdict {
    if holds { Ok(()) } else { Err(problem()) }
}

/// All that came of one move.
struct Record {
    status: Option<Status>,
    entries: Vec<Entry>,
    held_values: usize,
    /// Filled in observed runs only.
    stacks: Vec<StackView>,
}

impl Record {
    fn of(tree: &mut AnyTree<Ledger>, world: &mut World, next: Move) -> Self {
        Self::taken(play(tree, world, next), world)
    }

    fn taken(status: Option<Status>, world: &World) -> Self {
        let (entries, held_values) = (world.journal.take(), world.journal.held_values());
        Record { status, entries, held_values, stacks: Vec::new() }
    }

    fn calls(&self) -> impl Iterator<Item = Call> {
        self.entries.iter().filter_map(|entry| match entry {
            Entry::Call(call) => Some(*call),
            _ => None,
        })
    }

    fn outcome(&self) -> Outcome {
        outcome(self.status, self.calls())
    }
}

fn run(mut tree: Box<AnyTree<Ledger>>, moves: &[Move]) -> Vec<Record> {
    let mut world = World::default();
    moves.iter().map(|&next| Record::of(&mut *tree, &mut world, next)).collect()
}

fn run_observed(compiled: &Compiled, moves: &[Move]) -> Vec<Record> {
    let (mut tree, mut world) = (Watched((compiled.make)()), World::default());
    let mut record = |next| {
        let record = Record::of(&mut tree, &mut world, next);
        Record { stacks: tree.0.snapshot(), ..record }
    };
    moves.iter().map(|&next| record(next)).collect()
}

fn outcomes(records: &[Record]) -> Vec<Outcome> {
    records.iter().map(Record::outcome).collect()
}

/// Checks the moves in order, and says on which one `check` failed.
fn each_move(
    moves: &[Move],
    records: &[Record],
    mut check: impl FnMut(Move, &Record) -> Verdict,
) -> Verdict {
    records.iter().enumerate().try_for_each(|(at, record)| {
        check(moves[at], record).map_err(|problem| {
            format!("  {}: {}\n  {problem}", describe(moves, at), record.outcome())
        })
    })
}

/// From the parent up to the root.
fn ancestors(node: Node) -> impl Iterator<Item = Node> {
    iter::successors(node.parent(), |node| node.parent())
}

/// Every node in depth-first order, found from the first that an observer heard of.
fn all_nodes(observed: &[Record]) -> Vec<Node> {
    let root = observed.iter().flat_map(|record| &record.entries).find_map(|entry| match entry {
        Entry::Start(node) => Some(*node),
        _ => None,
    });
    branch(root.expect("the root has started"))
}

/// A node and all that are beneath it, in depth-first order.
fn branch(root: Node) -> Vec<Node> {
    let (mut nodes, mut pending) = (Vec::new(), vec![root]);
    while let Some(node) = pending.pop() {
        nodes.push(node);
        pending.extend(node.children().collect::<Vec<_>>().into_iter().rev());
    }
    nodes
}
