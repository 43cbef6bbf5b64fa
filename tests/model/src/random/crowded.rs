//! Small trees built round meetings of nodes that chance seldom arranges.

use super::{Generator, Setting};
use crate::expr::Number;
use crate::tree::{Kind, Node, OnConflict, Source};

impl Generator {
    /// Takes each shape in turn.
    pub(super) fn crowded(&mut self, setting: &Setting, ordinal: usize) -> Node {
        match ordinal % 4 {
            0 => self.queue_for_claims(setting),
            1 => {
                let children = self.protected_branches(setting);
                Node::new(self.control(setting, children.len()), children)
            }
            2 => {
                let children = self.protected_branches(setting);
                self.parallel(children)
            }
            _ => self.repeated_draws(setting),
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
            let draw = Node::new(Kind::Random(vec![Number::Literal(1); 3]), children);
            Node::new(Kind::ForceSuccess, vec![draw])
        });
        let seed = Source::Own(self.next_id());
        self.trees.last_mut().expect("the callee").random = seed;
        Node::new(Kind::All(item, cue), vec![self.call(&inner, callee, 0)])
    }

    fn slow_task(&mut self, setting: &Setting) -> Node {
        let cue = self.cue(setting, "RRRRRSSSF");
        let mut task = Node::leaf(self.task(cue, setting));
        self.label(&mut task);
        task
    }
}
