//! Lists the saved run for today's tree. It goes on wherever its path is still there, and otherwise
//! starts again at the last node of that path that is.

mod choices;
mod forks;
mod path;

use alloc::collections::BTreeSet;
use alloc::rc::Rc;
use alloc::vec::Vec;

use super::branch::{Branch, End, Frame};
use super::lasting::Lasting;
use super::list::Entry;
use super::matching::{Matching, Matchings};
use super::named::by_name;
use super::sites::{Place, Sites};
use super::sketch::{Node, TOP, option};
use super::value::Value;
use crate::Kind;
use crate::save::parts::IDLE;
use crate::save::waiting::WAITING;
use crate::save::{Loss, RestoreError};

/// A saved node, and what it is now.
#[derive(Clone, Copy, PartialEq)]
struct Pair {
    old: usize,
    new: usize,
}

/// One use of a saved tree, and of the one that has taken its place.
struct Scope<'p, 's> {
    site: usize,
    matching: Rc<Matching<'s>>,
    /// The cell of today's blackboard, if the tree remembers anything.
    cell: Option<usize>,
    caller: Option<(&'p Scope<'p, 's>, Pair)>,
}

impl<'s> Scope<'_, 's> {
    fn place(&self, old: usize) -> Place {
        Place { site: self.site, node: old }
    }

    fn nodes(&self, pair: Pair) -> (&'s Node<'s>, &'s Node<'s>) {
        (&self.matching.old.nodes[pair.old], &self.matching.new.nodes[pair.new])
    }

    /// Whether today's caller gives a body for one of today's slots.
    fn is_filled(&self, slot: &Node<'_>) -> bool {
        self.caller.is_some_and(|(caller, call)| {
            let tree = caller.matching.new;
            tree.children(call.new).any(|body| tree.nodes[body].fills(slot))
        })
    }
}

/// Why a node that is still there cannot go on.
enum Refusal {
    /// It starts again.
    Restart,
    /// What it stores no longer fits, so it counts as gone.
    Unfit,
}

impl From<RestoreError> for Refusal {
    fn from(_: RestoreError) -> Self {
        Self::Unfit
    }
}

type Resumed = Result<(), Refusal>;

pub struct Resuming<'p, 's> {
    pub sites: &'p Sites<'s>,
    pub matchings: &'p Matchings<'s>,
    pub lasting: &'p Lasting<'p, 's>,
    /// The nodes whose entries today's tree has refused. They count as gone.
    pub refused: &'p BTreeSet<Place>,
    pub entries: Vec<Entry<'s>>,
    pub losses: Vec<Loss>,
}

/// How much had been listed at some point.
#[derive(Clone, Copy)]
struct Mark {
    entries: usize,
    losses: usize,
}

impl<'s> Resuming<'_, 's> {
    pub fn root(&mut self, run: &Branch<'s>) {
        let matching = self.matchings.between(self.sites.trees.root(), self.matchings.new.root());
        let scope = Scope { site: 0, matching, cell: Some(0), caller: None };
        if self.refused.contains(&Place::ROOT) || self.tree(&scope, run).is_err() {
            self.undo(Mark { entries: 0, losses: 0 });
            self.drop_branch(run);
            self.entries.push(Entry::made(IDLE, Place::ROOT));
        }
    }

    fn mark(&self) -> Mark {
        Mark { entries: self.entries.len(), losses: self.losses.len() }
    }

    fn undo(&mut self, mark: Mark) {
        self.entries.truncate(mark.entries);
        self.losses.truncate(mark.losses);
    }

    fn drop_branch(&mut self, branch: &Branch<'s>) {
        branch.list_losses(self.sites, &mut self.losses);
    }

    fn keep(&mut self, values: &[Value<'s>], owner: Place) {
        self.entries.extend(values.iter().map(|value| Entry::saved(*value, owner)));
    }

    fn make(&mut self, value: impl serde::Serialize, owner: Place) {
        self.entries.push(Entry::made(value, owner));
    }

    /// Lists values by their names: today's, and those that were saved.
    fn keep_named(
        &mut self,
        (now, saved): (&[&str], &[&'s str]),
        values: &[Value<'s>],
        owner: Place,
    ) -> Resumed {
        let entries = by_name(now, (saved, values), (self.sites, owner), &mut self.losses);
        self.entries.extend(entries.map_err(|_| Refusal::Unfit)?);
        Ok(())
    }

    fn tree(&mut self, scope: &Scope<'_, 's>, run: &Branch<'s>) -> Resumed {
        if scope.matching.old.version != scope.matching.new.version {
            return Err(Refusal::Restart);
        }
        self.only_child(scope, Pair { old: TOP, new: TOP }, run)
    }

    fn only_child(&mut self, scope: &Scope<'_, 's>, parent: Pair, branch: &Branch<'s>) -> Resumed {
        if branch.target(self.sites).is_none() {
            self.make(IDLE, scope.place(parent.old));
            return Ok(());
        }
        self.follow(scope, parent, branch).map(drop).ok_or(Refusal::Restart)
    }

    /// Lists a running node, and all beneath it.
    fn frame(&mut self, scope: &Scope<'_, 's>, pair: Pair, frame: &Frame<'s>) -> Resumed {
        const CHANGES_THE_LIST: u32 =
            option::RESUME | option::RANGE | option::ON_END | option::FALLBACK;
        let ((old, new), owner) = (scope.nodes(pair), scope.place(pair.old));
        if (old.options ^ new.options) & CHANGES_THE_LIST != 0 {
            return Err(Refusal::Restart);
        } else if !self.lasting.has_same_event(old, new, scope.cell) {
            return Err(Refusal::Unfit);
        }
        self.make(pair.new, owner);
        match (old.kind, &frame.branches[..]) {
            (Kind::Parallel | Kind::Race, _) => self.parallel(scope, pair, frame),
            (Kind::Control, _) => self.control(scope, pair, frame),
            (Kind::Priority, _) => self.pausing(scope, pair, frame),
            (Kind::Subtree, [run]) => self.call(scope, pair, frame.values, run),
            (Kind::Slot, [body]) => self.slot(scope, pair, body),
            (Kind::Match | Kind::Random | Kind::Utility | Kind::RoundRobin, [arm]) => {
                self.choice(scope, pair, frame, arm)
            }
            (Kind::Try, [arm]) => self.body_or_outro(scope, pair, frame, arm),
            _ => self.leaf_or_decorator(scope, pair, frame),
        }
    }

    fn leaf_or_decorator(
        &mut self,
        scope: &Scope<'_, 's>,
        pair: Pair,
        frame: &Frame<'s>,
    ) -> Resumed {
        let owner = scope.place(pair.old);
        self.keep(frame.values, owner);
        if frame.waiting.is_some() {
            self.make(WAITING, owner);
        }
        match frame.branches.first().map_or(Ok(()), |child| self.only_child(scope, pair, child)) {
            // Its cleanup stays due even if the tree is halted before its next tick.
            Err(_) if scope.nodes(pair).1.kind == Kind::Finally => self.make(IDLE, owner),
            resumed => resumed?,
        }
        Ok(())
    }

    fn call(
        &mut self,
        scope: &Scope<'_, 's>,
        pair: Pair,
        arguments: &[Value<'s>],
        run: &Branch<'s>,
    ) -> Resumed {
        let (old, new) = scope.nodes(pair);
        let (old_tree, new_tree) = old.callee.zip(new.callee).ok_or(Refusal::Unfit)?;
        let matching = self.matchings.between(old_tree, new_tree);
        let names = (&matching.new.parameters[..], &matching.old.parameters[..]);
        // The call evaluates its arguments again when it restarts.
        self.keep_named(names, arguments, scope.place(pair.old)).map_err(|_| Refusal::Restart)?;
        let cell = scope.cell.and_then(|owner| self.lasting.new.cells.child(owner, pair.new));
        self.tree(&Scope { site: run.site, matching, cell, caller: Some((scope, pair)) }, run)
    }

    /// Lists a node that waits for an outro. `side` lists a branch, and gives the child that it is in.
    fn sides(
        &mut self,
        scope: &Scope<'_, 's>,
        pair: Pair,
        frame: &Frame<'s>,
        side: fn(&mut Self, &Scope<'_, 's>, Pair, &Branch<'s>) -> Option<usize>,
    ) -> Resumed {
        let ([child, result], [winner, loser]) = (frame.values, &frame.branches[..]) else {
            return Err(Refusal::Unfit);
        };
        let (owner, new, start) = (scope.place(pair.old), scope.nodes(pair).1, self.entries.len());
        if new.has(option::RESUME) {
            return Err(Refusal::Restart);
        }
        let has_places = !matches!(new.kind, Kind::Guard | Kind::Utility);
        let place = if let End::Idle = winner.end {
            self.make(IDLE, owner);
            let places = scope.matching.places(pair.old, pair.new);
            if has_places { places.of(child.read::<u32>()? as usize) } else { Some(0) }
        } else {
            let child = side(self, scope, pair, winner);
            child.map(|child| if has_places { scope.matching.new.nodes[child].place } else { 0 })
        };
        let head = [
            Entry::made(pair.new, owner),
            Entry::made(place.ok_or(Refusal::Restart)?, owner),
            Entry::saved(*result, owner),
        ];
        self.entries.splice(start..start, head);
        side(self, scope, pair, loser).map(drop).ok_or(Refusal::Restart)
    }
}
