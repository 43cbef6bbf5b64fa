//! What the checks across trees need to know of one tree. The macro leaves the same to constants.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use quote::quote;

use crate::check::{Requirement, requirements};
use crate::code::mentions;
use crate::facts::{Analysis, Fact, Formula, GIVEN_PER_SLOT, SlotFacts};
use crate::find::Mistake;
use crate::generate::{STANDARD_DERIVES, standard_derives};
use crate::syntax::{Node, NodeId, Tree};

/// A tree as its callers and its subtrees see it.
pub struct Summary {
    /// The names of its reference parameters.
    pub references: Vec<String>,
    /// The names of its value parameters.
    pub values: Vec<String>,
    /// The names of its slots.
    pub slots: Vec<String>,
    /// Those that have no default.
    pub required_slots: Vec<String>,
    /// For each slot, the names of the values that it hands to its body.
    pub handed: Vec<Vec<String>>,
    /// It has an `error`, which may be `super`.
    pub has_error: bool,
    /// It has `error: Type = super;`.
    pub inherits_error: bool,
    /// It has a `clock = …;`, which may be `super`.
    pub has_clock: bool,
    /// It has `clock = super;`.
    pub inherits_clock: bool,
    /// It has a `random = …;`, which may be `super`.
    pub has_random: bool,
    /// It has `random = super;`.
    pub inherits_random: bool,
    /// It is a `const tree`.
    pub is_const: bool,
    /// It has `#[save]`.
    pub saves: bool,
    /// That is `#[save(durable)]`.
    pub is_durable: bool,
    /// The standard derives that it has under some `cfg`.
    pub possible_derives: Vec<&'static str>,
    /// Those that it has under any `cfg`.
    pub certain_derives: Vec<&'static str>,
    root: Vec<Fact>,
    slot_facts: BTreeMap<String, SlotFacts>,
    formulas: Vec<Formula>,
    requirements: Vec<Requirement>,
}

/// A fact, as far as subtrees are known.
type Truth = Option<bool>;

/// What a tree can do, given the bodies of its slots.
#[derive(Clone)]
pub struct Abilities(Rc<Reasoning>);

struct Reasoning {
    formulas: Vec<Formula>,
    callees: BTreeMap<NodeId, Abilities>,
    root: Vec<Fact>,
    slots: BTreeMap<String, SlotFacts>,
    /// The answers for each filling so far, since the uses of a tree can double at each level.
    answered: RefCell<BTreeMap<Filling, Answers>>,
}

/// What is known of the body for each slot that a call fills.
type Filling = BTreeMap<String, [Truth; GIVEN_PER_SLOT]>;

#[derive(Clone, Default)]
struct Answers {
    root: Vec<Truth>,
    bodies_suit: BTreeMap<String, Truth>,
    defaults_suit: Truth,
}

impl Summary {
    pub(super) fn of(tree: &Tree, analysis: Analysis) -> Self {
        let derives_in = |attributes: &proc_macro2::TokenStream| {
            STANDARD_DERIVES.into_iter().filter(|name| mentions(attributes, name)).collect()
        };
        let handed = |slot: &Node| slot.handed().iter().map(|it| it.name.to_string()).collect();
        let certain = tree.attributes.iter().filter(|it| it.path().is_ident("derive"));
        Self {
            references: tree.references.iter().map(|it| it.name.to_string()).collect(),
            values: tree.values.iter().map(|it| it.name.to_string()).collect(),
            slots: tree.slots().into_keys().collect(),
            required_slots: analysis.required_slots().cloned().collect(),
            handed: tree.slots().into_values().map(handed).collect(),
            has_error: tree.error.is_some(),
            inherits_error: tree.inherits_error(),
            has_clock: tree.clock.is_some(),
            inherits_clock: tree.inherits_clock(),
            has_random: tree.random.is_some(),
            inherits_random: tree.inherits_random(),
            is_const: tree.is_const,
            saves: tree.save.is_some(),
            is_durable: tree.is_durable(),
            possible_derives: derives_in(&standard_derives(tree)),
            certain_derives: derives_in(&quote!(#(#certain)*)),
            root: analysis.facts(&tree.root).to_array().into(),
            slot_facts: analysis.slots.clone(),
            requirements: requirements(tree, &analysis),
            formulas: analysis.formulas,
        }
    }

    /// What the tree can do, and its mistakes, given what the tree at each `subtree` node can do.
    /// Where that is unknown, only what is wrong in every case is a mistake.
    pub fn evaluate(
        &self,
        subtree: impl Fn(usize) -> Option<Abilities>,
    ) -> (Abilities, Vec<Mistake>) {
        let callees = self.formulas.iter().filter_map(|formula| match *formula {
            Formula::Call(node, _) => Some((node, subtree(node.into())?)),
            _ => None,
        });
        let mut reasoning = Reasoning {
            formulas: self.formulas.clone(),
            callees: callees.collect(),
            root: self.root.clone(),
            slots: self.slot_facts.clone(),
            answered: RefCell::default(),
        };
        let values = reasoning.values(None);
        // What no body could put right is reported in this tree, and not again at each call.
        for slot in reasoning.slots.values_mut() {
            if truth(slot.is_suited, &values) == Some(false) {
                slot.is_suited = Fact::Known(true);
            }
        }
        let unmet =
            self.requirements.iter().filter(|it| truth(it.fact, &values) == Some(!it.must_be));
        let mistakes =
            unmet.map(|it| Mistake { range: it.span.byte_range(), message: it.message.clone() });
        (Abilities(Rc::new(reasoning)), mistakes.collect())
    }
}

impl Reasoning {
    /// With no caller, the bodies can do anything.
    fn values(&self, given: Option<&Filling>) -> Vec<Truth> {
        let (mut values, mut answers) =
            (Vec::with_capacity(self.formulas.len()), Answers::default());
        for formula in &self.formulas {
            let value = match *formula {
                Formula::And(a, b) => decided_by(false, values[a], values[b]),
                Formula::Or(a, b) => decided_by(true, values[a], values[b]),
                Formula::Given(ref slot, at) => {
                    given.and_then(|given| given.get(slot)).map_or(Some(true), |body| body[at])
                }
                Formula::Filled(ref slot, is) => {
                    Some(given.is_none_or(|it| it.contains_key(slot) == is))
                }
                Formula::Call(node, ref bodies) => {
                    let known = |(slot, facts): &(String, [Fact; GIVEN_PER_SLOT])| {
                        (slot.clone(), facts.map(|fact| truth(fact, &values)))
                    };
                    let (callee, bodies) =
                        (self.callees.get(&node), bodies.iter().map(known).collect());
                    answers = callee.map(|callee| callee.0.answer(bodies)).unwrap_or_default();
                    None
                }
                Formula::Answer(at) => answers.root.get(at).copied().flatten(),
                Formula::Suits(ref slot) => answers.bodies_suit.get(slot).copied().flatten(),
                Formula::DefaultsSuit => answers.defaults_suit,
            };
            values.push(value);
        }
        values
    }

    fn answer(&self, given: Filling) -> Answers {
        let mut answered = self.answered.borrow_mut();
        let answers = answered.entry(given).or_insert_with_key(|given| {
            let values = self.values(Some(given));
            let is_suited = |slot: &SlotFacts| truth(slot.is_suited, &values);
            let defaults =
                self.slots.iter().filter(|(name, it)| it.has_default && !given.contains_key(*name));
            Answers {
                root: self.root.iter().map(|&fact| truth(fact, &values)).collect(),
                bodies_suit: self
                    .slots
                    .iter()
                    .map(|(name, it)| (name.clone(), is_suited(it)))
                    .collect(),
                defaults_suit: defaults
                    .map(|(_, it)| is_suited(it))
                    .reduce(|a, b| decided_by(false, a, b))
                    .unwrap_or(Some(true)),
            }
        });
        answers.clone()
    }
}

fn truth(fact: Fact, values: &[Truth]) -> Truth {
    match fact {
        Fact::Known(known) => Some(known),
        Fact::Computed(index) => values[index],
    }
}

/// An operand that is `decisive` gives the result even if the other is unknown.
fn decided_by(decisive: bool, a: Truth, b: Truth) -> Truth {
    if a == Some(decisive) || b == Some(decisive) { Some(decisive) } else { a.and(b) }
}
