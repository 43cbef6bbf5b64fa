//! Keeps large temporaries out of the frame of a tick. The runtime's `engine/moves.rs` says why.

use proc_macro2::TokenStream;
use quote::quote;

/// Without optimisation, copies would only slow the build, and their temporaries fill the stack.
pub fn inline_if_optimised() -> TokenStream {
    quote!(cfg_attr(not(debug_assertions), inline(always)))
}

/// An expression that runs code in a frame of its own. It can `return`, but not jump.
pub fn framed(code: TokenStream) -> TokenStream {
    let inline = inline_if_optimised();
    quote!(__bt::evaluate(#[#inline] || { #code }))
}

/// Writes a state where `place` refers to.
pub fn store(place: TokenStream, state: TokenStream) -> TokenStream {
    let inline = inline_if_optimised();
    quote!(__bt::store(#place, #[#inline] || #state);)
}

pub fn clear_state() -> TokenStream {
    quote!(__bt::clear(__st);)
}

/// Clears the state, and runs `code` on what it was.
pub fn with_taken_state(pattern: TokenStream, code: TokenStream) -> TokenStream {
    let run = framed(quote!(if let #pattern = __bt::take_state(__st) { #code }));
    quote!(#run;)
}
