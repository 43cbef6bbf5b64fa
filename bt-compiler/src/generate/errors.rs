//! Reports the `Err`s of users' expressions, and stores them in the place that `error` names.
//!
//! An error first goes to a local, `__error`. The place is written when the expression is over, since
//! that may have it borrowed.

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};

use super::memory::field;
use super::{Generator, at, id};
use crate::syntax::{ErrorPlace, Node};

impl Generator<'_> {
    /// Follows an `Attempt` in an expression that is [`Self::storing_errors`].
    pub fn report(&self, node: &Node, span: Span) -> TokenStream {
        let node = id(node.id);
        match self.tree.error {
            Some(_) => quote_spanned!(at(span)=> .__report_into(__watch, #node, &mut __error)),
            None => quote_spanned!(at(span)=> .__report(__watch, #node)),
        }
    }

    pub fn storing_errors(&self, expression: TokenStream) -> TokenStream {
        let Some(store) = self.store_error() else { return expression };
        quote!(({ let mut __error = __bt::None; let __given = #expression; #store __given }))
    }

    /// Stores the error that a subtree has handed over since this tree last had control.
    pub fn take_errors_of(&self, call: &Node) -> Option<TokenStream> {
        let store = self
            .store_error()
            .filter(|_| call.call().is_some_and(|it| it.callee.may_have_readings))?;
        let field = field(call);
        Some(
            quote_spanned!(at(call.span)=> { let __error = __bt::HandedError::take(&__readings.#field.error); #store }),
        )
    }

    fn store_error(&self) -> Option<TokenStream> {
        let store = match self.tree.error.as_ref()? {
            ErrorPlace::Own(code) => {
                let place = self.place(code);
                quote_spanned!(at(code.span)=> __bt::ErrorPlace::store(&mut (#place), __error))
            }
            ErrorPlace::Callers(_) => quote!(__bt::HandedError::hand(&__readings.error, __error)),
        };
        Some(quote!(if let __bt::Some(__error) = __error { #store; __watch.note_change(); }))
    }
}
