//! What each node can do. Where that depends on a subtree, which may be in another crate, or on
//! the body of a slot, the answer is left as a formula for rustc to evaluate.

use std::array::from_fn;
use std::collections::BTreeMap;

use proc_macro2::Ident;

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

/// As the runtime's `Formula`.
#[derive(Clone)]
pub enum Formula {
    And(usize, usize),
    Or(usize, usize),
    /// One of the facts that a caller gives about its slot bodies.
    Given(usize),
    /// Evaluates the tree that a `subtree` node runs, given these facts about the node's bodies.
    Call(NodeId, Vec<Fact>),
    /// From the latest `Call`: one of the root's facts, or past those, whether a body suits its slot.
    Answer(usize),
}

/// A caller gives the three `_on_tests` facts of each body.
pub const GIVEN_PER_SLOT: usize = 3;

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

    const COUNT: usize = 6;

    /// In the order of a tree's answers.
    pub fn to_array(self) -> [Fact; Self::COUNT] {
        let [succeeds, fails, runs] = self.on_tests();
        [self.runs, self.acts, self.protects, succeeds, fails, runs]
    }

    fn from_array(facts: [Fact; Self::COUNT]) -> Self {
        let [runs, acts, protects, succeeds_on_tests, fails_on_tests, runs_on_tests] = facts;
        Self { runs, acts, protects, succeeds_on_tests, fails_on_tests, runs_on_tests }
    }

    fn on_tests(self) -> [Fact; GIVEN_PER_SLOT] {
        [self.succeeds_on_tests, self.fails_on_tests, self.runs_on_tests]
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
    /// For each of the tree's own slots, whether each `priority` that relies on its body can work.
    slots: Vec<(String, Fact)>,
    /// The same, as its subtrees answer it for each body that the tree gives them.
    bodies: BTreeMap<NodeId, Fact>,
}

impl Analysis {
    pub fn of(tree: &Tree) -> Self {
        let mut analysis = Self {
            nodes: vec![Facts::NOTHING; tree.root.end().into()],
            formulas: Vec::new(),
            slots: tree.slots().into_iter().map(|name| (name, YES)).collect(),
            bodies: BTreeMap::new(),
        };
        analysis.visit(&tree.root, false);
        analysis
    }

    /// For each slot in order, whether the caller's body suits it.
    pub fn slots_suited(&self) -> impl Iterator<Item = Fact> {
        self.slots.iter().map(|(_, suited)| *suited)
    }

    /// Whether a body that this tree gives suits the subtree's slot.
    pub fn suits_slot(&self, body: &Node) -> Fact {
        self.bodies[&body.id]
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
        for child in node.higher_children() {
            self.require_of_slot([child], self.facts(child).fails_on_tests);
        }
    }

    /// Leaves a requirement to the tree's callers, who are told of it at the body of the first slot
    /// in `places`.
    fn require_of_slot<const N: usize>(&mut self, places: [&Node; N], fact: Fact) {
        if self.slots.is_empty() {
            return;
        }
        if let Some(name) = places.into_iter().find_map(Node::first_slot) {
            let slot = self.slot_index(name);
            self.slots[slot].1 = self.and(self.slots[slot].1, fact);
        }
    }

    pub fn slot_index(&self, name: &Ident) -> usize {
        let name = name.to_string();
        self.slots.partition_point(|(slot, _)| *slot < name)
    }

    /// Any body may run, act and protect, since one type of state must serve every caller.
    fn slot(&mut self, name: &Ident) -> Facts {
        let first = GIVEN_PER_SLOT * self.slot_index(name);
        let [succeeds, fails, runs] = from_fn(|index| self.formula(Formula::Given(first + index)));
        Facts::from_array([YES, YES, YES, succeeds, fails, runs])
    }

    fn call(&mut self, node: &Node) -> Facts {
        let bodies = node.bodies();
        let given = bodies.iter().flat_map(|body| self.facts(body).on_tests()).collect();
        self.formula(Formula::Call(node.id, given));
        for (slot, body) in bodies.into_iter().enumerate() {
            let suits = self.formula(Formula::Answer(Facts::COUNT + slot));
            self.bodies.insert(body.id, suits);
            self.require_of_slot([body, node], suits);
        }
        Facts::from_array(from_fn(|index| self.formula(Formula::Answer(index))))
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
            (_, Args::Slot(name)) => self.slot(name),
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
            (Subtree, _) => self.call(node),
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

    fn union(&mut self, a: Facts, b: Facts) -> Facts {
        let (a, b) = (a.to_array(), b.to_array());
        Facts::from_array(from_fn(|index| self.or(a[index], b[index])))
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
