//! Trees of timers, tests and loops, which are seldom polled and so often sleep.

use super::{Generator, Setting};
use crate::expr::Number;
use crate::tree::{Kind, Node};

impl Generator {
    pub(super) fn drowsy(&mut self, setting: &Setting) -> Node {
        if !setting.has_clock {
            return self.body(setting, 20);
        }
        let mut children: Vec<_> = (0..3).map(|_| self.drowsy_node(setting, 7)).collect();
        children.push(Node::leaf(Kind::WaitUntil(self.test(setting, "FFFFFS"))));
        self.priority(setting, children)
    }

    fn drowsy_node(&mut self, setting: &Setting, size: usize) -> Node {
        if size <= 1 {
            return Node::leaf(self.drowsy_leaf(setting));
        }
        if self.uses_outros && self.rng.percent(25) {
            let blocks = [size - 1, size / 3].map(|size| self.drowsy_node(setting, size));
            return Node::new(Kind::Try { on_end: self.rng.percent(35) }, blocks.into());
        }
        let kind = match self.rng.below(22) {
            0..9 if size > 2 => return self.drowsy_composite(setting, size),
            0..12 => self.cooldown(setting, 30),
            12 => Kind::Timeout { span: self.span(setting), hard: self.rng.percent(30) },
            13 | 14 => Kind::UntilFailure,
            15 => Kind::UntilSuccess,
            16 => Kind::Repeat(Number::Literal(2)),
            17 => self.once(),
            18 => Kind::Uninterruptible,
            19 => Kind::ForceFailure,
            _ => Kind::Guard { test: self.test(setting, "SSF"), hard: self.rng.percent(30) },
        };
        Node::new(kind, vec![self.drowsy_node(setting, size - 1)])
    }

    fn drowsy_composite(&mut self, setting: &Setting, size: usize) -> Node {
        let sizes = self.rng.split(size - 1, 2);
        let children = sizes.into_iter().map(|size| self.drowsy_node(setting, size)).collect();
        match self.rng.below(11) {
            0 => self.priority(setting, children),
            1 => self.parallel(children),
            2 => Node::new(Kind::ReactiveSelector, children),
            8..11 => self.chooser(setting, children),
            3 | 4 => Node::new(Kind::Selector, children),
            _ => Node::new(Kind::Sequence { implicit: false }, children),
        }
    }

    fn drowsy_leaf(&mut self, setting: &Setting) -> Kind {
        match self.rng.below(10) {
            0..4 => Kind::Condition(self.test(setting, "SF")),
            4 | 5 => Kind::Wait(self.span(setting)),
            6 => Kind::Fired(self.event(setting)),
            7 => Kind::Changed(self.cue(setting, "012")),
            8 => self.action(setting),
            _ => self.awaiting(setting, "RRSF", None),
        }
    }
}
