//! Nodes with very many regions. rustc takes quadratic time over a function with many branches
//! and many variables, so their states are bundled in structs, and their code in closures.

use std::ops::Range;
use std::slice::Chunks;

use proc_macro2::TokenStream;
use quote::quote;

use super::Generator;
use super::layout::{field_of, forks};
use super::memory::Field;
use super::states::any_of;
use crate::lower::{FUNCTION_WEIGHT, Region, Step};

/// How many regions share a struct and a closure.
pub const BUNDLE: usize = FUNCTION_WEIGHT / 2;

pub fn is_wide(step: &Step<'_>) -> bool {
    step.regions.len() > FUNCTION_WEIGHT
}

/// None unless the step is a wide fork.
pub fn bundles<'s, 'a>(step: &'s Step<'a>) -> Chunks<'s, Region<'a>> {
    if is_wide(step) && forks(step) { &step.regions[..] } else { &[] }.chunks(BUNDLE)
}

/// The indices of the regions of each bundle.
pub fn ranges(step: &Step<'_>) -> impl Iterator<Item = Range<usize>> + use<> {
    let count = step.regions.len();
    (0..count).step_by(BUNDLE).map(move |start| start..count.min(start + BUNDLE))
}

pub fn has_slots(bundle: &[Region<'_>]) -> bool {
    bundle.iter().any(|region| region.has_slots() && region.has_state())
}

/// Code for each of a step's regions, in turn.
pub fn statements(step: &Step<'_>, parts: Vec<TokenStream>) -> TokenStream {
    if !is_wide(step) {
        return quote!(#(#parts)*);
    }
    parts.chunks(BUNDLE).map(|parts| quote!(__bt::apart(|| { #(#parts)* });)).collect()
}

/// A `match` on `__st`, given the path and the arm for each variant at or under the step.
pub fn match_state(
    step: &Step<'_>,
    arms: Vec<(TokenStream, TokenStream)>,
    otherwise: &TokenStream,
) -> TokenStream {
    let plain = |arms: &[(TokenStream, TokenStream)]| {
        let arms = arms.iter().map(|(_, arm)| arm);
        quote!(match *__st { #(#arms)* _ => #otherwise })
    };
    if !is_wide(step) || forks(step) {
        return plain(&arms);
    }
    let bundles = arms.chunks(BUNDLE).map(|arms| {
        let (paths, code) = (arms.iter().map(|(path, _)| path), plain(arms));
        quote!(#(#paths(..))|* => __bt::apart(|| #code),)
    });
    quote!(match *__st { #(#bundles)* _ => #otherwise })
}

/// A `match` on the index `__child`, given the code for each of the step's regions.
pub fn match_child(
    step: &Step<'_>,
    arms: Vec<TokenStream>,
    otherwise: &TokenStream,
) -> TokenStream {
    let plain = |indices: Range<usize>| {
        let arms = &arms[indices.clone()];
        quote!(match __child { #(#indices => { #arms })* _ => { #otherwise } })
    };
    if !is_wide(step) {
        return plain(0..arms.len());
    }
    let bundles = ranges(step).map(|indices| {
        let (start, end, code) = (indices.start, indices.end, plain(indices));
        quote!(#start..#end => __bt::apart(|| #code),)
    });
    quote!(match __child { #(#bundles)* _ => { #otherwise } })
}

impl<'a> Generator<'a> {
    pub(super) fn all_bundles(&self) -> impl Iterator<Item = &'a [Region<'a>]> {
        self.root.walk().flat_map(|region| region.body.walk()).flat_map(bundles)
    }

    pub(super) fn bundle_type(&self, bundle: &[Region<'_>]) -> TokenStream {
        let generics = self.generics.for_state(has_slots(bundle));
        let (name, arguments) = (self.memory_name(&part_name(bundle)), generics.split_for_impl().1);
        quote!(#name #arguments)
    }

    /// For a struct that holds the states of these regions.
    pub(super) fn state_fields<'r>(
        &self,
        regions: impl Iterator<Item = &'r Region<'r>>,
    ) -> Vec<Field> {
        let field = |region| (field_of(region), self.state_type(region), quote!(__bt::State::IDLE));
        regions.map(field).collect()
    }

    pub(super) fn bundle(&self, bundle: &'a [Region<'a>]) -> TokenStream {
        let (generics, fields) =
            (self.generics.for_state(has_slots(bundle)), self.state_fields(bundle.iter()));
        let [record, idle] =
            self.record(&part_name(bundle), &generics, Some(&self.derives), &fields);
        let (ty, (parameters, _, clause)) = (self.bundle_type(bundle), generics.split_for_impl());
        let names: Vec<_> = bundle.iter().map(field_of).collect();
        let [is_running, is_protected] = [quote!(is_running), quote!(is_protected)]
            .map(|test| any_of(names.iter().map(|name| quote!(__bt::State::#test(&self.#name)))));
        quote! {
            #record

            impl #parameters __bt::State for #ty #clause {
                const IDLE: Self = #idle;

                fn idle() -> Self { Self::IDLE }

                fn is_running(&self) -> __bt::bool { #is_running }

                fn is_protected(&self) -> __bt::bool { #is_protected }
            }

            impl #parameters __bt::Tops for #ty #clause {
                fn tops(&self, __walk: &mut __bt::Walk<'_>) { #(__bt::Tops::tops(&self.#names, __walk);)* }
            }
        }
    }
}

fn part_name(bundle: &[Region<'_>]) -> String {
    format!("Bundle{}", bundle[0].id)
}
