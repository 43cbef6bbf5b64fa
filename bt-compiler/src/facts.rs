//! What each node can do. Where that depends on a subtree, which may be in another crate, the
//! answer is left as a formula for rustc to evaluate.

use crate::kinds::Kind;
use crate::syntax::{Amount, Args, Node, NodeId, Tree};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fact {
    Known(bool),
    /// An index into [`Analysis::formulas`].
    Computed(usize),
}

const YES: Fact = Fact::Known(true);
const NO: Fact = Fact::Known(false);

impl Fact {
    pub fn possible(self) -> bool {
        self != NO
    }
}

pub enum Formula {
    And(usize, usize),
    Or(usize, usize),
    /// A field of the facts of the tree that a `subtree` node runs.
    Subtree(NodeId, &'static str),
}

/// The `_on_tests` facts say what a node can give in its first tick, without entering one that acts.
#[derive(Clone, Copy)]
pub struct Facts {
    pub runs: Fact,
    pub acts: Fact,
    pub protects: Fact,
    pub succeeds_on_tests: Fact,
    pub fails_on_tests: Fact,
    pub runs_on_tests: Fact,
}

impl Facts {
    const NOTHING: Self = Self {
        runs: NO,
        acts: NO,
        protects: NO,
        succeeds_on_tests: NO,
        fails_on_tests: NO,
        runs_on_tests: NO,
    };
    const TEST: Self = Self { succeeds_on_tests: YES, fails_on_tests: YES, ..Self::NOTHING };

    /// Each fact, by the name that it has in the runtime.
    pub fn fields(&mut self) -> [(&'static str, &mut Fact); 6] {
        [
            ("runs", &mut self.runs),
            ("acts", &mut self.acts),
            ("protects", &mut self.protects),
            ("succeeds_on_tests", &mut self.succeeds_on_tests),
            ("fails_on_tests", &mut self.fails_on_tests),
            ("runs_on_tests", &mut self.runs_on_tests),
        ]
    }

    pub fn gives_on_tests(&self, success: bool) -> Fact {
        if success { self.succeeds_on_tests } else { self.fails_on_tests }
    }

    /// Swaps success and failure if `swap`, so that one rule serves a node and its mirror image.
    fn mirrored(self, swap: bool) -> Self {
        let (succeeds_on_tests, fails_on_tests) =
            (self.gives_on_tests(!swap), self.gives_on_tests(swap));
        Self { succeeds_on_tests, fails_on_tests, ..self }
    }
}

pub struct Analysis {
    nodes: Vec<Facts>,
    pub formulas: Vec<Formula>,
}

impl Analysis {
    pub fn of(tree: &Tree) -> Self {
        let nodes = vec![Facts::NOTHING; tree.root.end().into()];
        let mut analysis = Self { nodes, formulas: Vec::new() };
        analysis.visit(&tree.root, false);
        analysis
    }

    pub fn facts(&self, node: &Node) -> Facts {
        self.nodes[usize::from(node.id)]
    }

    /// `instant` is set under `all` and `any`, where the type of an action keeps it from running.
    fn visit(&mut self, node: &Node, instant: bool) {
        for child in &node.children {
            self.visit(child, instant || matches!(node.kind, Kind::All | Kind::Any));
        }
        let mut facts = self.derive(node, instant);
        if node.kind.acts() {
            facts =
                Facts { runs: facts.runs, protects: facts.protects, acts: YES, ..Facts::NOTHING };
        }
        self.nodes[usize::from(node.id)] = facts;
    }

    fn derive(&mut self, node: &Node, instant: bool) -> Facts {
        use Kind::*;
        // With one child, these are simply its facts.
        let any = node
            .children
            .iter()
            .fold(Facts::NOTHING, |any, child| self.union(any, self.facts(child)));
        match (node.kind, &node.args) {
            (Condition | Fired | Changed | Invalid, _) => Facts::TEST,
            (Let, Args::Bind { value, .. }) => {
                Facts { fails_on_tests: Fact::Known(value.has_question()), ..Facts::TEST }
            }
            (Log, _) if node.children.is_empty() => Facts { succeeds_on_tests: YES, ..any },
            (Action, Args::Code(code)) => {
                Facts { runs: Fact::Known(!instant && !code.gives_nothing()), ..any }
            }
            (Task | Wait | WaitTicks | WaitUntil | WaitFor | For | Control, _) => {
                Facts { runs: YES, ..any }
            }
            (Slot, _) => Facts { runs: YES, protects: YES, ..any },
            (Sequence | Selector | Priority | ReactiveSequence | ReactiveSelector, _) => {
                self.in_order(node, any)
            }
            (If, _) if node.children.len() == 1 => Facts { fails_on_tests: YES, ..any },
            (Guard | Cooldown | Once, _) => Facts { fails_on_tests: YES, ..any },
            (All | Any, _) if any.acts == YES => Facts { acts: YES, ..Facts::NOTHING },
            (All | Any, _) => {
                let swap = node.kind == Any;
                Facts { acts: any.acts, fails_on_tests: any.gives_on_tests(swap), ..Facts::TEST }
                    .mirrored(swap)
            }
            (Invert, _) => any.mirrored(true),
            (ForceSuccess | ForceFailure, _) => {
                let ends = self.or(any.succeeds_on_tests, any.fails_on_tests);
                Facts { succeeds_on_tests: ends, fails_on_tests: NO, ..any }
                    .mirrored(node.kind == ForceFailure)
            }
            (Repeat | Retry, Args::Count(count)) => {
                let swap = node.kind == Retry;
                self.repeated(any.mirrored(swap), count).mirrored(swap)
            }
            (Forever | Every | UntilFailure | UntilSuccess, _) => {
                let ends = self.or(any.succeeds_on_tests, any.fails_on_tests);
                Facts {
                    runs: YES,
                    runs_on_tests: self.or(any.runs_on_tests, ends),
                    succeeds_on_tests: if node.kind == UntilSuccess {
                        any.succeeds_on_tests
                    } else {
                        NO
                    },
                    fails_on_tests: if node.kind == UntilFailure { any.fails_on_tests } else { NO },
                    ..any
                }
            }
            (Timeout, _) => {
                Facts { fails_on_tests: self.or(any.fails_on_tests, any.runs_on_tests), ..any }
            }
            (Uninterruptible, _) => Facts { protects: any.runs, ..any },
            (Subtree, _) => {
                let mut facts = Facts::NOTHING;
                for (name, fact) in facts.fields() {
                    *fact = self.formula(Formula::Subtree(node.id, name));
                }
                facts
            }
            _ => any,
        }
    }

    fn in_order(&mut self, node: &Node, any: Facts) -> Facts {
        let swap = !node.kind.moves_on_at_success();
        let mut facts =
            Facts { succeeds_on_tests: YES, fails_on_tests: NO, runs_on_tests: NO, ..any };
        for child in &node.children {
            let (child, reached) = (self.facts(child).mirrored(swap), facts.succeeds_on_tests);
            let (fails, runs) =
                (self.and(reached, child.fails_on_tests), self.and(reached, child.runs_on_tests));
            facts.fails_on_tests = self.or(facts.fails_on_tests, fails);
            facts.runs_on_tests = self.or(facts.runs_on_tests, runs);
            facts.succeeds_on_tests = self.and(reached, child.succeeds_on_tests);
        }
        facts.mirrored(swap)
    }

    fn repeated(&mut self, child: Facts, count: &Amount) -> Facts {
        let runs_on_tests = self.or(child.runs_on_tests, child.succeeds_on_tests);
        match count {
            Amount::Fixed(0) => Facts { succeeds_on_tests: YES, ..child },
            Amount::Fixed(1) => child,
            Amount::Fixed(_) => Facts { runs: YES, runs_on_tests, succeeds_on_tests: NO, ..child },
            Amount::Computed(_) => {
                Facts { runs: YES, runs_on_tests, succeeds_on_tests: YES, ..child }
            }
        }
    }

    fn union(&mut self, mut a: Facts, mut b: Facts) -> Facts {
        for ((_, a), (_, b)) in a.fields().into_iter().zip(b.fields()) {
            *a = self.or(*a, *b);
        }
        a
    }

    fn or(&mut self, a: Fact, b: Fact) -> Fact {
        match (a, b) {
            (Fact::Computed(a), Fact::Computed(b)) => self.formula(Formula::Or(a, b)),
            (NO, other) | (other, NO) => other,
            _ => YES,
        }
    }

    fn and(&mut self, a: Fact, b: Fact) -> Fact {
        match (a, b) {
            (Fact::Computed(a), Fact::Computed(b)) => self.formula(Formula::And(a, b)),
            (YES, other) | (other, YES) => other,
            _ => NO,
        }
    }

    fn formula(&mut self, formula: Formula) -> Fact {
        self.formulas.push(formula);
        Fact::Computed(self.formulas.len() - 1)
    }
}
