//! Trees in which nodes that choose or remember meet probes, outros and pauses.

use super::{Generator, Setting};
use crate::expr::Shared;
use crate::tree::{Kind, Node};

impl Generator {
    /// Takes each shape in turn.
    pub(super) fn contested(&mut self, setting: &Setting, ordinal: usize) -> Node {
        let shape = match ordinal % 11 {
            0..3 => self.probed_leaders(setting),
            3 | 4 => {
                let utility = self.probed_leaders(setting);
                self.above_slow_work(setting, utility)
            }
            5 => self.leaders_in_slots(setting),
            6..9 => {
                let children = (0..3).map(|_| self.contender(setting)).collect();
                let chooser = self.chooser(setting, children);
                self.above_slow_work(setting, chooser)
            }
            9 => self.choices_for_each_item(setting),
            _ => self.rivals_for_a_cooldown(setting),
        };
        if ordinal.is_multiple_of(3) {
            let pauser = self.interruption(setting, "FFFFS");
            return Node::new(Kind::PriorityResume, vec![pauser, shape]);
        }
        self.halter(setting, shape)
    }

    fn above_slow_work(&mut self, setting: &Setting, higher: Node) -> Node {
        let higher = Node::new(Kind::If(self.test(setting, "SF")), vec![higher]);
        let lower = Node::new(Kind::Forever, vec![self.slow_to_halt(setting, 0)]);
        Node::new(Kind::Priority, vec![higher, lower])
    }

    /// A `utility(fallback, margin)` whose leaders often have to wait for an outro.
    fn probed_leaders(&mut self, setting: &Setting) -> Node {
        let mut children: Vec<_> = (0..3).map(|_| self.contender(setting)).collect();
        children.insert(self.rng.below(2), self.slow_to_halt(setting, 0));
        self.fickle_utility(setting, children, true)
    }

    /// A child that may end on tests alone, may fail once it has acted, or may be slow to halt.
    fn contender(&mut self, setting: &Setting) -> Node {
        let work = match self.rng.below(8) {
            0 => return Node::leaf(Kind::Condition(self.test(setting, "SFF"))),
            1 => self.scripted_task(setting, "RFF"),
            2 | 3 => self.slow_to_act(setting, 2),
            _ => self.slow_to_halt(setting, 0),
        };
        Node::new(
            Kind::Guard { test: self.test(setting, "SSSF"), hard: self.rng.percent(20) },
            vec![work],
        )
    }

    /// The same, with children that are written by the caller or are defaults.
    fn leaders_in_slots(&mut self, setting: &Setting) -> Node {
        let base = self.callee(setting, |this, inner| {
            let slots =
                (0..3).map(|_| this.slot_with_default(inner, |it| it.slow_to_halt(inner, 0)));
            let slots = slots.collect();
            this.fickle_utility(inner, slots, true)
        });
        self.call_filling(setting, base, Self::contender)
    }

    /// A chooser that is ticked several times in one tick, and in a probe.
    fn choices_for_each_item(&mut self, setting: &Setting) -> Node {
        let (cue, item) = (self.cue(setting, "234"), self.binding(0));
        let inner = setting.instant().with(item);
        let tests = (0..3).map(|_| Node::leaf(Kind::Condition(self.test(&inner, "SF")))).collect();
        let all = Node::new(Kind::All(item, cue), vec![self.chooser(&inner, tests)]);
        self.above_slow_work(setting, all)
    }

    /// Branches that start one cooldown while another is running under it, one of them under `fresh`.
    fn rivals_for_a_cooldown(&mut self, setting: &Setting) -> Node {
        let shared = Some(self.rng.pick(&[Shared::Board, Shared::Context(0)]));
        let branches = [Kind::Fresh, Kind::Invert, Kind::ForceSuccess].map(|above| {
            let (span, after_success) = (self.span(setting), self.rng.percent(30));
            let work = vec![self.scripted_task(setting, "RRSF")];
            let cooldown = Node::new(Kind::Cooldown { span, after_success, shared }, work);
            Node::new(Kind::Forever, vec![Node::new(above, vec![cooldown])])
        });
        self.parallel(branches.into())
    }
}
