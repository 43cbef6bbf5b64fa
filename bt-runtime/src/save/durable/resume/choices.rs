//! Lists the nodes that run one child of several, and say which.

use super::{Pair, Refusal, Resumed, Resuming, Scope};
use crate::Kind;
use crate::save::durable::branch::{Branch, End, Frame};
use crate::save::parts::IDLE;
use crate::save::waiting::WAITING;

impl<'s> Resuming<'_, 's> {
    pub(super) fn choice(
        &mut self,
        scope: &Scope<'_, 's>,
        pair: Pair,
        frame: &Frame<'s>,
        arm: &Branch<'s>,
    ) -> Resumed {
        let (places, owner) = (scope.matching.places(pair.old, pair.new), scope.place(pair.old));
        match (scope.nodes(pair).1.kind, frame.values) {
            (_, []) => {}
            (Kind::RoundRobin, [tries_left]) => {
                let tried = places.now.len().saturating_sub(tries_left.read::<u32>()? as usize);
                self.make(places.count.saturating_sub(tried).max(1), owner);
            }
            (_, failed) => {
                places.marks(failed)?.into_iter().for_each(|byte| self.make(byte, owner))
            }
        }
        if let Some([leader]) = frame.waiting {
            let leader = leader
                .read::<Option<u16>>()?
                .map(|it| places.of(it.into()).ok_or(Refusal::Restart));
            self.make(WAITING, owner);
            self.make(leader.transpose()?, owner);
        }
        match &arm.end {
            End::Idle => self.make(IDLE, owner),
            End::Sides(sides) => self.sides(scope, pair, sides, Self::arm)?,
            _ => return self.arm(scope, pair, arm).map(drop).ok_or(Refusal::Restart),
        }
        Ok(())
    }

    /// A `try` stays, and stays in its body or its outro: the outro is still due, and a body that has
    /// been halted must not start again.
    pub(super) fn body_or_outro(
        &mut self,
        scope: &Scope<'_, 's>,
        pair: Pair,
        frame: &Frame<'s>,
        arm: &Branch<'s>,
    ) -> Resumed {
        let (owner, End::Arm(saved)) = (scope.place(pair.old), &arm.end) else {
            return Err(Refusal::Restart);
        };
        self.keep(frame.values, owner);
        let same =
            scope.matching.new.children(pair.new).nth(scope.matching.old.nodes[saved.node].place);
        let (same, start) = (same.ok_or(Refusal::Unfit)?, self.mark());
        if self.arm(scope, pair, arm) != Some(same) {
            self.undo(start);
            saved.branches.iter().for_each(|branch| self.drop_branch(branch));
            self.make(same, owner);
            self.make(IDLE, owner);
        }
        Ok(())
    }

    /// The body that runs in a slot belongs to the caller, and must still be given for that slot.
    pub(super) fn slot(&mut self, scope: &Scope<'_, 's>, pair: Pair, body: &Branch<'s>) -> Resumed {
        let (caller, call) = scope.caller.ok_or(Refusal::Restart)?;
        let body = self.arm(caller, call, body).map(|body| &caller.matching.new.nodes[body]);
        body.filter(|body| body.fills(scope.nodes(pair).1)).map(drop).ok_or(Refusal::Restart)
    }

    /// Lists the chosen child of `parent`, and gives what it is now.
    fn arm(&mut self, scope: &Scope<'_, 's>, parent: Pair, arm: &Branch<'s>) -> Option<usize> {
        let End::Arm(frame) = &arm.end else { return None };
        let (branch, owner, start) =
            (frame.branches.first()?, scope.place(frame.node), self.entries.len());
        let child = if branch.target(self.sites).is_some() {
            self.follow(scope, parent, branch)?
        } else {
            self.make(IDLE, owner);
            scope
                .matching
                .child_in(frame.node, parent.new)
                .filter(|_| !self.refused.contains(&owner))?
        };
        let (beneath, (old, new)) =
            (self.entries.split_off(start), scope.nodes(Pair { old: frame.node, new: child }));
        self.make(child, owner);
        self.keep_named((&new.bindings, &old.bindings), frame.values, owner).ok()?;
        self.entries.extend(beneath);
        Some(child)
    }
}
