//! Random nodes that choose a child, or remember one.

use super::{Generator, Setting};
use crate::tree::{Kind, Node};

impl Generator {
    pub(super) fn random(&mut self, setting: &Setting, count: usize) -> Kind {
        let fallback = self.rng.percent(55);
        self.random_with(setting, count, fallback)
    }

    fn random_with(&mut self, setting: &Setting, count: usize, fallback: bool) -> Kind {
        let weights = (0..count).map(|_| self.number(setting)).collect();
        Kind::Random { weights, fallback, no_repeat: self.rng.percent(45) }
    }

    pub(super) fn utility(&mut self, setting: &Setting, count: usize) -> Kind {
        let fallback = self.rng.percent(55);
        self.utility_with(setting, count, fallback)
    }

    fn utility_with(&mut self, setting: &Setting, count: usize, fallback: bool) -> Kind {
        let scores = (0..count).map(|_| self.cue(setting, "012334579NN")).collect();
        let margin = self.rng.percent(65).then(|| self.cue(setting, "01246"));
        Kind::Utility { scores, margin, fallback }
    }

    pub(super) fn once(&mut self) -> Kind {
        Kind::Once { remember: self.rng.percent(50) }
    }

    /// A composite with lasting state, through which a probe goes.
    pub(super) fn remembering(&mut self, setting: &Setting, children: Vec<Node>) -> Node {
        let kind = match self.rng.below(3) {
            0 if setting.has_random => {
                let weights = children.iter().map(|_| self.number(setting)).collect();
                Kind::Random { weights, fallback: true, no_repeat: true }
            }
            0 | 1 => Kind::RoundRobin,
            _ => Kind::SequenceMemory,
        };
        Node::new(kind, self.let_each_end(setting, children))
    }

    /// Any composite that chooses or remembers, and through which a probe goes.
    pub(super) fn chooser(&mut self, setting: &Setting, children: Vec<Node>) -> Node {
        let kind = match self.rng.below(5) {
            0 if setting.has_random => self.random_with(setting, children.len(), true),
            0 | 1 => self.utility_with(setting, children.len(), true),
            _ => return self.remembering(setting, children),
        };
        Node::new(kind, children)
    }
}
