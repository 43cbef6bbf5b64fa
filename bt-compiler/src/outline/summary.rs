//! What the checks across trees need to know of one tree. The macro leaves the same to constants.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use quote::quote;

use crate::check::{Requirement, requirements};
use crate::code::mentions;
use crate::facts::{Analysis, Fact, Formula, GIVEN_PER_SLOT};
use crate::find::Mistake;
use crate::generate::{STANDARD_DERIVES, standard_derives};
use crate::syntax::{NodeId, Tree};

/// A tree as its callers and its subtrees see it.
pub struct Summary {
    /// The names of its reference parameters.
    pub references: Vec<String>,
    /// The names of its value parameters.
    pub values: Vec<String>,
    /// The names of its slots.
    pub slots: Vec<String>,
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
    /// The standard derives that it has under some `cfg`.
    pub possible_derives: Vec<&'static str>,
    /// Those that it has under any `cfg`.
    pub certain_derives: Vec<&'static str>,
    root: Vec<Fact>,
    slots_suited: Vec<Fact>,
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
    takes: usize,
    answers: Vec<Fact>,
    /// The answers for each filling so far, since the uses of a tree can double at each level.
    answered: RefCell<BTreeMap<Vec<Truth>, Vec<Truth>>>,
}

impl Summary {
    pub(super) fn of(tree: &Tree, analysis: Analysis) -> Self {
        let derives_in = |attributes: &proc_macro2::TokenStream| {
            STANDARD_DERIVES.into_iter().filter(|name| mentions(attributes, name)).collect()
        };
        let certain = tree.attributes.iter().filter(|it| it.path().is_ident("derive"));
        Self {
            references: tree.references.iter().map(|it| it.name.to_string()).collect(),
            values: tree.values.iter().map(|it| it.name.to_string()).collect(),
            slots: tree.slots(),
            has_clock: tree.clock.is_some(),
            inherits_clock: tree.inherits_clock(),
            has_random: tree.random.is_some(),
            inherits_random: tree.inherits_random(),
            is_const: tree.is_const,
            saves: tree.save.is_some(),
            possible_derives: derives_in(&standard_derives(tree)),
            certain_derives: derives_in(&quote!(#(#certain)*)),
            root: analysis.facts(&tree.root).to_array().into(),
            slots_suited: analysis.slots_suited().collect(),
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
            takes: GIVEN_PER_SLOT * self.slots.len(),
            answers: self.root.clone(),
            answered: RefCell::default(),
        };
        let values = reasoning.values(&[]);
        // What no body could put right is reported in this tree, and not again at each call.
        reasoning.answers.extend(self.slots_suited.iter().map(|&suited| {
            if truth(suited, &values) == Some(false) { Fact::Known(true) } else { suited }
        }));
        let unmet =
            self.requirements.iter().filter(|it| truth(it.fact, &values) == Some(!it.must_be));
        let mistakes =
            unmet.map(|it| Mistake { range: it.span.byte_range(), message: it.message.clone() });
        (Abilities(Rc::new(reasoning)), mistakes.collect())
    }
}

impl Reasoning {
    fn values(&self, given: &[Truth]) -> Vec<Truth> {
        let (mut values, mut answers) = (Vec::with_capacity(self.formulas.len()), Vec::new());
        for formula in &self.formulas {
            let value = match *formula {
                Formula::And(a, b) => decided_by(false, values[a], values[b]),
                Formula::Or(a, b) => decided_by(true, values[a], values[b]),
                Formula::Given(at) => given.get(at).copied().unwrap_or(Some(true)),
                Formula::Call(node, ref bodies) => {
                    let bodies = bodies.iter().map(|&fact| truth(fact, &values)).collect();
                    let callee = self.callees.get(&node);
                    answers = callee.map(|callee| callee.0.answer(bodies)).unwrap_or_default();
                    None
                }
                Formula::Answer(at) => answers.get(at).copied().flatten(),
            };
            values.push(value);
        }
        values
    }

    fn answer(&self, mut given: Vec<Truth>) -> Vec<Truth> {
        // A call with too many bodies or too few has an error of its own.
        if given.len() != self.takes {
            given.clear();
        }
        let mut answered = self.answered.borrow_mut();
        let answers = answered.entry(given).or_insert_with_key(|given| {
            let values = self.values(given);
            self.answers.iter().map(|&fact| truth(fact, &values)).collect()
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
