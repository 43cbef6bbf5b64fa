//! Trees in which defaults, values and errors pass between callers and their subtrees.

use super::subtrees::Callee;
use super::{Generator, Setting};
use crate::expr::{Cue, Fetch, Input, Test};
use crate::tree::{ErrorSetting, Kind, Node, OnConflict};

impl Generator {
    /// Takes each shape in turn.
    pub(super) fn relayed(&mut self, setting: &Setting, ordinal: usize) -> Node {
        match ordinal % 5 {
            0 => self.handed_values(setting),
            1 => self.errors_before_bodies(setting),
            2 => self.defaults_under_priority(setting),
            3 => self.defaults_under_fresh(setting),
            _ => self.claims_of_defaults(setting),
        }
    }

    /// Two uses of a tree side by side, which differ in what they fill.
    fn twice(
        &mut self,
        setting: &Setting,
        callee: Callee,
        body: fn(&mut Self, &Setting) -> Node,
    ) -> Node {
        let looped = |_| Node::new(Kind::Forever, vec![self.call_filling(setting, callee, body)]);
        let branches = (0..2).map(looped).collect();
        self.parallel(branches)
    }

    /// Values that a second tree hands on, to bodies that read them even as they are halted.
    fn handed_values(&mut self, setting: &Setting) -> Node {
        let middle = self.callee(setting, |this, setting| {
            let base = this.callee(setting, |this, setting| {
                let (cue, item) = (this.cue(setting, "123"), this.binding(50));
                let mut inner = setting.with(item);
                let steps =
                    vec![this.binder(&mut inner, Fetch::Plain), Node::leaf(this.slot(&inner))];
                let pass = Node::new(Kind::Sequence { implicit: true }, steps);
                let each = Node::new(Kind::For(item, cue), vec![pass]);
                this.halter(setting, each)
            });
            this.call_filling(setting, base, |this, inner| match this.may_add_slot(inner) {
                true => this.forwarding_slot(inner),
                false => this.reader_of_values(inner),
            })
        });
        self.twice(setting, middle, Self::reader_of_values)
    }

    fn reader_of_values(&mut self, setting: &Setting) -> Node {
        let work = self.slow_to_halt(setting, 0);
        setting.values.iter().rev().take(2).fold(work, |work, &value| {
            let cue = Cue { shift: Some(Input::Value(value)), ..self.cue(setting, "S") };
            Node::new(Kind::Finally { cue, takes_ending: false }, vec![work])
        })
    }

    /// A subtree that hands an error to its caller, and then runs a body that looks at it.
    fn errors_before_bodies(&mut self, setting: &Setting) -> Node {
        let error = Some(ErrorSetting { is_super: true, is_widened: false });
        let base = self.callee(setting, |this, inner| {
            let inner = &Setting { error, ..inner.clone() };
            let test = Test { fallible: true, ..Test::plain(this.cue(inner, "EEFS")) };
            let tries = vec![Node::leaf(Kind::Condition(test)), Node::leaf(this.slot(inner))];
            Node::new(Kind::Selector, tries)
        });
        self.trees[base.tree].error = error;
        let call = self.call_filling(setting, base, Self::reader_of_fault);
        let (last, work) = (self.reader_of_fault(setting), self.slow_task(setting));
        let steps = vec![call, last, Node::leaf(self.action(setting))];
        let higher = Node::new(Kind::Sequence { implicit: false }, steps);
        self.priority(setting, vec![higher, work])
    }

    fn reader_of_fault(&mut self, setting: &Setting) -> Node {
        let mut test = self.test(setting, "SSFF");
        test.cue.shift = Some(Input::Fault);
        Node::leaf(Kind::Condition(test))
    }

    /// A `priority` that relies on slots, whose defaults may be hard children or other slots.
    fn defaults_under_priority(&mut self, setting: &Setting) -> Node {
        let stop = |this: &mut Self, setting: &Setting| this.interruption(setting, "FFFFS");
        let base = self.callee(setting, |this, inner| {
            let slot = |this: &mut Self| this.slot_with_default(inner, |it| stop(it, inner));
            let children =
                vec![slot(this), this.slot_with_default(inner, slot), this.protected_work(inner)];
            Node::new(this.priority_kind(inner), children)
        });
        self.twice(setting, base, stop)
    }

    /// A `fresh` resets the memory in a default, and not that in a body.
    fn defaults_under_fresh(&mut self, setting: &Setting) -> Node {
        let base = self.callee(setting, |this, inner| {
            let slots = (0..2).map(|_| this.slot_with_default(inner, |it| it.brief_memory(inner)));
            let selector = Node::new(Kind::Selector, slots.collect());
            Node::new(Kind::Fresh, vec![selector])
        });
        self.twice(setting, base, Self::brief_memory)
    }

    fn brief_memory(&mut self, setting: &Setting) -> Node {
        let tasks = (0..2).map(|_| self.scripted_task(setting, "RSF")).collect();
        self.remembering(setting, tasks)
    }

    /// Branches that conflict only through defaults, which claim even when they are replaced.
    fn claims_of_defaults(&mut self, setting: &Setting) -> Node {
        let base = self.callee(setting, |this, inner| {
            this.slot_with_default(inner, |it| Node { claims: 1, ..it.slow_task(inner) })
        });
        let body = self.slow_task(setting);
        let filled = self.call_with(setting, base, vec![body]);
        let branches = vec![filled, self.call(setting, base, 2), self.call(setting, base, 2)];
        let on_conflict = Some(OnConflict::Wait);
        Node::new(Kind::Parallel { success: Some(2), failure: None, on_conflict }, branches)
    }
}
