//! Random `try` nodes, whose outros mostly end within a few ticks.

use super::{Generator, Setting};
use crate::expr::Number;
use crate::tree::{Kind, Node};

impl Generator {
    pub(super) fn try_node(&mut self, setting: &Setting, size: usize) -> Node {
        let outro_size = (size / 3).min(6);
        let body = match size - outro_size {
            ..=2 => self.labelled_leaf(setting),
            rest => self.body(setting, rest - 1),
        };
        self.with_outro(setting, body, outro_size)
    }

    pub(super) fn with_outro(&mut self, setting: &Setting, body: Node, size: usize) -> Node {
        let outro = self.outro(&setting.outro(), size);
        Node::new(Kind::Try { on_end: self.rng.percent(35) }, vec![body, outro])
    }

    fn outro(&mut self, setting: &Setting, size: usize) -> Node {
        match self.rng.below(10) {
            _ if !setting.may_run() => self.body(setting, size),
            0..3 if self.may_add_slot(setting) => Node::leaf(self.slot(setting)),
            0..7 if size <= 1 => self.scripted_task(setting, "RRRSSF"),
            0..4 => {
                let limit = Node::leaf(Kind::WaitTicks(Number::Literal(3)));
                Node::new(Kind::Race { on_conflict: None }, vec![self.node(setting, size), limit])
            }
            _ => self.body(setting, size),
        }
    }

    fn labelled_leaf(&mut self, setting: &Setting) -> Node {
        let mut leaf = Node::leaf(self.leaf(setting));
        self.label(&mut leaf);
        leaf
    }
}
