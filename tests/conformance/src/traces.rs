//! Replays the recorded cases.

use bt_model::print::invocation;
use bt_model::run::compare;
use bt_model::trace::Case;

use crate::play::{AnyTree, assert_none_failed, outcome, play};
use crate::script::{self, Call, Journal};

pub type World = script::World<Vec<Call>>;

pub type MakeTree = fn() -> Box<AnyTree<Vec<Call>>>;

impl Journal for Vec<Call> {
    fn record(&mut self, call: Call) {
        self.push(call);
    }
}

/// Checks that each tree makes the calls of the case that it was printed from.
pub fn assert_replayed(cases: &[Case], trees: &[MakeTree]) {
    assert_eq!(cases.len(), trees.len());
    let failures = cases.iter().zip(trees).filter_map(|(case, make)| {
        let (mut tree, mut world) = (make(), World::default());
        let actual: Vec<_> = (case.moves.iter())
            .map(|&next| outcome(play(&mut *tree, &mut world, next), world.journal.drain(..)))
            .collect();
        let difference = compare(&case.moves, &case.expected, &actual).err()?;
        Some((case.id.clone(), invocation(&case.program) + &difference))
    });
    assert_none_failed(failures.collect());
}
