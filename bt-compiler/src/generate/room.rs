//! Whether a step has a `try` beneath it. Only then may it pay for waiting, in bytes or instructions.
//!
//! With a subtree beneath the step, the answer is a constant that rustc works out. With a slot, it is
//! the const parameter `__L`, which a caller sets if there is a `try` anywhere in its call. So that also
//! covers the step's own subtrees, and no type needs an `||` of generic constants, which Rust lacks.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Generator, fact};
use crate::facts::{Fact, YES};
use crate::lower::Step;

enum Room {
    Known(bool),
    Computed(Fact),
    Callers,
}

impl Generator<'_> {
    fn room_of(&self, step: &Step<'_>) -> Room {
        match self.analysis.facts(step.node).lingers {
            _ if !step.may_linger() => Room::Known(false),
            YES => Room::Known(true),
            _ if step.has_slots() => Room::Callers,
            Fact::Known(known) => Room::Known(known),
            computed => Room::Computed(computed),
        }
    }

    /// A const argument: 1 if the step may linger, and otherwise 0.
    pub fn room(&self, step: &Step<'_>) -> TokenStream {
        match self.room_of(step) {
            Room::Known(true) => quote!(1),
            Room::Known(false) => quote!(0),
            Room::Computed(lingers) => {
                let lingers = fact(lingers);
                quote!({ #lingers as __bt::usize })
            }
            Room::Callers => quote!(__L),
        }
    }

    /// The same as a constant `bool`. `None` if it is known to be false.
    pub fn lingers(&self, step: &Step<'_>) -> Option<TokenStream> {
        let lingers = match self.room_of(step) {
            Room::Known(known) => return known.then(|| quote!(true)),
            Room::Computed(lingers) => fact(lingers),
            Room::Callers => quote!(__L != 0),
        };
        Some(quote!((const { #lingers })))
    }

    /// An expression that says whether a halt has left `state` running. `None` if none can.
    pub fn is_left_running(&self, step: &Step<'_>, state: TokenStream) -> Option<TokenStream> {
        self.lingers(step).map(|lingers| quote!((#lingers && __bt::State::is_running(&#state))))
    }
}
