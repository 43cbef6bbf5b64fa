//! Facts that depend on a subtree or a slot's body. rustc works them out and checks them as
//! constants.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use super::links::imported;
use super::{Generator, at, fact};
use crate::check::requirements;
use crate::facts::{Fact, Formula, SlotFacts};

impl Generator<'_> {
    pub(super) fn abilities(&self) -> TokenStream {
        let abilities = self.told_to_callers();
        let computed = (!self.analysis.formulas.is_empty()).then(|| self.computed_facts());
        quote!(static __ABILITIES: __bt::Abilities = #abilities; #computed)
    }

    fn told_to_callers(&self) -> TokenStream {
        let root = self.analysis.facts(&self.tree.root).to_array();
        if self.tree.broken {
            return quote!(__bt::Abilities::BLAMELESS);
        } else if self.slot_nodes.is_empty() {
            let root = root.map(fact);
            return quote!(__bt::Abilities { answers: &[#(__bt::Fact::Known(#root)),*], ..__bt::Abilities::BLAMELESS });
        }
        // A mistake that no slot body could mend is reported in this tree, and not again at each
        // call.
        let slots =
            self.analysis.slots.iter().map(|(name, &SlotFacts { has_default, is_suited })| {
                let (is_possible, is_suited) = (fact(is_suited), unevaluated(is_suited));
                let is_suited =
                    quote!(if #is_possible { #is_suited } else { __bt::Fact::Known(true) });
                quote!(__bt::Slot { name: #name, has_default: #has_default, is_suited: #is_suited })
            });
        let root = root.map(unevaluated);
        quote!(__bt::Abilities {
            formulas: &__FORMULAS,
            answers: &[#(#root),*],
            slots: &[#(#slots),*],
            room: __ROOM,
        })
    }

    fn computed_facts(&self) -> TokenStream {
        let count = self.analysis.formulas.len();
        let formulas = self.analysis.formulas.iter().map(|formula| match formula {
            Formula::And(a, b) => quote!(And(#a, #b)),
            Formula::Or(a, b) => quote!(Or(#a, #b)),
            Formula::Given(slot, at) => quote!(Given(#slot, #at)),
            Formula::Filled(slot, is) => quote!(Filled(#slot, #is)),
            Formula::Suits(slot) => quote!(Suits(#slot)),
            Formula::DefaultsSuit => quote!(DefaultsSuit),
            Formula::Answer(at) => quote!(Answer(#at)),
            Formula::Call(node, bodies) => {
                let bodies = bodies.iter().map(|(slot, facts)| {
                    let facts = facts.map(unevaluated);
                    quote!(__bt::Body { slot: #slot, facts: &[#(#facts),*] })
                });
                let callee = imported(*node);
                quote!(Call(#callee.abilities_unless(__CYCLIC), &[#(#bodies),*]))
            }
        });
        let requirements = requirements(self.tree, self.analysis).into_iter();
        let requirements = requirements.filter(|it| matches!(it.fact, Fact::Computed(_))).map(|it| {
            let (holds, must_be, message) = (fact(it.fact), it.must_be, it.message);
            quote_spanned!(at(it.span)=> const _: () = if #holds != #must_be { ::core::panic!("{}", #message) };)
        });
        quote! {
            static __FORMULAS: [__bt::Formula; #count] = [#(__bt::Formula::#formulas),*];
            const __ROOM: __bt::usize = __bt::room(&__FORMULAS);
            const __FACTS: [__bt::bool; #count] = __bt::evaluate_facts(&__FORMULAS, &mut [false; __ROOM]);
            #(#requirements)*
        }
    }
}

/// The runtime's `Fact`, whose value a caller works out for its own slot bodies.
fn unevaluated(fact: Fact) -> TokenStream {
    match fact {
        Fact::Known(known) => quote!(__bt::Fact::Known(#known)),
        Fact::Computed(index) => quote!(__bt::Fact::Computed(#index)),
    }
}
