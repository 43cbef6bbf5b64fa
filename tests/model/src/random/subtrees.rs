//! Random trees, and the calls between them.

use std::mem;

use super::legality::CALL_DEPTH_IN_OUTRO;
use super::nodes::SMALL;
use super::{Generator, Pace, Setting};
use crate::expr::Cue;
use crate::tree::{Clock, Kind, Node, Source, Tree};

const MOST_SLOTS: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Callee {
    tree: usize,
    slots: usize,
    /// What each slot allows its body.
    call_depths: [usize; MOST_SLOTS],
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
        let mut call_depths = [0; MOST_SLOTS];
        call_depths[..slots.len()].copy_from_slice(&slots);
        Callee {
            tree: self.trees.len() - 1,
            slots: slots.len(),
            call_depths,
            is_instant: !caller.may_run(),
        }
    }

    /// Uses `callee`, sharing about `size` nodes among its slots.
    pub(super) fn call(&mut self, setting: &Setting, callee: Callee, size: usize) -> Node {
        let slot_body = |&call_depth: &usize| {
            let setting = &setting.slot_body(call_depth);
            if self.may_add_slot(setting) && self.rng.percent(50) {
                return Node::leaf(self.slot(setting));
            }
            let share = size / callee.slots;
            let is_small = self.callees.iter().any(|small| small.tree == callee.tree);
            if is_small && share > 0 && setting.call_depth > 0 && self.rng.percent(25) {
                return self.call(setting, callee, share - 1);
            }
            let share = share + self.rng.below(2);
            self.node(setting, share)
        };
        let bodies = callee.call_depths[..callee.slots].iter().map(slot_body).collect();
        self.call_with(setting, callee, bodies)
    }

    pub(super) fn call_with(
        &mut self,
        setting: &Setting,
        callee: Callee,
        bodies: Vec<Node>,
    ) -> Node {
        let parameters = self.trees[callee.tree].parameters.len();
        let arguments = (0..parameters).map(|_| self.number(setting)).collect();
        Node::new(Kind::Subtree { tree: callee.tree, arguments }, bodies)
    }

    pub(super) fn may_add_slot(&self, setting: &Setting) -> bool {
        setting.may_run() && setting.may_have_slots && self.slots.len() < MOST_SLOTS
    }

    pub(super) fn slot(&mut self, setting: &Setting) -> Kind {
        let limit = if setting.in_outro { CALL_DEPTH_IN_OUTRO } else { usize::MAX };
        self.slots.push(limit.min(setting.call_depth));
        Kind::Slot(self.slots.len() - 1)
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
        (setting.may_run() || callee.is_instant)
            && (setting.call_depth > 0 || callee.slots == 0)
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
        let blackboard = self.rng.percent(60).then(|| self.rng.below(5) as u32);
        let clock = self.source(caller.is_some_and(|caller| caller.has_clock), Self::clock);
        let random = self.source(caller.is_some_and(|caller| caller.has_random), Self::next_id);
        let setting = Setting {
            values: parameters.clone(),
            has_board: blackboard.is_some(),
            has_clock: clock.is_present(),
            has_random: random.is_present(),
            may_have_slots: caller.is_some_and(|caller| caller.call_depth > 0),
            in_outro: false,
            call_depth: usize::MAX,
            pace: if caller.is_none_or(Setting::may_run) {
                Pace::Any
            } else {
                Pace::InstantSubtree
            },
        };
        Tree { parameters, blackboard, clock, random, body: body(self, &setting) }
    }

    fn source<T>(&mut self, may_inherit: bool, own: fn(&mut Self) -> T) -> Source<T> {
        match self.rng.below(10) {
            0 => Source::Absent,
            1..7 if may_inherit => Source::Super,
            _ => Source::Own(own(self)),
        }
    }

    fn clock(&mut self) -> Clock {
        // Steady, uneven, and now and then going backwards.
        let script = self.rng.pick(&["0", "0", "0120110", "00900010500"]).into();
        Clock { cue: Cue { id: self.next_id(), script, shift: None }, time_type: self.time_type() }
    }
}
