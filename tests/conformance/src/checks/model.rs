//! Comparisons with the reference interpreter.

use std::collections::BTreeMap;

use bt_model::interpreter::{Interpreter, Stack};
use bt_model::random::Case;
use bt_model::run::compare;
use bt_runtime::Node;

use super::{Compiled, Verdict, all_nodes, each_move, ensure, outcomes, run, run_observed};
use crate::agent::StackView;
use crate::ledger::Entry;
use crate::script::Deed;

pub fn same_calls(case: &Case, compiled: &Compiled) -> Verdict {
    let expected = Interpreter::new(&case.program).play_all(&case.moves);
    compare(&case.moves, &expected, &outcomes(&run((compiled.make)(), &case.moves)))
}

/// The same nodes run, and store as many `ref` values, after each move.
pub fn same_state(case: &Case, compiled: &Compiled) -> Verdict {
    let mut interpreter = Interpreter::new(&case.program);
    let records = run_observed(compiled, &case.moves);
    let positions = Positions::of(&all_nodes(&records));
    same("the number of nodes", interpreter.node_count(), positions.0.len())?;
    each_move(&case.moves, &records, |next, record| {
        interpreter.play(next);
        let frames = record.stacks.iter().flat_map(|stack| &stack.frames);
        let mut running: Vec<usize> = frames.map(|&node| positions.get(node)).collect();
        running.sort_unstable();
        same("the running nodes", interpreter.running(), running)?;
        same("the number of `ref` values", interpreter.ref_values(), record.held_values)
    })
}

/// The running nodes are divided into the same stacks, and the same of those are paused.
pub fn same_stacks(case: &Case, compiled: &Compiled) -> Verdict {
    let mut interpreter = Interpreter::new(&case.program);
    let records = run_observed(compiled, &case.moves);
    let positions = Positions::of(&all_nodes(&records));
    let stack = |view: &StackView| Stack {
        frames: view.frames.iter().map(|&node| positions.get(node)).collect(),
        is_paused: view.is_paused,
    };
    each_move(&case.moves, &records, |next, record| {
        interpreter.play(next);
        let mut stacks: Vec<Stack> = record.stacks.iter().map(stack).collect();
        stacks.sort();
        same("the stacks", interpreter.stacks(), stacks)
    })
}

/// The observer hears of the same halts, in the same order and with the same causes.
pub fn same_halts(case: &Case, compiled: &Compiled) -> Verdict {
    let mut interpreter = Interpreter::new(&case.program);
    let records = run_observed(compiled, &case.moves);
    let positions = Positions::of(&all_nodes(&records));
    let halt = |entry: &Entry| match *entry {
        Entry::Halt { node, cause } => {
            Some((positions.get(node), cause.map(|by| positions.get(by))))
        }
        _ => None,
    };
    each_move(&case.moves, &records, |next, record| {
        interpreter.play(next);
        let heard: Vec<_> = record.entries.iter().filter_map(halt).collect();
        same("the halts and their causes", interpreter.halts(), &heard)
    })
}

/// The observer hears the same log lines, errors, conflicts, pauses and resumptions.
pub fn same_reports(case: &Case, compiled: &Compiled) -> Verdict {
    let mut interpreter = Interpreter::new(&case.program);
    let records = run_observed(compiled, &case.moves);
    let positions = Positions::of(&all_nodes(&records));
    let report = |entry: &Entry| match entry {
        Entry::Log(text) => Some(format!("log:{text}")),
        Entry::Error(error) => Some(format!("error:{}", error.as_deref().unwrap_or("?"))),
        Entry::Pause(node) => Some(format!("pause:{}", positions.get(*node))),
        Entry::Resume(node) => Some(format!("resume:{}", positions.get(*node))),
        Entry::Conflict(conflict) => Some(format!(
            "conflict:{} blocked by {}",
            positions.get(conflict.branch),
            positions.get(conflict.holder)
        )),
        _ => None,
    };
    each_move(&case.moves, &records, |next, record| {
        interpreter.play(next);
        let heard: Vec<String> = record.entries.iter().filter_map(report).collect();
        same("the reports", interpreter.reports(), &heard)
    })
}

/// Each use of a tree evaluates its `clock` and its `random` at most once in a tick or a halt.
pub fn sources_read_once(case: &Case, compiled: &Compiled) -> Verdict {
    let interpreter = Interpreter::new(&case.program);
    each_move(&case.moves, &run((compiled.make)(), &case.moves), |_, record| {
        let mut readings = BTreeMap::new();
        for call in record.calls().filter(|call| matches!(call.deed, Deed::Source)) {
            *readings.entry(call.id).or_insert(0) += 1;
        }
        readings.into_iter().try_for_each(|(id, count)| {
            let uses = interpreter.readers(id);
            ensure(count <= uses, || format!("source {id} was read {count} times by {uses} uses"))
        })
    })
}

fn same<T: PartialEq + std::fmt::Debug>(what: &str, expected: T, actual: T) -> Verdict {
    ensure(expected == actual, || format!("{what}: expected {expected:?}, actual {actual:?}"))
}

/// Maps ids to the depth-first positions by which the interpreter knows nodes.
struct Positions(BTreeMap<usize, usize>);

impl Positions {
    fn of(nodes: &[Node]) -> Self {
        Positions(nodes.iter().enumerate().map(|(position, node)| (node.id(), position)).collect())
    }

    fn get(&self, node: Node) -> usize {
        self.0[&node.id()]
    }
}
