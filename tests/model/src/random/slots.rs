//! Random slots, and the bodies that calls give them.

use super::legality::CALL_DEPTH_IN_OUTRO;
use super::subtrees::Callee;
use super::{Generator, Setting};
use crate::expr::Binding;
use crate::tree::{Fill, Handed, Kind, Node};

const MOST_SLOTS: usize = 4;

/// What a caller has to know of a slot.
#[derive(Clone)]
pub(super) struct Opening {
    /// The [`Setting::call_depth`] of its body.
    call_depth: usize,
    has_default: bool,
    names: Vec<Binding>,
}

impl Generator {
    pub(super) fn may_add_slot(&self, setting: &Setting) -> bool {
        setting.may_run() && setting.may_have_slots && self.slots.len() < MOST_SLOTS
    }

    /// A slot with no default, which hands over some of the latest values.
    pub(super) fn slot(&mut self, setting: &Setting) -> Kind {
        let mut handed = Vec::new();
        for &value in setting.values.iter().rev().take(3) {
            if self.rng.percent(70) {
                handed.push(Handed { name: Binding { id: self.next_id(), ..value }, value });
            }
        }
        let limit = if setting.in_outro { CALL_DEPTH_IN_OUTRO } else { usize::MAX };
        let names = handed.iter().map(|it| it.name).collect();
        let call_depth = limit.min(setting.call_depth);
        self.slots.push(Opening { call_depth, has_default: false, names });
        Kind::Slot { index: self.slots.len() - 1, handed }
    }

    pub(super) fn slot_with_default(
        &mut self,
        setting: &Setting,
        default: impl FnOnce(&mut Self) -> Node,
    ) -> Node {
        let kind = self.slot(setting);
        self.slots.last_mut().expect("the slot").has_default = true;
        Node::new(kind, vec![default(self)])
    }

    /// A slot that is the whole body of another.
    pub(super) fn forwarding_slot(&mut self, setting: &Setting) -> Node {
        if self.rng.percent(25) {
            return self.slot_with_default(setting, |this| this.node(setting, 1));
        }
        Node::leaf(self.slot(setting))
    }

    /// Leaves about half of the slots that have a default unfilled, and gives the others a `body`.
    pub(super) fn call_filling(
        &mut self,
        setting: &Setting,
        callee: Callee,
        mut body: impl FnMut(&mut Self, &Setting) -> Node,
    ) -> Node {
        let mut bodies = Vec::new();
        for (slot, opening) in self.slots_of_trees[callee.tree].clone().into_iter().enumerate() {
            if opening.has_default && self.rng.percent(50) {
                continue;
            }
            // A call within a body for the same tree must not shadow what that body has received.
            let mut received = opening.names;
            received.retain(|name| !setting.values.contains(name) && self.rng.percent(80));
            if self.rng.percent(30) {
                received.reverse();
            }
            let mut inner = setting.slot_body(opening.call_depth);
            inner.values.extend(&received);
            bodies.push((Fill { slot, received }, body(self, &inner)));
        }
        self.call_giving(setting, callee, bodies)
    }
}
