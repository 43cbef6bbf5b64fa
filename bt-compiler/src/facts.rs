//! What each node can do. Where that depends on a subtree, which may be in another crate, or on
//! the body of a slot, the answer is left as a formula for rustc to evaluate.

use std::array::from_fn;
use std::collections::BTreeMap;

use proc_macro2::Ident;

use crate::nodes::Plan;
use crate::syntax::{Node, NodeId, Tree};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fact {
    Known(bool),
    /// An index into [`Analysis::formulas`].
    Computed(usize),
}

pub const YES: Fact = Fact::Known(true);
pub const NO: Fact = Fact::Known(false);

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
    /// A halt may leave it running, since there is a `try` in it. The bodies of the tree's own slots
    /// are not counted, here or in `pauses`.
    pub lingers: Fact,
    /// There is a `priority(resume)` in it.
    pub pauses: Fact,
    pub succeeds_on_tests: Fact,
    pub fails_on_tests: Fact,
    pub runs_on_tests: Fact,
}

impl Facts {
    pub const NOTHING: Self = Self {
        runs: NO,
        acts: NO,
        protects: NO,
        lingers: NO,
        pauses: NO,
        succeeds_on_tests: NO,
        fails_on_tests: NO,
        runs_on_tests: NO,
    };
    pub const TEST: Self = Self { succeeds_on_tests: YES, fails_on_tests: YES, ..Self::NOTHING };
    pub const RUNS: Self = Self { runs: YES, ..Self::NOTHING };

    const COUNT: usize = 8;

    /// In the order of a tree's answers.
    pub fn to_array(self) -> [Fact; Self::COUNT] {
        let [succeeds, fails, runs] = self.on_tests();
        [self.runs, self.acts, self.protects, self.lingers, self.pauses, succeeds, fails, runs]
    }

    fn from_array(facts: [Fact; Self::COUNT]) -> Self {
        let [runs, acts, protects, lingers, pauses, succeeds, fails, runs_on_tests] = facts;
        let (succeeds_on_tests, fails_on_tests) = (succeeds, fails);
        Self {
            runs,
            acts,
            protects,
            lingers,
            pauses,
            succeeds_on_tests,
            fails_on_tests,
            runs_on_tests,
        }
    }

    fn on_tests(self) -> [Fact; GIVEN_PER_SLOT] {
        [self.succeeds_on_tests, self.fails_on_tests, self.runs_on_tests]
    }

    pub fn gives_on_tests(&self, success: bool) -> Fact {
        if success { self.succeeds_on_tests } else { self.fails_on_tests }
    }

    /// Those of a node that may refuse to run a child with these facts.
    pub fn behind_a_test(self) -> Self {
        Self { fails_on_tests: YES, ..self }
    }

    /// Swaps success and failure if `swap`, so that one rule serves a node and its mirror image.
    pub fn mirrored(self, swap: bool) -> Self {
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

    fn visit(&mut self, node: &Node, is_instant: bool) {
        for child in &node.children {
            self.visit(child, is_instant || node.plan() == Plan::Items);
        }
        let children = node
            .children
            .iter()
            .fold(Facts::NOTHING, |any, child| self.union(any, self.facts(child)));
        let mut from = Deriving { analysis: self, node, children, is_instant };
        let mut facts = node.typed.behavior().facts(&mut from);
        if node.kind().description().acts {
            facts = Facts {
                acts: YES,
                succeeds_on_tests: NO,
                fails_on_tests: NO,
                runs_on_tests: NO,
                ..facts
            };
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

/// What a node works its facts out from.
pub struct Deriving<'a> {
    analysis: &'a mut Analysis,
    pub node: &'a Node,
    /// What any of its children can do. With one child, these are simply its facts.
    pub children: Facts,
    /// It stands under `all` or `any`.
    pub is_instant: bool,
}

impl Deriving<'_> {
    pub fn facts(&self, child: &Node) -> Facts {
        self.analysis.facts(child)
    }

    pub fn or(&mut self, a: Fact, b: Fact) -> Fact {
        self.analysis.or(a, b)
    }

    pub fn and(&mut self, a: Fact, b: Fact) -> Fact {
        self.analysis.and(a, b)
    }

    pub fn child_ends_on_tests(&mut self) -> Fact {
        self.or(self.children.succeeds_on_tests, self.children.fails_on_tests)
    }

    /// Those of a slot's body. Any may run, act and protect, since one state must serve every caller.
    pub fn body(&mut self, slot: &Ident) -> Facts {
        let first = GIVEN_PER_SLOT * self.analysis.slot_index(slot);
        let [succeeds, fails, runs] =
            from_fn(|index| self.analysis.formula(Formula::Given(first + index)));
        Facts::from_array([YES, YES, YES, NO, NO, succeeds, fails, runs])
    }

    /// Those of the tree that the node calls, with the node's children in its slots.
    pub fn callee(&mut self, may_have_try: bool) -> Facts {
        let (analysis, bodies) = (&mut *self.analysis, self.node.bodies());
        let given = bodies.iter().flat_map(|body| analysis.facts(body).on_tests()).collect();
        analysis.formula(Formula::Call(self.node.id, given));
        for (slot, body) in bodies.into_iter().enumerate() {
            let suits = analysis.formula(Formula::Answer(Facts::COUNT + slot));
            analysis.bodies.insert(body.id, suits);
            analysis.require_of_slot([body, self.node], suits);
        }
        let callee = Facts::from_array(from_fn(|index| analysis.formula(Formula::Answer(index))));
        let lingers = if may_have_try { callee.lingers } else { NO };
        let lingers = analysis.or(lingers, self.children.lingers);
        Facts { lingers, pauses: analysis.or(callee.pauses, self.children.pauses), ..callee }
    }
}
