//! What the checks across trees need to know of one tree. The macro leaves the same to constants.

use quote::quote;

use crate::check::{Requirement, requirements};
use crate::code::mentions;
use crate::facts::{Analysis, Fact, Facts, Formula};
use crate::find::Mistake;
use crate::generate::{STANDARD_DERIVES, standard_derives};
use crate::syntax::Tree;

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
    root: Facts,
    formulas: Vec<Formula>,
    requirements: Vec<Requirement>,
}

/// What a tree can do, as far as its subtrees are known.
#[derive(Clone, Copy)]
pub struct Abilities([(&'static str, Option<bool>); 6]);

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
            root: analysis.facts(&tree.root),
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
        let mut values = Vec::<Option<bool>>::with_capacity(self.formulas.len());
        for formula in &self.formulas {
            values.push(match *formula {
                Formula::And(a, b) => decided_by(false, values[a], values[b]),
                Formula::Or(a, b) => decided_by(true, values[a], values[b]),
                Formula::Subtree(node, name) => subtree(node.into())
                    .and_then(|Abilities(all)| all.into_iter().find(|it| it.0 == name)?.1),
            });
        }
        let value = |fact| match fact {
            Fact::Known(known) => Some(known),
            Fact::Computed(index) => values[index],
        };
        let unmet = self.requirements.iter().filter(|it| value(it.fact) == Some(!it.must_be));
        let mistakes =
            unmet.map(|it| Mistake { range: it.span.byte_range(), message: it.message.clone() });
        let mut root = self.root;
        (Abilities(root.fields().map(|(name, fact)| (name, value(*fact)))), mistakes.collect())
    }
}

/// An operand that is `decisive` gives the result even if the other is unknown.
fn decided_by(decisive: bool, a: Option<bool>, b: Option<bool>) -> Option<bool> {
    if a == Some(decisive) || b == Some(decisive) { Some(decisive) } else { a.and(b) }
}
