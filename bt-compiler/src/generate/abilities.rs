//! Facts that depend on a subtree or a slot's body. rustc works them out and checks them as
//! constants.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use super::links::imported;
use super::{Generator, at, fact};
use crate::check::requirements;
use crate::facts::{Fact, Formula, GIVEN_PER_SLOT};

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
        } else if self.slots.is_empty() {
            let root = root.map(fact);
            return quote!(__bt::Abilities { answers: &[#(__bt::Fact::Known(#root)),*], ..__bt::Abilities::BLAMELESS });
        }
        // A mistake that no slot body could mend is reported in this tree, and not again at each
        // call.
        let suits = self.analysis.slots_suited().map(|suited| {
            let (is_possible, suited) = (fact(suited), unevaluated(suited));
            quote!(if #is_possible { #suited } else { __bt::Fact::Known(true) })
        });
        let (root, takes) = (root.map(unevaluated), GIVEN_PER_SLOT * self.slots.len());
        quote!(__bt::Abilities {
            formulas: &__FORMULAS,
            takes: #takes,
            answers: &[#(#root,)* #(#suits),*],
            room: __ROOM,
        })
    }

    fn computed_facts(&self) -> TokenStream {
        let count = self.analysis.formulas.len();
        let formulas = self.analysis.formulas.iter().map(|formula| match formula {
            Formula::And(a, b) => quote!(And(#a, #b)),
            Formula::Or(a, b) => quote!(Or(#a, #b)),
            Formula::Given(at) => quote!(Given(#at)),
            Formula::Answer(at) => quote!(Answer(#at)),
            Formula::Call(node, bodies) => {
                let (callee, bodies) = (imported(*node), bodies.iter().copied().map(unevaluated));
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
