//! BehaviorTree.CPP's third result, Skipped.
//!
//! A skipped node gives the result that has the same effect on its parent: Success in a sequence,
//! and Failure in a selector.

use super::{Site, Translated};
use crate::import::convert::plan::{Node, pieces};
use crate::import::convert::report::Place;
use crate::import::convert::script::{Expr, Operator};

/// A longer test is not worth repeating at an ancestor.
const MAX_TEST_SIZE: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Success,
    Failure,
}

impl Outcome {
    pub fn inverted(self) -> Self {
        if self == Self::Success { Self::Failure } else { Self::Success }
    }

    pub fn node(self, place: &Place) -> Node {
        Node::condition(place, Expr::Bool(self == Self::Success))
    }

    pub fn in_place_of_skip(self, place: &Place) -> Node {
        Node { label: Some("skipped".into()), ..self.node(place) }
    }
}

#[derive(Clone)]
pub enum Skip {
    Never,
    /// Exactly when this holds at its entry, and before it has done anything.
    When(Expr),
    Sometimes,
}

impl Skip {
    pub fn is_possible(&self) -> bool {
        !matches!(self, Self::Never)
    }

    /// Of a node that may have acted before it is skipped.
    pub fn later(self) -> Self {
        if self.is_possible() { Self::Sometimes } else { Self::Never }
    }

    /// A composite is skipped if all its children are.
    pub fn of_all(children: Vec<Self>) -> Self {
        let both = |one: Self, other: Self| match (&one, &other) {
            (Self::Never, _) | (_, Self::Never) => Self::Never,
            _ => one.joined("&&", other),
        };
        children.into_iter().reduce(both).unwrap_or(Self::Never)
    }

    /// A node that chooses a branch is skipped if the chosen one is.
    pub fn of_branches(branches: &[Self]) -> Self {
        if branches.iter().any(Self::is_possible) { Self::Sometimes } else { Self::Never }
    }

    pub fn or(self, other: Self) -> Self {
        match (self, other) {
            (Self::Never, skip) | (skip, Self::Never) => skip,
            (one, other) => one.joined("||", other),
        }
    }

    fn joined(self, sign: &'static str, other: Self) -> Self {
        match (self, other) {
            (Self::When(one), Self::When(other)) if one.size() + other.size() <= MAX_TEST_SIZE => {
                Self::When(one.binary(Operator::Logic(sign), other))
            }
            _ => Self::Sometimes,
        }
    }
}

impl Site<'_> {
    /// For a node that is skipped with its children, and then `gives` a result of its own accord.
    pub fn settle(&mut self, node: Node, skip: Skip, gives: Option<Outcome>) -> Translated {
        let (node, wanted) = (self.labelled(node), self.skip_as());
        let node = match &skip {
            _ if gives == Some(wanted) => node,
            Skip::Never => node,
            Skip::When(test) => {
                let skipped = wanted.in_place_of_skip(self.place());
                Node::choice(self.place(), pieces![test.clone()], skipped, Some(node))
            }
            Skip::Sometimes => node.warning(format!(
                "In BehaviorTree.CPP this node is skipped if what it runs is, which its \
                 parent takes as {wanted:?}. Here it {}.",
                gives.map_or("takes the skip as Success".into(), |it| format!("gives {it:?}"))
            )),
        };
        Translated { node, skip }
    }
}
