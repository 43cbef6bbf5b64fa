//! What an observer hears: that it obeys the rules, and that it is what happened.

use std::collections::BTreeSet;

use bt_model::random::Case;
use bt_model::run::Move;
use bt_runtime::{Kind, Node, Status};

use super::{Compiled, Verdict, all_nodes, ancestors, branch, each_move, ensure, run_observed};
use crate::ledger::Entry;
use crate::script::{Call, Deed};

/// The ids of the nodes that have started and not ended, by the observer's account.
#[derive(Default)]
pub(super) struct Live(pub BTreeSet<usize>);

impl Live {
    /// Follows an entry. A node starts under a live parent, and ends once, after its children.
    pub fn hear(&mut self, entry: &Entry) -> Verdict {
        let is_sound = match *entry {
            Entry::Start(node) => {
                let has_parent = node.parent().is_none_or(|parent| self.has(parent));
                has_parent && self.0.insert(node.id())
            }
            Entry::Result(node, _) | Entry::Halt { node, .. } => {
                self.0.remove(&node.id()) && !node.children().any(|child| self.has(child))
            }
            Entry::Pause(node) | Entry::Resume(node) => self.has(node),
            _ => return Ok(()),
        };
        ensure(is_sound, || format!("{entry:?} leaves {:?} live", self.0))
    }

    fn has(&self, node: Node) -> bool {
        self.0.contains(&node.id())
    }
}

/// Also checks that the root ends as the tree does, so that a finished tree starts afresh.
pub fn one_ending(case: &Case, compiled: &Compiled) -> Verdict {
    let mut live = Live::default();
    each_move(&case.moves, &run_observed(compiled, &case.moves), |next, record| {
        record.entries.iter().try_for_each(|entry| live.hear(entry))?;
        let root_result = record.entries.iter().find_map(|entry| match *entry {
            Entry::Result(node, status) if node.parent().is_none() => Some(status),
            _ => None,
        });
        let result = record.status.filter(|&status| status != Status::Running);
        ensure(root_result == result, || format!("the root gave {root_result:?}"))?;
        let runs = record.status == Some(Status::Running);
        ensure(!matches!(next, Move::Tick | Move::Halt) || runs != live.0.is_empty(), || {
            format!("the live nodes are {:?}", live.0)
        })
    })
}

/// Outside `all` and `any`, a node starts at most once in a tick, and not after a result. An
/// observer does not hear of Running, so the ticks of tasks are counted as well.
///
/// A `try` whose halt is complete may be entered again in that tick, and so repeat its outro.
pub fn one_visit(case: &Case, compiled: &Compiled) -> Verdict {
    let may_repeat =
        |node| ancestors(node).any(|above| matches!(above.kind(), Kind::All | Kind::Any));
    let records = run_observed(compiled, &case.moves);
    let nodes = all_nodes(&records);
    each_move(&case.moves, &records, |_, record| {
        let repeatable = record.entries.iter().flat_map(outro_of_halted_try);
        let labels: Vec<&str> =
            nodes.iter().copied().chain(repeatable).filter_map(|node| node.label()).collect();
        let ticks =
            record.calls().filter(|call| matches!(call.deed, Deed::Start(_) | Deed::Tick(_)));
        let ticked: Vec<String> = ticks.map(|call| format!("a{}", call.id)).collect();
        for task in &ticked {
            let uses = labels.iter().filter(|&label| label == task).count();
            let visits = ticked.iter().filter(|&other| other == task).count();
            ensure(visits <= uses, || format!("{task} may get {uses} ticks and got {visits}"))?;
        }
        let (mut started, mut answered) = (BTreeSet::new(), BTreeSet::new());
        record.entries.iter().try_for_each(|entry| {
            for node in outro_of_halted_try(entry) {
                started.remove(&node.id());
                answered.remove(&node.id());
            }
            let (node, is_first) = match *entry {
                Entry::Start(node) => {
                    (node, started.insert(node.id()) && !answered.contains(&node.id()))
                }
                Entry::Result(node, _) => (node, answered.insert(node.id())),
                _ => return Ok(()),
            };
            ensure(is_first || may_repeat(node), || format!("{node:?} was visited twice"))
        })
    })
}

/// The nodes of the outro, if the entry is the halt of a `try`.
fn outro_of_halted_try(entry: &Entry) -> Vec<Node> {
    match *entry {
        Entry::Halt { node, .. } if node.kind() == Kind::Try => {
            branch(node.children().last().expect("an outro"))
        }
        _ => Vec::new(),
    }
}

/// A node's children are halted first to last, and the cause of a halt is an ancestor, or nothing
/// in the tree's own `halt`.
pub fn halts_in_order(case: &Case, compiled: &Compiled) -> Verdict {
    let records = run_observed(compiled, &case.moves);
    let nodes = all_nodes(&records);
    let position = |node: Node| nodes.iter().position(|&other| other == node);
    each_move(&case.moves, &records, |next, record| {
        let mut previous: Option<(Node, Option<Node>)> = None;
        for entry in &record.entries {
            match *entry {
                Entry::Halt { node, cause } => {
                    let is_caused = match next {
                        Move::Halt => cause.is_none(),
                        _ => ancestors(node).any(|above| Some(above) == cause),
                    };
                    ensure(is_caused, || format!("{node:?} was halted by {cause:?}"))?;
                    if let Some((before, _)) = previous.filter(|&(_, by)| by == cause) {
                        let is_parent = before.parent() == Some(node);
                        let is_in_order =
                            position(before) < position(node) || are_rivals(before, node);
                        ensure(is_parent || is_in_order, || {
                            format!("{before:?} was halted before {node:?}")
                        })?;
                    }
                    previous = Some((node, cause));
                }
                // A result or a pause may end a protection or an outro, and so begin a new sweep. So
                // does a control's next request.
                Entry::Result(..)
                | Entry::Pause(_)
                | Entry::Call(Call { deed: Deed::Step { .. }, .. }) => previous = None,
                _ => {}
            }
        }
        Ok(())
    })
}

/// Whether they are in two children of a `utility`, whose waiting winner is halted first.
fn are_rivals(one: Node, other: Node) -> bool {
    let shared = ancestors(one).find(|&above| ancestors(other).any(|it| it == above));
    let is_above = ancestors(one).any(|it| it == other) || ancestors(other).any(|it| it == one);
    !is_above && shared.is_some_and(|node| node.kind() == Kind::Utility)
}

/// Tasks, conditions and `finally` nodes are labelled with the names in their calls. The two
/// accounts of them agree, in order.
pub fn account_matches_calls(case: &Case, compiled: &Compiled) -> Verdict {
    let records = run_observed(compiled, &case.moves);
    let nodes = all_nodes(&records);
    let labels: BTreeSet<&str> = nodes.iter().filter_map(|node| node.label()).collect();
    each_move(&case.moves, &records, |_, record| {
        let made: Vec<_> = (record.calls().flat_map(facts_of_call))
            .filter(|(label, _)| labels.contains(label.as_str()))
            .collect();
        let heard: Vec<_> = record.entries.iter().filter_map(fact_of_entry).collect();
        ensure(made == heard, || format!("the calls say {made:?}\n  the observer says {heard:?}"))
    })
}

#[derive(Debug, PartialEq)]
enum Fact {
    Started,
    Gave(Status),
    Halted,
    Paused,
    Resumed,
    Ended,
}

fn facts_of_call(call: Call) -> impl Iterator<Item = (String, Fact)> {
    let gave = |answer| match answer {
        'S' => Some(Fact::Gave(Status::Success)),
        'R' => None,
        _ => Some(Fact::Gave(Status::Failure)),
    };
    let (prefix, facts) = match call.deed {
        Deed::Start(answer) => ('a', vec![Some(Fact::Started), gave(answer)]),
        Deed::Tick(answer) => ('a', vec![gave(answer)]),
        Deed::Halt => ('a', vec![Some(Fact::Halted)]),
        Deed::Pause => ('a', vec![Some(Fact::Paused)]),
        Deed::Resume => ('a', vec![Some(Fact::Resumed)]),
        Deed::Check(answer) => ('c', vec![Some(Fact::Started), gave(answer)]),
        Deed::Finally(_) => ('f', vec![Some(Fact::Ended)]),
        _ => ('?', Vec::new()),
    };
    facts.into_iter().flatten().map(move |fact| (format!("{prefix}{}", call.id), fact))
}

fn fact_of_entry(entry: &Entry) -> Option<(String, Fact)> {
    let (node, fact) = match *entry {
        Entry::Start(node) => (node, Fact::Started),
        Entry::Result(node, status) => (node, Fact::Gave(status)),
        Entry::Halt { node, .. } => (node, Fact::Halted),
        Entry::Pause(node) => (node, Fact::Paused),
        Entry::Resume(node) => (node, Fact::Resumed),
        _ => return None,
    };
    let fact = match (node.kind(), fact) {
        (Kind::Task | Kind::Condition, fact) => fact,
        (Kind::Finally, Fact::Halted | Fact::Gave(_)) => Fact::Ended,
        _ => return None,
    };
    Some((node.label()?.into(), fact))
}
