//! Trees that the compiler has to split into several functions. Their scripts nearly always let a
//! tick pass, since chance alone would never reach the hundredth child or level.

use super::{Generator, Setting};
use crate::expr::{Cue, Fetch, Number, Span, Suffix, Test};
use crate::tree::{Kind, Node};

impl Generator {
    /// Takes each shape in turn.
    pub(super) fn large(&mut self, setting: &Setting, ordinal: usize) -> Node {
        if self.rng.percent(60) {
            return self.shape(setting, ordinal);
        }
        let callee = self.callee(setting, |this, inner| this.shape(inner, ordinal));
        self.call(setting, callee, 12)
    }

    fn shape(&mut self, setting: &Setting, ordinal: usize) -> Node {
        match ordinal % 12 {
            0 => self.wide_chain(setting, Kind::Sequence { implicit: false }, 'S'),
            1 => self.wide_chain(setting, Kind::Selector, 'F'),
            2 => self.wide_chain(setting, Kind::ReactiveSequence, 'S'),
            3 => self.wide_priority(setting, Kind::Priority),
            4 => self.wide_challenger(setting),
            5 => {
                let children = self.small_nodes(setting);
                self.parallel(children)
            }
            6 => {
                let children = self.small_nodes(setting);
                Node::new(self.control(setting, children.len()), children)
            }
            7 => self.wide_choice(setting),
            8 | 9 => {
                // The deeper ones have more nodes with data on a path than one type may nest.
                let levels = self.rng.between(100, 130) + 100 * (ordinal % 12 - 8);
                self.deep(setting, levels)
            }
            _ => {
                let children = (0..4).map(|_| self.node(setting, 70)).collect();
                if ordinal % 12 == 10 {
                    self.parallel(children)
                } else {
                    self.priority(setting, children)
                }
            }
        }
    }

    fn small_nodes(&mut self, setting: &Setting) -> Vec<Node> {
        let count = self.rng.between(70, 90);
        (0..count).map(|index| self.node(setting, 1 + index % 3)).collect()
    }

    /// A cue that gives `usual`, except that `percent` of them give `rare` now and then.
    fn mostly(&mut self, setting: &Setting, usual: char, rare: char, percent: usize) -> Cue {
        let mut script = vec![usual];
        if self.rng.percent(percent) {
            script = vec![usual; self.rng.between(13, 23)];
            let at = self.rng.below(script.len() - 1);
            let run = self.rng.between(1, 2);
            script[at..at + run].fill(rare);
        }
        self.cue_with(setting, script.into_iter().collect())
    }

    fn steady_test(&mut self, setting: &Setting, usual: char) -> Test {
        let rare = if usual == 'S' { 'F' } else { 'S' };
        Test::plain(self.mostly(setting, usual, rare, 6))
    }

    fn steady_condition(&mut self, setting: &Setting, usual: char) -> Node {
        Node::leaf(Kind::Condition(self.steady_test(setting, usual)))
    }

    fn brief_task(&mut self, setting: &Setting, usual: char) -> Node {
        let cue = self.mostly(setting, usual, 'R', 50);
        let mut task = Node::leaf(self.task(cue, setting));
        self.label(&mut task);
        task
    }

    fn wide_chain(&mut self, setting: &Setting, kind: Kind, go_on: char) -> Node {
        let mut setting = setting.clone();
        let force = if go_on == 'S' { Kind::ForceSuccess } else { Kind::ForceFailure };
        let mut children = Vec::new();
        // A reactive node with a `try` beneath it may have at most 100 children.
        let is_limited = self.uses_outros && matches!(kind, Kind::ReactiveSequence);
        let (least, most) = if is_limited { (80, 99) } else { (110, 160) };
        for _ in 0..self.rng.between(least, most) {
            children.push(match self.rng.below(10) {
                0 if matches!(kind, Kind::Sequence { .. }) => {
                    self.binder(&mut setting, Fetch::Plain)
                }
                1 | 2 => self.brief_task(&setting, go_on),
                3 if matches!(kind, Kind::ReactiveSequence) => {
                    Node::new(force.clone(), vec![self.node(&setting.instant(), 3)])
                }
                3 => {
                    let limit = Kind::Guard { test: self.test(&setting, "SF"), hard: true };
                    Node::new(force.clone(), vec![Node::new(limit, vec![self.node(&setting, 3)])])
                }
                _ => self.steady_condition(&setting, go_on),
            });
        }
        children.push(self.node(&setting, 8));
        Node::new(kind, children)
    }

    fn wide_choice(&mut self, setting: &Setting) -> Node {
        let children = self.small_nodes(setting);
        if setting.has_random && self.rng.percent(50) {
            return Node::new(self.random(setting, children.len()), children);
        }
        let scores = children.iter().map(|_| self.mostly(setting, '1', '9', 25)).collect();
        let margin = Some(self.cue(setting, "02"));
        Node::new(Kind::Utility { scores, margin, fallback: false }, children)
    }

    /// Takes each kind in turn, as the higher child of a `priority`. Most of its children are passed.
    pub(super) fn wide_chooser(&mut self, setting: &Setting, ordinal: usize) -> Node {
        let mut chooser = match ordinal % 4 {
            0 => self.wide_chain(setting, Kind::SequenceMemory, 'S'),
            _ => self.wide_chain(setting, Kind::RoundRobin, 'F'),
        };
        let positions = 0..chooser.children.len();
        if ordinal % 4 == 2 {
            let weights = positions.map(|_| Number::Literal(self.rng.below(4) as u32)).collect();
            chooser.kind = Kind::Random { weights, fallback: true, no_repeat: true };
        } else if ordinal % 4 == 3 {
            let scores = positions.map(|_| self.mostly(setting, '1', '9', 25)).collect();
            let margin = Some(self.cue(setting, "02"));
            chooser.kind = Kind::Utility { scores, margin, fallback: true };
        }
        let children = vec![chooser, self.protected_work(setting)];
        self.priority(setting, children)
    }

    pub(super) fn wide_priority(&mut self, setting: &Setting, kind: Kind) -> Node {
        let mut children = Vec::new();
        for _ in 0..self.rng.between(70, 99) {
            let test = Test::plain(self.mostly(setting, 'F', 'S', 20));
            children.push(match self.rng.below(30) {
                0 => self.interruption(setting, "FFFFFFFFFFFS"),
                1..4 => Node::new(Kind::Guard { test, hard: true }, vec![self.node(setting, 1)]),
                4..7 => Node::new(Kind::If(test), vec![self.protected_work(setting)]),
                _ => Node::new(Kind::If(test), vec![self.node(setting, 1)]),
            });
        }
        children.push(self.protected_work(setting));
        Node::new(kind, children)
    }

    /// A challenger that makes more tests than fit in one function before it acts.
    fn wide_challenger(&mut self, setting: &Setting) -> Node {
        let mut inner = setting.clone();
        let mut steps = Vec::new();
        for _ in 0..self.rng.between(140, 180) {
            steps.push(match self.rng.below(12) {
                0 => self.binder(&mut inner, Fetch::Plain),
                _ => self.steady_condition(&inner, 'S'),
            });
        }
        steps.push(Node::leaf(Kind::Condition(self.test(&inner, "SF"))));
        steps.push(self.node(&inner, 6));
        let incumbent = Node::new(Kind::Forever, vec![self.node(setting, 6)]);
        Node::new(
            self.priority_kind(setting),
            vec![Node::new(Kind::Sequence { implicit: false }, steps), incumbent],
        )
    }

    fn deep(&mut self, setting: &Setting, levels: usize) -> Node {
        if levels == 0 {
            return self.node(setting, 12);
        }
        if self.uses_outros && self.rng.percent(5) {
            let body = self.deep(setting, levels - 1);
            return self.with_outro(setting, body, 1);
        }
        let mut inner = setting.clone();
        let (kind, before) = self.level(&mut inner, levels);
        let mut children = Vec::from_iter(before);
        children.push(self.deep(&inner, levels - 1));
        let mut node = Node::new(kind, children);
        self.label(&mut node);
        node
    }

    /// One level of a deep tree, and any child before the next level. It is apart from `deep`
    /// because its frame is too large to recurse with.
    fn level(&mut self, setting: &mut Setting, levels: usize) -> (Kind, Option<Node>) {
        let sequence = Kind::Sequence { implicit: false };
        match self.rng.below(22) {
            0 | 1 => (sequence, Some(self.binder(setting, Fetch::Plain))),
            2..5 => (sequence, Some(self.steady_condition(setting, 'S'))),
            5 => (sequence, Some(self.brief_task(setting, 'S'))),
            6 | 7 => (Kind::Selector, Some(self.steady_condition(setting, 'F'))),
            8 | 9 => (self.priority_kind(setting), Some(self.steady_condition(setting, 'F'))),
            10 => (Kind::ReactiveSequence, Some(self.steady_condition(setting, 'S'))),
            11 => {
                let kind = Kind::Parallel { success: None, failure: None, on_conflict: None };
                (kind, Some(self.brief_task(setting, 'S')))
            }
            12 | 13 => {
                let test = self.steady_test(setting, 'S');
                (Kind::Guard { test, hard: self.rng.percent(30) }, None)
            }
            14 => (Kind::Finally { cue: self.cue(setting, "S"), takes_ending: true }, None),
            15 if setting.has_clock => {
                let span = Span::Literal { millis: 2000, suffix: Suffix::Seconds };
                (Kind::Timeout { span, hard: false }, None)
            }
            16 => (Kind::Retry(Number::Literal(2)), None),
            17 => (Kind::Fresh, None),
            18 if levels < 30 => (Kind::Uninterruptible, None),
            20 => (Kind::SequenceMemory, Some(self.steady_condition(setting, 'S'))),
            21 => (Kind::RoundRobin, Some(self.steady_condition(setting, 'F'))),
            _ => (Kind::Invert, None),
        }
    }
}
