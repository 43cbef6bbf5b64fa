//! Settles claims among the branches of a node with `on_conflict`.

use core::mem::replace;

use super::NO_NODE;
use crate::checks::{Caller, Claims};
use crate::{Status, TreeInfo};

#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    Unstarted,
    Running,
    Done,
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

    /// Starts a pass over the branches.
    #[inline(always)]
    pub fn pass(&self, phases: [Phase; N]) -> Contention<'_, N> {
        let mut pass = Contention { arbiter: self, phases, held: 0, reserved: 0 };
        pass.held = pass.claims_of(N, |phase, _| phase == Phase::Running);
        pass
    }
}

/// Who has what, in one pass. Branches ask in order, and each answer takes constant time.
pub struct Contention<'a, const N: usize> {
    arbiter: &'a Arbiter<N>,
    phases: [Phase; N],
    /// The claims of the running branches.
    held: u64,
    /// Those of waiters that have had their turn, and that no running branch holds up. They still go first.
    reserved: u64,
}

impl<const N: usize> Contention<'_, N> {
    /// Whether the branch is unstarted, and cannot take its claims.
    #[inline(always)]
    pub fn blocks(&mut self, branch: usize) -> bool {
        let wanted = self.wanted_by(branch);
        let is_blocked = self.phases.get(branch) == Some(&Phase::Unstarted)
            && wanted & (self.held | self.reserved) != 0;
        if is_blocked && wanted & self.held == 0 {
            self.reserved |= wanted;
        }
        is_blocked
    }

    /// Notes what a branch has given.
    #[inline(always)]
    pub fn note(&mut self, branch: usize, status: Status) {
        // Indexing would link a panic at opt-level z.
        let Some(phase) = self.phases.get_mut(branch) else { return };
        let is_running = status == Status::Running;
        let before = replace(phase, if is_running { Phase::Running } else { Phase::Done });
        if is_running {
            self.held |= self.wanted_by(branch);
        } else if before == Phase::Running && self.wanted_by(branch) != 0 {
            self.held = self.claims_of(N, |phase, _| phase == Phase::Running);
            self.reserved = self.claims_of(branch, |phase, claims| self.is_free(phase, claims));
        }
    }

    /// The node of the branch that [`Self::blocks`] this one.
    pub fn blocker(&self, branch: usize) -> u16 {
        let wanted = self.wanted_by(branch);
        let all = self.arbiter.branches.iter().zip(self.branches());
        let mut rivals = all.filter(|(_, (_, claims))| claims & wanted != 0);
        let holder = rivals.clone().find(|(_, (phase, _))| *phase == Phase::Running);
        let waiter = || rivals.find(|&(_, (phase, claims))| self.is_free(phase, claims));
        holder.or_else(waiter).map_or(NO_NODE, |(node, _)| *node)
    }

    fn is_free(&self, phase: Phase, claims: u64) -> bool {
        phase == Phase::Unstarted && claims & self.held == 0
    }

    #[inline(always)]
    fn wanted_by(&self, branch: usize) -> u64 {
        self.arbiter.claims.get(branch).copied().unwrap_or(0)
    }

    #[inline(always)]
    fn branches(&self) -> impl Iterator<Item = (Phase, u64)> + Clone {
        self.phases.iter().copied().zip(self.arbiter.claims.iter().copied())
    }

    /// Of those among the first `count` branches that are chosen.
    #[inline]
    fn claims_of(&self, count: usize, is_chosen: impl Fn(Phase, u64) -> bool) -> u64 {
        let chosen =
            self.branches().take(count).filter(|&(phase, claims)| is_chosen(phase, claims));
        chosen.fold(0, |all, (_, claims)| all | claims)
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
        let mut pass = ARBITER.pass([Running, Unstarted, Unstarted, Unstarted]);
        assert_eq!((pass.blocks(1), pass.blocker(1), pass.blocks(2)), (true, 10, false));
    }

    #[test]
    fn waiters_start_in_child_order() {
        let mut pass = ARBITER.pass([Done, Unstarted, Running, Unstarted]);
        assert_eq!((pass.blocks(1), pass.blocker(1)), (true, 12));
        pass.note(2, Status::Success);
        assert_eq!((pass.blocks(3), pass.blocker(3)), (true, 11));
    }

    #[test]
    fn a_waiter_behind_a_waiter_keeps_its_place() {
        let arbiter = Arbiter { branches: [10, 11, 12, 13], claims: [0b01, 0b01, 0b11, 0b10] };
        let mut pass = arbiter.pass([Unstarted, Running, Unstarted, Unstarted]);
        assert!(pass.blocks(0));
        pass.note(1, Status::Success);
        assert_eq!([2, 3].map(|it| (pass.blocks(it), pass.blocker(it))), [(true, 10), (true, 12)]);
    }
}
