//! Settles claims among the branches of a node with `on_conflict`.

use crate::checks::{Caller, Claims};
use crate::{Status, TreeInfo};

#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    Unstarted,
    Running,
    Done,
}

impl Phase {
    #[inline(always)]
    pub fn after(status: Status) -> Self {
        if status == Status::Running { Self::Running } else { Self::Done }
    }
}

/// For each branch, its node and a bit for each resource that it claims.
pub struct Arbiter<const N: usize> {
    branches: [u16; N],
    claims: [u64; N],
}

impl<const N: usize> Arbiter<N> {
    pub const fn new(tree: &TreeInfo, node: u16, caller: Option<&Caller<'_>>) -> Self {
        let all = Claims::of_branch(tree, node as usize, caller);
        let mut arbiter = Self { branches: [0; N], claims: [0; N] };
        let (mut index, mut child) = (0, tree.child_after(node as usize, None));
        while let Some(branch) = child {
            arbiter.branches[index] = branch as u16;
            arbiter.claims[index] = Claims::of_branch(tree, branch, caller).bits_in(&all);
            child = tree.child_after(node as usize, child);
            index += 1;
        }
        arbiter
    }

    /// The node of the branch that keeps `branch` from starting, if it is unstarted.
    #[inline]
    pub fn blocker(&self, branch: usize, phases: &[Phase; N]) -> Option<u16> {
        if *phases.get(branch)? != Phase::Unstarted {
            return None;
        }
        let rivals = |of: usize, phase: Phase| {
            let wanted = self.claims.get(of).copied().unwrap_or(0);
            // Indexing would link a panic at opt-level z.
            (0..N).filter(move |&other| {
                phases.get(other) == Some(&phase)
                    && self.claims.get(other).is_some_and(|claims| claims & wanted != 0)
            })
        };
        // A holder may have ended since an earlier waiter had its turn; that waiter still goes first.
        let free_waiter = || {
            let mut earlier = rivals(branch, Phase::Unstarted).take_while(|&other| other < branch);
            earlier.find(|&other| rivals(other, Phase::Running).next().is_none())
        };
        self.branches.get(rivals(branch, Phase::Running).next().or_else(free_waiter)?).copied()
    }
}

#[cfg(test)]
mod tests {
    use super::Phase::*;
    use super::*;

    const ARBITER: Arbiter<4> =
        Arbiter { branches: [10, 11, 12, 13], claims: [0b01, 0b11, 0b10, 0b10] };

    #[test]
    fn a_waiter_that_is_blocked_holds_nobody_up() {
        let phases = [Running, Unstarted, Unstarted, Unstarted];
        assert_eq!([1, 2].map(|branch| ARBITER.blocker(branch, &phases)), [Some(10), None]);
    }

    #[test]
    fn waiters_start_in_child_order() {
        let phases = [Done, Unstarted, Done, Unstarted];
        assert_eq!([1, 3].map(|branch| ARBITER.blocker(branch, &phases)), [None, Some(11)]);
    }
}
