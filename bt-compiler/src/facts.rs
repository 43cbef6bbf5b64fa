//! What each node can do. Where that depends on a subtree, which may be in another crate, or on
//! the body of a slot, the answer is left as a formula for rustc to evaluate.

use std::array::from_fn;
use std::collections::BTreeMap;

use proc_macro2::Ident;

use crate::nodes::Plan;
use crate::syntax::{FIRST_MERGED, Node, NodeId, Tree};
use crate::unstorable;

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
    /// One of the three `_on_tests` facts of the body that a caller gives for this slot.
    Given(String, usize),
    /// Whether the caller fills this slot is as the `bool` says.
    Filled(String, bool),
    /// Evaluates the tree that a `subtree` node runs, given those facts for each slot that it fills.
    Call(NodeId, Vec<(String, [Fact; GIVEN_PER_SLOT])>),
    /// From the latest `Call`: one of the root's facts.
    Answer(usize),
    /// From the latest `Call`: whether the body for this slot suits it.
    Suits(String),
    /// The same, for the defaults of all the slots that it has left unfilled.
    DefaultsSuit,
}

pub const GIVEN_PER_SLOT: usize = 3;

/// One of a tree's own slots.
#[derive(Clone)]
pub struct SlotFacts {
    pub has_default: bool,
    /// Each `priority` that relies on what stands in it can work.
    pub is_suited: Fact,
}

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
    /// By id: those that are written in the tree, and those that are merged into it.
    nodes: [Vec<Facts>; 2],
    pub formulas: Vec<Formula>,
    pub slots: BTreeMap<String, SlotFacts>,
    /// Whether each body that the tree gives suits its slot.
    bodies: BTreeMap<NodeId, Fact>,
    /// Whether the defaults that each of its calls leaves in place suit theirs.
    defaults: BTreeMap<NodeId, Fact>,
}

fn place(node: &Node) -> (usize, usize) {
    ((node.id / FIRST_MERGED).into(), (node.id % FIRST_MERGED).into())
}

impl Analysis {
    pub fn of(tree: &Tree) -> Self {
        let slot = |(name, node): (String, &Node)| {
            (name, SlotFacts { has_default: !node.children.is_empty(), is_suited: YES })
        };
        let mut analysis = Self {
            nodes: [0, 1].map(|list| {
                vec![Facts::NOTHING; tree.root.walk().filter(|it| place(it).0 == list).count()]
            }),
            formulas: Vec::new(),
            slots: tree.slots().into_iter().map(slot).collect(),
            defaults: BTreeMap::new(),
            bodies: BTreeMap::new(),
        };
        analysis.visit(&tree.root, false);
        analysis
    }

    pub fn required_slots(&self) -> impl Iterator<Item = &String> {
        self.slots.iter().filter(|(_, slot)| !slot.has_default).map(|(name, _)| name)
    }

    pub fn defaults_suit(&self, call: &Node) -> Fact {
        self.defaults[&call.id]
    }

    /// Whether a body that this tree gives suits the subtree's slot.
    pub fn suits_slot(&self, body: &Node) -> Fact {
        self.bodies[&body.id]
    }

    pub fn facts(&self, node: &Node) -> Facts {
        let (list, index) = place(node);
        self.nodes[list][index]
    }

    /// A slot's body does if a probe could not keep its values. Its tests are then not seen.
    pub fn acts_on_entry(&self, node: &Node) -> bool {
        node.acts() || (node.fills().is_some() && unstorable::is_held_by_probe(node, self))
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
        if self.acts_on_entry(node) {
            facts = Facts {
                acts: YES,
                succeeds_on_tests: NO,
                fails_on_tests: NO,
                runs_on_tests: NO,
                ..facts
            };
        }
        let (list, index) = place(node);
        self.nodes[list][index] = facts;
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
            let name = name.to_string();
            let is_suited = self.and(self.slots[&name].is_suited, fact);
            self.slots.entry(name).and_modify(|slot| slot.is_suited = is_suited);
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
        let (analysis, default) = (&mut *self.analysis, self.children);
        let mut on_tests =
            from_fn(|index| analysis.formula(Formula::Given(slot.to_string(), index)));
        if !self.node.children.is_empty() {
            let [filled, unfilled] =
                [true, false].map(|is| analysis.formula(Formula::Filled(slot.to_string(), is)));
            for (fact, default) in on_tests.iter_mut().zip(default.on_tests()) {
                let (given, default) =
                    (analysis.and(filled, *fact), analysis.and(unfilled, default));
                *fact = analysis.or(given, default);
            }
        }
        let [succeeds, fails, runs] = on_tests;
        Facts::from_array([YES, YES, YES, default.lingers, default.pauses, succeeds, fails, runs])
    }

    /// Those of the tree that the node calls, with the node's children in its slots.
    pub fn callee(&mut self, may_have_try: bool) -> Facts {
        let (analysis, bodies) = (&mut *self.analysis, &self.node.children);
        let slot = |body: &Node| body.fills().map(Ident::to_string).unwrap_or_default();
        let given =
            bodies.iter().map(|body| (slot(body), analysis.facts(body).on_tests())).collect();
        analysis.formula(Formula::Call(self.node.id, given));
        for body in bodies {
            let suits = analysis.formula(Formula::Suits(slot(body)));
            analysis.bodies.insert(body.id, suits);
            analysis.require_of_slot([body, self.node], suits);
        }
        let defaults_suit = analysis.formula(Formula::DefaultsSuit);
        analysis.defaults.insert(self.node.id, defaults_suit);
        analysis.require_of_slot([self.node], defaults_suit);
        let callee = Facts::from_array(from_fn(|index| analysis.formula(Formula::Answer(index))));
        let lingers = if may_have_try { callee.lingers } else { NO };
        let lingers = analysis.or(lingers, self.children.lingers);
        Facts { lingers, pauses: analysis.or(callee.pauses, self.children.pauses), ..callee }
    }
}
