//! Nodes with very many regions. rustc takes quadratic time over a function with many branches
//! and many variables, so their code is cut into closures.

use std::ops::Range;

use proc_macro2::TokenStream;
use quote::quote;

use crate::lower::{BUNDLE, Step};

/// The indices of the regions of each bundle.
pub fn ranges(step: &Step<'_>) -> impl Iterator<Item = Range<usize>> + use<> {
    let count = step.regions.len();
    (0..count).step_by(BUNDLE).map(move |start| start..count.min(start + BUNDLE))
}

/// Code for each of a step's regions, in turn.
pub fn statements(step: &Step<'_>, parts: Vec<TokenStream>) -> TokenStream {
    if !step.is_wide() {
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
    if !step.is_wide() || step.forks() {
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
    if !step.is_wide() {
        return plain(0..arms.len());
    }
    let bundles = ranges(step).map(|indices| {
        let (start, end, code) = (indices.start, indices.end, plain(indices));
        quote!(#start..#end => __bt::apart(|| #code),)
    });
    quote!(match __child { #(#bundles)* _ => { #otherwise } })
}
