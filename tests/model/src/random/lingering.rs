//! Trees in which halts that take time meet each other, and meet pauses.

use super::legality::CALL_DEPTH_IN_OUTRO;
use super::{Generator, Setting};
use crate::expr::{Fetch, Number, Test};
use crate::tree::{Kind, Node};

impl Generator {
    /// Takes each shape in turn, under a node that may order a second halt.
    pub(super) fn lingering(&mut self, setting: &Setting, index: usize) -> Node {
        let shape = match index % 11 {
            0 | 8 => self.stopped_winners(setting),
            1 => self.reactive_handovers(setting),
            2 => {
                let children = self.slow_branches(setting);
                Node::new(self.control(setting, children.len()), children)
            }
            3 => {
                let children = self.slow_branches(setting);
                self.parallel(children)
            }
            4 => {
                let children = self.slow_branches(setting);
                self.fickle_utility(setting, children, false)
            }
            5 => self.paused_outros(setting),
            6 => self.slots_in_outros(setting),
            7 | 9 => self.handovers_between_slots(setting),
            _ => self.wide_priority(setting, Kind::PriorityResume),
        };
        self.halter(setting, shape)
    }

    /// A node that now and then halts `child` softly.
    pub(super) fn halter(&mut self, setting: &Setting, child: Node) -> Node {
        match self.rng.below(5) {
            0 => {
                let limit = Node::leaf(Kind::WaitTicks(Number::Literal(9)));
                Node::new(Kind::Race { on_conflict: None }, vec![limit, child])
            }
            1 => Node::new(Kind::Priority, vec![self.seldom(setting, 2), child]),
            2 => Node::new(Kind::ReactiveSelector, vec![self.seldom(setting, 2), child]),
            _ => {
                let test = self.now_and_then(setting, 'F', 10);
                Node::new(Kind::Guard { test, hard: false }, vec![child])
            }
        }
    }

    /// A test that gives `rare` once or twice in a row in each round of its script. A script that
    /// was drawn by chance might never give it.
    pub(super) fn now_and_then(&mut self, setting: &Setting, rare: char, round: usize) -> Test {
        let usual = if rare == 'S' { 'F' } else { 'S' };
        let mut script = vec![usual; self.rng.between(round, round + 6)];
        let (at, run) = (self.rng.between(1, round - 2), self.rng.between(1, 2));
        script[at..at + run].fill(rare);
        Test::plain(self.cue_with(setting, script.into_iter().collect()))
    }

    /// A branch that mostly fails on its first test.
    pub(super) fn seldom(&mut self, setting: &Setting, size: usize) -> Node {
        Node::new(Kind::If(self.now_and_then(setting, 'S', 10)), vec![self.node(setting, size)])
    }

    /// A `try` beneath `levels` nodes that its halt has to pass through.
    pub(super) fn slow_to_halt(&mut self, setting: &Setting, levels: usize) -> Node {
        if levels == 0 {
            let (body, size) =
                (self.scripted_task(setting, "RRRRRRRRS"), self.rng.pick(&[1, 1, 4]));
            return self.with_outro(setting, body, size);
        }
        let kind = match self.rng.below(8) {
            0 => {
                let callee = self.callee(setting, |this, it| this.slow_to_halt(it, levels - 1));
                return self.call(setting, callee, 3);
            }
            1 | 2 if setting.has_clock => {
                Kind::Timeout { span: self.span(setting), hard: self.rng.percent(70) }
            }
            3 if setting.has_clock => self.cooldown(setting, 0),
            4 => Kind::Finally { cue: self.cue(setting, "S"), takes_ending: true },
            5 => {
                let body = self.slow_to_halt(setting, levels - 1);
                return self.with_outro(setting, body, 1);
            }
            _ => {
                Kind::Guard { test: self.now_and_then(setting, 'F', 7), hard: self.rng.percent(70) }
            }
        };
        Node::new(kind, vec![self.slow_to_halt(setting, levels - 1)])
    }

    fn slow_branches(&mut self, setting: &Setting) -> Vec<Node> {
        let mut branches: Vec<_> =
            (0..3).map(|levels| self.slow_to_halt(setting, levels)).collect();
        let protected = Node::new(Kind::Uninterruptible, vec![self.slow_task(setting)]);
        branches.insert(self.rng.below(4), self.with_outro(setting, protected, 1));
        branches
    }

    pub(super) fn fickle_utility(
        &mut self,
        setting: &Setting,
        children: Vec<Node>,
        fallback: bool,
    ) -> Node {
        let scores = children.iter().map(|_| self.cue(setting, "113799NN")).collect();
        Node::new(
            Kind::Utility { scores, margin: Some(self.cue(setting, "028")), fallback },
            children,
        )
    }

    /// Hard children above and between winners that have entered much before they act.
    fn stopped_winners(&mut self, setting: &Setting) -> Node {
        let mut children = Vec::new();
        for _ in 0..2 {
            children.push(self.interruption(setting, "FFFFFFFFS"));
            children.push(self.challenger(setting));
        }
        children.push(self.slow_to_halt(setting, 1));
        Node::new(Kind::Priority, children)
    }

    /// It stores a value, which has to last while it waits.
    pub(super) fn challenger(&mut self, setting: &Setting) -> Node {
        let test = Node::leaf(Kind::Condition(self.now_and_then(setting, 'S', 5)));
        let mut inner = setting.clone();
        let steps = vec![test, self.binder(&mut inner, Fetch::Plain), self.slow_to_act(&inner, 4)];
        Node::new(Kind::Sequence { implicit: false }, steps)
    }

    /// Some work beneath `levels` nodes that do not act.
    pub(super) fn slow_to_act(&mut self, setting: &Setting, levels: usize) -> Node {
        if levels == 0 {
            return self.node(setting, 2);
        }
        let mut inner = setting.clone();
        let mut condition = |letters| Node::leaf(Kind::Condition(self.test(setting, letters)));
        let (fails, holds) = (condition("FFFS"), condition("SSSF"));
        let (kind, before) = match self.rng.below(15) {
            0 | 1 => {
                let callee = self.callee(setting, |this, it| this.slow_to_act(it, levels - 1));
                return self.call(setting, callee, 3);
            }
            2 | 3 if setting.has_clock => {
                (Kind::Timeout { span: self.span(setting), hard: self.rng.percent(30) }, None)
            }
            4 | 9 | 10 if setting.has_clock => (self.cooldown(setting, 0), None),
            5 => (Kind::Guard { test: self.test(setting, "SSSF"), hard: false }, None),
            6 => (Kind::ReactiveSequence, Some(holds)),
            7 => (self.priority_kind(setting), Some(fails)),
            8 => (Kind::Sequence { implicit: false }, Some(self.binder(&mut inner, Fetch::Plain))),
            13 | 14 => {
                let children = vec![fails, self.slow_to_act(setting, levels - 1)];
                return self.chooser(setting, children);
            }
            _ => (Kind::Uninterruptible, None),
        };
        let work = self.slow_to_act(&inner, levels - 1);
        Node::new(kind, before.into_iter().chain([work]).collect())
    }

    /// Earlier children that have outros of their own, so that both sides may be slow to halt.
    fn reactive_handovers(&mut self, setting: &Setting) -> Node {
        let task = self.scripted_task(setting, "RRSF");
        let work = self.with_outro(setting, task, 1);
        let earlier = Node::new(Kind::If(self.now_and_then(setting, 'S', 4)), vec![work]);
        let mut children = vec![earlier, self.seldom(setting, 3)];
        let mut kind = Kind::ReactiveSelector;
        if self.rng.percent(60) {
            kind = Kind::ReactiveSequence;
            children = children.into_iter().map(|it| Node::new(Kind::Invert, vec![it])).collect();
        }
        children.push(self.slow_to_halt(setting, 1));
        Node::new(kind, children)
    }

    /// Nested pauses of timers, of a control, and of nodes that wait for outros.
    fn paused_outros(&mut self, setting: &Setting) -> Node {
        let callee = self.callee(setting, |this, inner| this.slow_to_halt(inner, 1));
        let (slow, directed) = (self.call(setting, callee, 3), self.slow_to_halt(setting, 0));
        let script = self.cue_with(setting, "0R0R0RaR0S".into());
        let control = Node::new(Kind::Control(script, self.lent(setting)), vec![directed]);
        let mut branches = vec![self.halter(setting, slow), control];
        // Two nodes share a job, so one finds it busy, also while the other is paused.
        let awaiting = self.awaiting(setting, "RRRRS", None);
        let mut rival = self.awaiting(setting, "RRRRS", None);
        if let (Kind::Await { job, .. }, Kind::Await { job: other, .. }) = (&awaiting, &mut rival) {
            *other = *job;
        }
        branches.extend([awaiting, rival].map(Node::leaf));
        if setting.has_clock {
            let pass = Node::leaf(Kind::Wait(self.span(setting)));
            let cooldown = self.cooldown(setting, 0);
            let pass = Node::new(cooldown, vec![pass]);
            branches.push(Node::new(Kind::Every(self.period(setting)), vec![pass]));
        }
        let branches = branches.into_iter().map(|it| Node::new(Kind::Forever, vec![it])).collect();
        let mut work = self.parallel(branches);
        for _ in 0..2 {
            let task = self.scripted_task(setting, "RSF");
            let slow = self.with_outro(setting, task, 1);
            let guard = Kind::Guard { test: self.now_and_then(setting, 'S', 6), hard: false };
            let higher = [self.interruption(setting, "FFFFFFFFFFS"), Node::new(guard, vec![slow])];
            work = Node::new(Kind::PriorityResume, higher.into_iter().chain([work]).collect());
        }
        work
    }

    /// A tree with a slot in each block of a `try`, used again in both of its own slots.
    fn slots_in_outros(&mut self, setting: &Setting) -> Node {
        let base = self.callee(setting, |this, setting| {
            let blocks = [setting, &setting.outro()].map(|block| Node::leaf(this.slot(block)));
            let node = Node::new(Kind::Try { on_end: this.rng.percent(40) }, blocks.into());
            let test = this.test(setting, "SSSF");
            Node::new(Kind::Guard { test, hard: false }, vec![node])
        });
        let mut inner_call = |setting: &Setting| {
            let innermost = setting.slot_body(CALL_DEPTH_IN_OUTRO - 1);
            let bodies = vec![self.slow_to_halt(&innermost, 1), self.node(&innermost, 2)];
            self.call_with(setting, base, bodies)
        };
        let bodies = vec![inner_call(setting), inner_call(setting)];
        self.call_with(setting, base, bodies)
    }

    /// A `priority` whose winner and loser are both written by its caller.
    fn handovers_between_slots(&mut self, setting: &Setting) -> Node {
        let base = self.callee(setting, |this, setting| {
            Node::new(Kind::Priority, (0..3).map(|_| Node::leaf(this.slot(setting))).collect())
        });
        let stop = self.interruption(setting, "FFFFFFFFS");
        let bodies = vec![stop, self.challenger(setting), self.slow_to_halt(setting, 1)];
        let call = self.call_with(setting, base, bodies);
        Node::new(Kind::PriorityResume, vec![self.seldom(setting, 2), call])
    }
}
