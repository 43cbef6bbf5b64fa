//! Random trees, and the calls between them.

use std::mem;

use super::nodes::SMALL;
use super::{Generator, Pace, Setting};
use crate::expr::Cue;
use crate::tree::{Clock, ErrorSetting, Fill, Kind, Node, Source, Tree};

#[derive(Clone, Copy)]
pub(super) struct Callee {
    pub tree: usize,
    is_instant: bool,
}

impl Generator {
    pub(super) fn root(&mut self, body: impl FnOnce(&mut Self, &Setting) -> Node) -> Tree {
        self.tree(None, body)
    }

    pub(super) fn subtree(&mut self, setting: &Setting, size: usize) -> Node {
        let usable = self.callees.iter().filter(|callee| self.may_call(callee, setting));
        let usable: Vec<Callee> = usable.copied().collect();
        let callee = if !usable.is_empty() && size <= SMALL && self.rng.percent(40) {
            self.rng.pick(&usable)
        } else {
            let callee = self.callee(setting, |this, inner| this.callee_body(inner, size * 3 / 4));
            if size <= SMALL {
                self.callees.push(callee);
            }
            callee
        };
        self.call(setting, callee, (size / 2).min(SMALL))
    }

    pub(super) fn callee(
        &mut self,
        caller: &Setting,
        body: impl FnOnce(&mut Self, &Setting) -> Node,
    ) -> Callee {
        let callers_slots = mem::take(&mut self.slots);
        let tree = self.tree(Some(caller), body);
        self.trees.push(tree);
        let slots = mem::replace(&mut self.slots, callers_slots);
        self.slots_of_trees.push(slots);
        Callee { tree: self.trees.len() - 1, is_instant: !caller.may_run() }
    }

    /// Uses `callee`, sharing about `size` nodes among its slots.
    pub(super) fn call(&mut self, setting: &Setting, callee: Callee, size: usize) -> Node {
        let share = size / self.slots_of_trees[callee.tree].len().max(1);
        self.call_filling(setting, callee, |this, setting| {
            if this.may_add_slot(setting) && this.rng.percent(50) {
                return this.forwarding_slot(setting);
            }
            let is_small = this.callees.iter().any(|small| small.tree == callee.tree);
            if is_small && share > 0 && setting.call_depth > 0 && this.rng.percent(25) {
                return this.call(setting, callee, share - 1);
            }
            let share = share + this.rng.below(2);
            this.node(setting, share)
        })
    }

    /// Fills each slot in order with a body that receives no values.
    pub(super) fn call_with(
        &mut self,
        setting: &Setting,
        callee: Callee,
        bodies: Vec<Node>,
    ) -> Node {
        let fill = |(slot, body)| (Fill { slot, received: Vec::new() }, body);
        self.call_giving(setting, callee, bodies.into_iter().enumerate().map(fill).collect())
    }

    pub(super) fn call_giving(
        &mut self,
        setting: &Setting,
        callee: Callee,
        bodies: Vec<(Fill, Node)>,
    ) -> Node {
        let parameters = self.trees[callee.tree].parameters.len();
        let arguments = (0..parameters).map(|_| self.number(setting)).collect();
        let (fills, bodies) = bodies.into_iter().unzip();
        Node::new(Kind::Subtree { tree: callee.tree, arguments, fills }, bodies)
    }

    /// Often another call, so that slots are forwarded.
    fn callee_body(&mut self, setting: &Setting, size: usize) -> Node {
        if size > 1 && self.rng.percent(20) {
            self.subtree(setting, size)
        } else {
            self.body(setting, size)
        }
    }

    fn may_call(&self, callee: &Callee, setting: &Setting) -> bool {
        let tree = &self.trees[callee.tree];
        let takes = |handed: ErrorSetting| {
            setting.error.is_some_and(|own| own.is_widened || !handed.is_widened)
        };
        (setting.may_run() || callee.is_instant)
            && tree.error.filter(|it| it.is_super).is_none_or(takes)
            && (setting.call_depth > 0 || self.slots_of_trees[callee.tree].is_empty())
            && (setting.has_clock || !matches!(tree.clock, Source::Super))
            && (setting.has_random || !matches!(tree.random, Source::Super))
    }

    fn tree(
        &mut self,
        caller: Option<&Setting>,
        body: impl FnOnce(&mut Self, &Setting) -> Node,
    ) -> Tree {
        let ref_percent = if caller.is_some() { 30 } else { 0 };
        let count = self.rng.pick(&[0, 0, 1, 2]);
        let parameters: Vec<_> = (0..count).map(|_| self.binding(ref_percent)).collect();
        let has_board = self.uses_every_setting || self.rng.percent(60);
        let blackboard = has_board.then(|| self.rng.below(5) as u32);
        let error = self.error_setting(caller.and_then(|caller| caller.error), has_board);
        let clock = self.source(caller.is_some_and(|caller| caller.has_clock), Self::clock);
        let random = self.source(caller.is_some_and(|caller| caller.has_random), Self::next_id);
        let setting = Setting {
            values: parameters.clone(),
            has_board,
            has_clock: clock.is_present(),
            has_random: random.is_present(),
            error,
            may_have_slots: caller.is_some_and(|caller| caller.call_depth > 0),
            in_outro: false,
            call_depth: usize::MAX,
            pace: if caller.is_none_or(Setting::may_run) {
                Pace::Any
            } else {
                Pace::InstantSubtree
            },
        };
        Tree { parameters, blackboard, clock, random, error, body: body(self, &setting) }
    }

    fn source<T>(&mut self, may_inherit: bool, own: fn(&mut Self) -> T) -> Source<T> {
        match self.rng.below(10) {
            0 if !self.uses_every_setting => Source::Absent,
            1..7 if may_inherit => Source::Super,
            _ => Source::Own(own(self)),
        }
    }

    fn error_setting(
        &mut self,
        callers: Option<ErrorSetting>,
        has_board: bool,
    ) -> Option<ErrorSetting> {
        let is_widened = self.rng.percent(50);
        match callers {
            _ if !self.uses_every_setting && self.rng.percent(25) => None,
            // A `Trouble` cannot go to a place for a `Fault`.
            Some(callers) if self.rng.percent(70) => {
                Some(ErrorSetting { is_super: true, is_widened: is_widened && callers.is_widened })
            }
            _ => has_board.then_some(ErrorSetting { is_super: false, is_widened }),
        }
    }

    fn clock(&mut self) -> Clock {
        // Steady, uneven, and now and then going backwards.
        let script = self.rng.pick(&["0", "0", "0120110", "00900010500"]).into();
        Clock { cue: Cue { id: self.next_id(), script, shift: None }, time_type: self.time_type() }
    }
}
