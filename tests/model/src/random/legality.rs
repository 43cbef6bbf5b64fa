//! The compile-time rules that a random tree has to be steered around.

use crate::expr::{Fetch, Number};
use crate::tree::{Kind, Node, Tree};

/// How deeply subtree calls that have bodies may nest in the body given for a slot in an outro.
pub(super) const CALL_DEPTH_IN_OUTRO: usize = 2;

/// Whether two branches may claim one resource. A slot's body could claim any.
pub(super) fn claims_conflict(branches: &[Node], trees: &[Tree]) -> bool {
    let mut taken = 0;
    branches.iter().map(|branch| claims(branch, trees)).any(|claimed| {
        let clashes = taken & claimed != 0;
        taken |= claimed;
        clashes
    })
}

pub(super) fn claims(node: &Node, trees: &[Tree]) -> u8 {
    let own = match node.kind {
        Kind::Slot { .. } => u8::MAX,
        Kind::Subtree { tree, .. } => node.claims | claims(&trees[tree].body, trees),
        _ => node.claims,
    };
    node.children.iter().fold(own, |claimed, child| claimed | claims(child, trees))
}

pub(super) fn can_fail_on_tests(node: &Node, trees: &[Tree]) -> bool {
    results_on_tests(node, trees) & FAILURE != 0
}

const SUCCESS: u8 = 1;
const FAILURE: u8 = 2;

/// The results that a node can surely give without entering a node that acts.
pub(super) fn results_on_tests(node: &Node, trees: &[Tree]) -> u8 {
    let results = |node| results_on_tests(node, trees);
    let child = || results(&node.children[0]);
    let of_any_child = || node.children.iter().fold(0, |all, child| all | results(child));
    let turn = |results: u8, from: u8, to: u8| if results & from != 0 { to } else { 0 };
    let in_order = |go_on: u8| {
        let next = |so_far: u8, child| match so_far & go_on {
            0 => so_far,
            _ => so_far & !go_on | results(child),
        };
        node.children.iter().fold(go_on, next)
    };
    match &node.kind {
        kind if kind.acts() => 0,
        Kind::Random { .. } | Kind::Utility { .. } => of_any_child() | FAILURE,
        Kind::SequenceMemory => in_order(SUCCESS) | of_any_child() & FAILURE,
        // Its body is not written yet.
        Kind::Slot { .. } => 0,
        Kind::Let(_, _, Fetch::Plain) => SUCCESS,
        Kind::Log(_) if node.children.is_empty() => SUCCESS,
        Kind::Condition(_) | Kind::Fired(_) | Kind::Changed(_) | Kind::Let(..) => SUCCESS | FAILURE,
        Kind::Sequence { .. } | Kind::ReactiveSequence => in_order(SUCCESS),
        Kind::Selector | Kind::RoundRobin | Kind::ReactiveSelector | Kind::Priority => {
            in_order(FAILURE)
        }
        Kind::PriorityResume => {
            let (last, higher) = node.children.split_last().expect("a child");
            if higher.iter().all(|child| can_fail_on_tests(child, trees)) {
                results(last)
            } else {
                0
            }
        }
        Kind::If(_) if node.children.len() == 1 => child() | FAILURE,
        Kind::If(_) | Kind::Match(..) => of_any_child(),
        Kind::All(..) | Kind::Any(..) if holds_acting_node(node, trees) => 0,
        Kind::All(..) => child() | SUCCESS,
        Kind::Any(..)
        | Kind::Guard { .. }
        | Kind::Cooldown { .. }
        | Kind::Once { remember: false } => child() | FAILURE,
        Kind::Invert => turn(child(), SUCCESS, FAILURE) | turn(child(), FAILURE, SUCCESS),
        Kind::ForceSuccess => turn(child(), SUCCESS | FAILURE, SUCCESS),
        Kind::ForceFailure => turn(child(), SUCCESS | FAILURE, FAILURE),
        Kind::Forever | Kind::Every(_) => 0,
        Kind::Repeat(Number::Literal(0)) | Kind::Retry(Number::Literal(0)) => 0,
        Kind::Repeat(_) | Kind::UntilFailure => child() & FAILURE,
        Kind::Retry(_) | Kind::UntilSuccess => child() & SUCCESS,
        Kind::Subtree { tree, .. } => results(&trees[*tree].body),
        _ => child(),
    }
}

fn holds_acting_node(node: &Node, trees: &[Tree]) -> bool {
    match node.kind {
        Kind::Subtree { tree, .. } => holds_acting_node(&trees[tree].body, trees),
        _ => node.kind.acts() || node.children.iter().any(|child| holds_acting_node(child, trees)),
    }
}
