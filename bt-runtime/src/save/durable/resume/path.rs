//! Follows a branch down from the node that holds it, through the nodes that a save only implies.

use alloc::vec;
use alloc::vec::Vec;

use super::{Mark, Pair, Refusal, Resuming, Scope};
use crate::Kind;
use crate::save::LossKind;
use crate::save::durable::branch::{Branch, End};
use crate::save::durable::list::Entry;
use crate::save::durable::sketch::{Node, Sketch, option};
use crate::save::parts::AFRESH;
use crate::save::waiting::before;

/// What a patch has put between two nodes of the running path, or taken from there.
#[derive(Default)]
struct Between {
    /// Some of it is more than a wrapper.
    matters: bool,
}

impl Between {
    /// Whether the running node is still in the same branch, with or without this node around it.
    /// They are given outermost first.
    fn admits(&mut self, tree: &Sketch<'_>, index: usize) -> bool {
        let node = &tree.nodes[index];
        if node.wraps.is_some() {
            return true;
        }
        let is_outermost = !core::mem::replace(&mut self.matters, true);
        (is_outermost && tree.is_block(index))
            || matches!(
                node.kind,
                Kind::Invert | Kind::ForceSuccess | Kind::ForceFailure | Kind::Guard
            )
            || matches!(node.kind, Kind::Forever | Kind::UntilFailure | Kind::UntilSuccess)
            || matches!(node.kind, Kind::Once | Kind::Fresh | Kind::Log)
    }
}

/// Whether a node stores nothing while something beneath it runs.
fn is_implied(node: &Node<'_>, scope: &Scope<'_, '_>) -> bool {
    match node.kind {
        Kind::Priority => !node.has(option::RESUME),
        Kind::Slot => !scope.is_filled(node),
        Kind::Sequence | Kind::Selector | Kind::ReactiveSequence | Kind::ReactiveSelector => true,
        Kind::If | Kind::Let | Kind::Log | Kind::Guard | Kind::Once | Kind::Fresh => true,
        Kind::Invert | Kind::ForceSuccess | Kind::ForceFailure => true,
        Kind::Forever | Kind::UntilFailure | Kind::UntilSuccess => true,
        _ => false,
    }
}

impl<'s> Resuming<'_, 's> {
    /// Lists a running branch of `parent`, or as much of its path as is left, and gives the child that
    /// it is in now. If none is left, it lists only the losses.
    pub(super) fn follow(
        &mut self,
        scope: &Scope<'_, 's>,
        parent: Pair,
        branch: &Branch<'s>,
    ) -> Option<usize> {
        let (start, target) = (self.mark(), branch.target(self.sites)?);
        let mut found = self.walk_down(scope, parent, target, branch);
        if let Some(&(pair, _)) = found.last().filter(|(pair, _)| pair.old == target) {
            match self.end(scope, pair, branch, start) {
                Ok(()) => return scope.matching.new.child_over(pair.new, parent.new),
                Err(Refusal::Unfit) => drop(found.pop()),
                Err(Refusal::Restart) => {}
            }
        }
        self.undo(found.last().map_or(start, |(_, mark)| *mark));
        self.drop_branch(branch);
        let (Pair { old, new }, _) = *found.last()?;
        self.make(AFRESH + new as i32, scope.place(old));
        scope.matching.new.child_over(new, parent.new)
    }

    /// The nodes of the path that are still there, each with the `let`s before it listed.
    fn walk_down(
        &mut self,
        scope: &Scope<'_, 's>,
        parent: Pair,
        target: usize,
        branch: &Branch<'s>,
    ) -> Vec<(Pair, Mark)> {
        let (saved, now) = (scope.matching.old, scope.matching.new);
        let path: Vec<_> = saved.ancestry(target, parent.old).collect();
        let (mut found, mut above, mut removed) = (vec![], parent, Between::default());
        for &old in path.iter().rev() {
            if self.refused.contains(&scope.place(old)) {
                break;
            }
            let Some(new) = scope.matching.new_of(old) else {
                if removed.admits(saved, old) { continue } else { break }
            };
            if !now.descendants(above.new).contains(&new) {
                break;
            }
            let (steps, mut added) =
                (Vec::from_iter(now.ancestry(new, above.new)), Between::default());
            let is_same_branch = steps[1..].iter().rev().all(|&it| {
                let is_new = scope.matching.old_of(it).is_none() || now.nodes[it].kind == Kind::Log;
                is_new && !now.nodes[it].restarts && added.admits(now, it)
            });
            let is_replaced = added.matters && removed.matters;
            if !is_same_branch
                || is_replaced
                || !steps.iter().rev().all(|&it| self.keep_lets_before(scope, it, branch))
            {
                break;
            }
            (above, removed) = (Pair { old, new }, Between::default());
            found.push((above, self.mark()));
            if now.nodes[new].restarts || !is_implied(&now.nodes[new], scope) {
                break;
            }
        }
        found
    }

    /// Says whether the save has a value for each `let` among a node's earlier siblings.
    fn keep_lets_before(
        &mut self,
        scope: &Scope<'_, 's>,
        node: usize,
        branch: &Branch<'s>,
    ) -> bool {
        let now = scope.matching.new;
        let earlier = now.children(now.nodes[node].parent).take_while(|&it| it < node);
        earlier.filter(|&it| now.nodes[it].kind == Kind::Let).all(|new| {
            let old =
                scope.matching.old_of(new).filter(|&it| !self.refused.contains(&scope.place(it)));
            let saved = old.and_then(|old| branch.lets.binary_search_by_key(&old, |it| it.0).ok());
            let Some((old, value)) = saved.map(|index| branch.lets[index]) else { return false };
            self.entries.extend([
                Entry::made(new, scope.place(old)),
                Entry::saved(value, scope.place(old)),
            ]);
            true
        })
    }

    /// Lists the node that the branch leads to. Its `let`s have been listed since `start`.
    fn end(
        &mut self,
        scope: &Scope<'_, 's>,
        pair: Pair,
        branch: &Branch<'s>,
        start: Mark,
    ) -> Result<(), Refusal> {
        let kept: Vec<_> = self.entries[start.entries..].iter().map(|entry| entry.owner).collect();
        let dropped =
            branch.lets.iter().map(|it| scope.place(it.0)).filter(|it| !kept.contains(it));
        self.losses.extend(dropped.map(|place| self.sites.loss(LossKind::Value, place, None)));
        match &branch.end {
            End::Before(_) => self.make(before(pair.new as i32), scope.place(pair.old)),
            End::Afresh(_) => self.make(AFRESH + pair.new as i32, scope.place(pair.old)),
            _ if scope.nodes(pair).1.restarts => return Err(Refusal::Restart),
            End::Running(frame) => self.frame(scope, pair, frame)?,
            End::Sides(frame) => self.sides(scope, pair, frame, Self::follow)?,
            End::Idle | End::Finished | End::Arm(_) => return Err(Refusal::Restart),
        }
        Ok(())
    }
}
