//! Random composites and decorators. A `size` is roughly a number of nodes.

use super::legality::{can_fail_on_tests, claims_conflict};
use super::{Generator, Setting};
use crate::expr::Fetch;
use crate::tree::{Kind, Node, OnConflict, RESOURCES};

/// The most nodes in a slot's body or under `all` or `any`.
pub(super) const SMALL: usize = 14;

impl Generator {
    pub(super) fn node(&mut self, setting: &Setting, size: usize) -> Node {
        let mut node = match self.rng.below(10) {
            _ if self.uses_outros && self.rng.percent(16) => self.try_node(setting, size),
            _ if self.may_add_slot(setting) && self.rng.percent(12) => {
                self.slot_with_default(setting, |this| this.body(setting, size.clamp(2, SMALL) - 1))
            }
            _ if size <= 1 => Node::leaf(self.leaf(setting)),
            0 => self.subtree(setting, size),
            1..6 if size > 2 => self.composite(setting, size),
            _ => self.decorator(setting, size),
        };
        self.label(&mut node);
        self.claim(&mut node, 8);
        node
    }

    /// Some labels are the names in the node's calls, which ties those to what an observer hears.
    pub(super) fn label(&mut self, node: &mut Node) {
        node.label = match &node.kind {
            Kind::Task { cue, .. } => Some(format!("a{}", cue.id)),
            // An attempt may end the test before its call is made.
            Kind::Condition(test) => test.attempt.is_none().then(|| format!("c{}", test.cue.id)),
            Kind::Finally { cue, .. } => Some(format!("f{}", cue.id)),
            _ => self.rng.percent(15).then(|| format!("n{}", self.next_id())),
        };
    }

    fn claim(&mut self, node: &mut Node, percent: usize) {
        if self.uses_claims && self.rng.percent(percent) {
            node.claims = 1 << self.rng.below(RESOURCES.len());
            if self.rng.percent(30) {
                node.claims |= 1 << self.rng.below(RESOURCES.len());
            }
        }
    }

    /// The contents of a one-child position.
    pub(super) fn body(&mut self, setting: &Setting, size: usize) -> Node {
        if size > 2 && self.rng.percent(15) {
            let count = self.rng.between(2, 3);
            self.sequence(setting, size, count, true)
        } else {
            self.node(setting, size)
        }
    }

    fn nodes(&mut self, setting: &Setting, size: usize, count: usize) -> Vec<Node> {
        self.rng.split(size - 1, count).into_iter().map(|size| self.node(setting, size)).collect()
    }

    fn composite(&mut self, setting: &Setting, size: usize) -> Node {
        let count = self.rng.pick(&[1, 2, 2, 2, 2, 3, 3, 3, 4, 5]).min(size - 1);
        let kind = match self.rng.below(33) {
            0..4 => return self.sequence(setting, size, count, false),
            4 | 5 => {
                let children = self.nodes(setting, size, count);
                return Node::new(Kind::Selector, self.let_each_end(setting, children));
            }
            6..11 => {
                let children = self.nodes(setting, size, count);
                return self.priority(setting, children);
            }
            11..16 if setting.may_run() => {
                let children = self.nodes(setting, size, count);
                return self.parallel(children);
            }
            16 | 17 => return self.branch(setting, size),
            18 => return self.matcher(setting, size),
            19 => Kind::ReactiveSequence,
            20 => Kind::ReactiveSelector,
            21 | 26 | 27 if setting.has_random => self.random(setting, count),
            22 | 23 | 28 => self.utility(setting, count),
            29..33 => {
                let kind =
                    if self.rng.percent(50) { Kind::RoundRobin } else { Kind::SequenceMemory };
                let children = self.nodes(setting, size, count);
                return Node::new(kind, self.let_each_end(setting, children));
            }
            24 | 25 if setting.may_run() => self.control(setting, count),
            _ => return self.composite(setting, size),
        };
        Node::new(kind, self.nodes(setting, size, count))
    }

    fn sequence(&mut self, setting: &Setting, size: usize, count: usize, implicit: bool) -> Node {
        let mut inner = setting.clone();
        let mut children = Vec::new();
        for size in self.rng.split(size - 1, count) {
            while self.rng.percent(20) {
                let fetch = self.rng.pick(&[Fetch::Plain, Fetch::Option, Fetch::Result]);
                children.push(if inner.may_run() && self.rng.percent(25) {
                    self.awaited_binder(&mut inner)
                } else {
                    self.binder(&mut inner, fetch)
                });
            }
            children.push(self.node(&inner, size));
        }
        Node::new(Kind::Sequence { implicit }, self.let_each_end(setting, children))
    }

    /// Guards each endless loop that has a sibling after it.
    pub(super) fn let_each_end(&mut self, setting: &Setting, children: Vec<Node>) -> Vec<Node> {
        let is_endless =
            |_: &Self, node: &Node| matches!(node.kind, Kind::Forever | Kind::Every(_));
        self.guard_all_but_last(setting, children, "SSSF", is_endless)
    }

    pub(super) fn priority(&mut self, setting: &Setting, children: Vec<Node>) -> Node {
        let always_acts = |this: &Self, node: &Node| !can_fail_on_tests(node, &this.trees);
        let children = self.guard_all_but_last(setting, children, "SFF", always_acts);
        Node::new(self.priority_kind(setting), children)
    }

    pub(super) fn priority_kind(&mut self, setting: &Setting) -> Kind {
        let pauses = self.uses_pausing && setting.may_run() && self.rng.percent(55);
        if pauses { Kind::PriorityResume } else { Kind::Priority }
    }

    fn guard_all_but_last(
        &mut self,
        setting: &Setting,
        mut children: Vec<Node>,
        letters: &str,
        needs_guard: fn(&Self, &Node) -> bool,
    ) -> Vec<Node> {
        let last = children.pop();
        let guarded = children.into_iter().map(|child| {
            if !needs_guard(self, &child) {
                return child;
            }
            let test = self.test(setting, letters);
            let kind = if self.rng.percent(50) {
                Kind::Guard { test, hard: self.rng.percent(30) }
            } else {
                Kind::If(test)
            };
            Node::new(kind, vec![child])
        });
        guarded.chain(last).collect()
    }

    pub(super) fn parallel(&mut self, mut children: Vec<Node>) -> Node {
        children.iter_mut().for_each(|child| self.claim(child, 70));
        let on_conflict = (self.uses_claims && claims_conflict(&children, &self.trees)
            || self.rng.percent(5))
        .then(|| self.rng.pick(&[OnConflict::Wait, OnConflict::Wait, OnConflict::Fail]));
        let mut threshold = || self.rng.percent(60).then(|| self.rng.between(1, children.len()));
        let (success, failure) = (threshold(), threshold());
        if children.len() < 10 && self.rng.percent(30) {
            return Node::new(Kind::Race { on_conflict }, children);
        }
        Node::new(Kind::Parallel { success, failure, on_conflict }, children)
    }

    fn branch(&mut self, setting: &Setting, size: usize) -> Node {
        let test = self.test(setting, "SSF");
        let children = match self.rng.below(4) {
            0 => vec![self.body(setting, size - 1)],
            1 if size > 2 => vec![self.body(setting, size / 3), self.branch(setting, size * 2 / 3)],
            _ => vec![self.body(setting, size / 2), self.body(setting, size / 2)],
        };
        Node::new(Kind::If(test), children)
    }

    fn matcher(&mut self, setting: &Setting, size: usize) -> Node {
        let (cue, binding) = (self.cue(setting, "00123489"), self.binding(0));
        let arms = vec![
            self.node(setting, size / 4),
            self.node(&setting.with(binding), size / 2),
            self.node(setting, size / 4),
        ];
        Node::new(Kind::Match(cue, binding), arms)
    }

    /// Half of the controls tick each child in turn, and the rest ask for anything at all.
    pub(super) fn control(&mut self, setting: &Setting, count: usize) -> Kind {
        let ticks = &"0123"[..count.min(4)];
        let halts = &"abcd"[..count.min(4)];
        let cue = if self.rng.percent(50) {
            let halt = char::from(self.rng.pick(halts.as_bytes()));
            let end = self.rng.pick(&['S', 'F']);
            self.cue_with(setting, format!("{ticks}Ry{halt}R{ticks}R{halt}{end}"))
        } else {
            let letters = format!("{ticks}{ticks}{ticks}{halts}yyxz5fRRRSF");
            let script = (0..23).map(|_| char::from(self.rng.pick(letters.as_bytes()))).collect();
            self.cue_with(setting, script)
        };
        Kind::Control(cue, self.lent(setting))
    }

    fn decorator(&mut self, setting: &Setting, size: usize) -> Node {
        let (may_run, has_clock) = (setting.may_run(), setting.has_clock);
        let kind = match self.rng.below(38) {
            0 => Kind::Invert,
            1 => Kind::ForceSuccess,
            2 => Kind::ForceFailure,
            3..6 => Kind::Guard { test: self.test(setting, "SSSSF"), hard: self.rng.percent(30) },
            6 if may_run => Kind::Repeat(self.count(setting)),
            7 | 36 if may_run => Kind::Retry(self.count(setting)),
            8 if may_run => Kind::Forever,
            9 if may_run => Kind::UntilFailure,
            10 if may_run => Kind::UntilSuccess,
            11 if may_run && has_clock => Kind::Every(self.period(setting)),
            12..15 if may_run && has_clock => {
                Kind::Timeout { span: self.span(setting), hard: self.rng.percent(30) }
            }
            15..17 if has_clock => self.cooldown(setting, 40),
            17 if size < SMALL => self.once(),
            18 | 19 => return self.fresh(setting, size),
            20..23 => {
                Kind::Finally { cue: self.cue(setting, "S"), takes_ending: self.rng.percent(60) }
            }
            23..29 if may_run => Kind::Uninterruptible,
            29 => self.log(setting),
            30 | 37 if may_run => {
                let (cue, item) = (self.cue(setting, "0122334"), self.binding(30));
                return Node::new(
                    Kind::For(item, cue),
                    vec![self.body(&setting.with(item), size - 1)],
                );
            }
            31 | 32 if size <= SMALL => return self.quantifier(setting, size),
            33..36 => return self.subtree(setting, size),
            _ => return self.decorator(setting, size),
        };
        Node::new(kind, vec![self.body(setting, size - 1)])
    }

    /// A `fresh` shows only over lasting state, so it is often given some.
    fn fresh(&mut self, setting: &Setting, size: usize) -> Node {
        let child = match self.rng.below(4) {
            0 => Node::new(self.once(), vec![self.body(setting, size - 1)]),
            2 if size > 2 => {
                let children = self.nodes(setting, size - 1, 2);
                self.remembering(setting, children)
            }
            1 => self.subtree(setting, size),
            _ => self.body(setting, size - 1),
        };
        Node::new(Kind::Fresh, vec![child])
    }

    fn quantifier(&mut self, setting: &Setting, size: usize) -> Node {
        let (cue, item) = (self.cue(setting, "0122334"), self.binding(20));
        let kind = if self.rng.percent(50) { Kind::All(item, cue) } else { Kind::Any(item, cue) };
        Node::new(kind, vec![self.body(&setting.instant().with(item), size - 1)])
    }
}
