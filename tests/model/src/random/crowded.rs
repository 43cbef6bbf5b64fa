//! Small trees built round meetings of nodes that chance seldom arranges.

use super::legality::can_fail_on_tests;
use super::{Generator, Setting};
use crate::expr::Number;
use crate::tree::{Kind, Node, OnConflict, Source};

impl Generator {
    /// Takes each shape in turn.
    pub(super) fn crowded(&mut self, setting: &Setting, ordinal: usize) -> Node {
        match ordinal % 7 {
            0 => self.queue_for_claims(setting),
            1 => {
                let children = self.protected_branches(setting);
                Node::new(self.control(setting, children.len()), children)
            }
            2 => {
                let children = self.protected_branches(setting);
                self.parallel(children)
            }
            3 => self.repeated_draws(setting),
            4 => self.emergency_stops(setting),
            5 => self.slots_under_priority(setting),
            _ => self.busy_challenger(setting),
        }
    }

    /// Branches with overlapping claims, so that waiters stand behind other waiters.
    fn queue_for_claims(&mut self, setting: &Setting) -> Node {
        let branch = |_| Node { claims: self.rng.between(1, 6) as u8, ..self.slow_task(setting) };
        let children = (0..7).map(branch).collect();
        let on_conflict = Some(OnConflict::Wait);
        Node::new(Kind::Parallel { success: Some(5), failure: None, on_conflict }, children)
    }

    /// Several branches that are protected at a verdict. The `finally` shows when each is halted.
    fn protected_branches(&mut self, setting: &Setting) -> Vec<Node> {
        let mut branches = Vec::new();
        for _ in 0..3 {
            let protected = Node::new(Kind::Uninterruptible, vec![self.slow_task(setting)]);
            let finally = Kind::Finally { cue: self.cue(setting, "S"), takes_ending: true };
            branches.push(Node::new(finally, vec![protected]));
        }
        branches.insert(self.rng.below(4), self.node(setting, 3));
        branches
    }

    /// A subtree with its own seed, which draws several times in one tick.
    fn repeated_draws(&mut self, setting: &Setting) -> Node {
        let (cue, item) = (self.cue(setting, "234"), self.binding(0));
        let inner = setting.instant().with(item);
        let callee = self.callee(&inner, |this, setting| {
            let children = (0..3).map(|_| this.node(setting, 1)).collect();
            let (weights, no_repeat) = (vec![Number::Literal(1); 3], this.rng.percent(50));
            let draw = Node::new(Kind::Random { weights, fallback: false, no_repeat }, children);
            Node::new(Kind::ForceSuccess, vec![draw])
        });
        let seed = Source::Own(self.next_id());
        self.trees.last_mut().expect("the callee").random = seed;
        Node::new(Kind::All(item, cue), vec![self.call(&inner, callee, 0)])
    }

    /// Hard and soft guards above a child that is mostly protected.
    fn emergency_stops(&mut self, setting: &Setting) -> Node {
        let mut children: Vec<_> = (0..4).map(|_| self.interruption(setting, "FFFFS")).collect();
        children.push(self.protected_work(setting));
        Node::new(self.priority_kind(setting), children)
    }

    /// A `guard` that may be hard, and may stand under a `log` or in a subtree.
    pub(super) fn interruption(&mut self, setting: &Setting, letters: &str) -> Node {
        match self.rng.below(6) {
            0 => Node::new(self.log(setting), vec![self.interruption(setting, letters)]),
            1 => {
                let callee = self.callee(setting, |this, inner| this.interruption(inner, letters));
                self.call(setting, callee, 2)
            }
            _ => {
                let (test, hard) = (self.test(setting, letters), self.rng.percent(60));
                Node::new(Kind::Guard { test, hard }, vec![self.node(setting, 3)])
            }
        }
    }

    pub(super) fn protected_work(&mut self, setting: &Setting) -> Node {
        let mut work = Node::new(Kind::Uninterruptible, vec![self.slow_task(setting)]);
        if self.uses_outros {
            let outro = self.scripted_task(setting, "RRSSF");
            work = Node::new(Kind::Try { on_end: self.rng.percent(35) }, vec![work, outro]);
        }
        Node::new(Kind::Forever, vec![work])
    }

    /// A `priority` whose higher children are bare slots, which a second tree passes on.
    fn slots_under_priority(&mut self, setting: &Setting) -> Node {
        let middle = self.callee(setting, |this, setting| {
            let base = this.callee(setting, |this, setting| {
                let (bare, logged) =
                    (Node::leaf(this.slot(setting)), Node::leaf(this.slot(setting)));
                let logged = Node::new(this.log(setting), vec![logged]);
                let children = vec![bare, logged, this.protected_work(setting)];
                Node::new(this.priority_kind(setting), children)
            });
            let bodies = vec![Node::leaf(this.slot(setting)), Node::leaf(this.slot(setting))];
            this.call_with(setting, base, bodies)
        });
        let first = self.interruption(setting, "FFFFS");
        let mut second = self.node(setting, 6);
        while !can_fail_on_tests(&second, &self.trees) {
            second = self.node(setting, 6);
        }
        self.call_with(setting, middle, vec![first, second])
    }

    /// An earlier child of a reactive node that has much to clean up if its first tick panics.
    fn busy_challenger(&mut self, setting: &Setting) -> Node {
        let branches = vec![self.slow_task(setting), self.subtree(setting, 5)];
        let finally = Kind::Finally { cue: self.cue(setting, "S"), takes_ending: true };
        let mut work = Node::new(finally, vec![self.parallel(branches)]);
        self.label(&mut work);
        let challenger = Node::new(Kind::If(self.test(setting, "FFS")), vec![work]);
        let incumbent = Node::new(Kind::Forever, vec![self.node(setting, 5)]);
        Node::new(Kind::ReactiveSelector, vec![challenger, incumbent])
    }

    pub(super) fn slow_task(&mut self, setting: &Setting) -> Node {
        self.scripted_task(setting, "RRRRRSSSF")
    }

    pub(super) fn scripted_task(&mut self, setting: &Setting, letters: &str) -> Node {
        let cue = self.cue(setting, letters);
        let mut task = Node::leaf(self.task(cue, setting));
        self.label(&mut task);
        task
    }
}
