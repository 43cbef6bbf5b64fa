//! Users' expressions, wrapped so that they cannot leave the tick and fail with our messages.

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::Type;

use super::{Generator, at, id};
use crate::code::Code;
use crate::syntax::{Amount, Node};

impl Generator<'_> {
    pub(super) fn value(&self, code: &Code) -> TokenStream {
        // A closure costs compile time, so only code that may `return` gets one.
        wrap(code, code.may_leave() || code.calls_macro())
    }

    /// As [`Self::value`], but a place stays one: it can be borrowed or matched without a move.
    pub(super) fn place(&self, code: &Code) -> TokenStream {
        wrap(code, code.may_leave())
    }

    pub(super) fn typed(&self, code: &Code, ty: TokenStream) -> TokenStream {
        let value = self.value(code);
        quote_spanned!(at(code.span)=> { let __typed: #ty = #value; __typed })
    }

    /// Passes the value through a function of the runtime that takes the types allowed, and tells
    /// the observer of an `Err`.
    pub(super) fn attempt(&self, function: TokenStream, code: &Code, node: &Node) -> TokenStream {
        // Through the trait first, so that an error quotes nothing of the runtime.
        let (owner, method) = match function.to_string().as_str() {
            "test" => ("Test", "test"),
            "action" => ("Outcome", "outcome"),
            _ => ("InstantOutcome", "succeeded"),
        };
        let (result, node) = (self.converted(owner, method, code), id(node.id));
        quote_spanned!(at(code.span)=> __bt::#function(#result).__report(__watch, #node))
    }

    /// Passes the value to a method of one of the runtime's traits. rustc may blame a wrong type on
    /// the method, the argument and the call: as all three span the code, it does so only once.
    fn converted(&self, owner: &str, method: &str, code: &Code) -> TokenStream {
        let (first, last) = ends(code);
        let (owner, method) = (Ident::new(owner, first), Ident::new(method, last));
        let value = self.spanning(code);
        let argument = quote_spanned!(last=> (#value));
        quote_spanned!(first=> __bt::#owner::#method #argument)
    }

    /// The value, as an expression of ours that spans the code.
    fn spanning(&self, code: &Code) -> TokenStream {
        let ((first, last), value) = (ends(code), self.value(code));
        // After an `if`, what follows is not reported as unreachable if the value is `!`.
        let tuple = quote_spanned!(first=> (if true { #value } else { __bt::unreached() },));
        let mut index = Literal::u8_unsuffixed(0);
        index.set_span(last);
        quote_spanned!(last=> #tuple.#index)
    }

    pub(super) fn test(&self, code: &Code, node: &Node) -> TokenStream {
        // Before edition 2024, rustc takes a `todo!()` for a `()`.
        if code.is_placeholder() {
            return self.typed(code, quote!(__bt::bool));
        }
        self.attempt(quote!(test), code, node)
    }

    /// A value in which `?` means Failure, as an `Option`.
    pub(super) fn fallible(&self, code: &Code, ty: &Type, node: &Node) -> TokenStream {
        if !code.has_question() {
            let value = self.typed(code, quote!(#ty));
            return quote!(__bt::Some(#value));
        }
        let node = id(node.id);
        let rewritten = code.rewrite_exits(
            &|span| quote_spanned!(at(span)=> .__question().__report(__watch, #node)?),
            &|span| quote_spanned!(at(span)=> break '__value),
        );
        quote_spanned!(at(code.span)=> __bt::evaluate(|| __bt::Some::<#ty>('__value: { #rewritten })))
    }

    pub(super) fn reading(&self, code: &Code) -> TokenStream {
        self.converted("Time", "reading", code)
    }

    /// This tick's reading, in the type that the clock gives. Spanned as in [`Self::converted`].
    pub(super) fn now(&self, clock: &Code) -> TokenStream {
        let ((first, last), value) = (ends(clock), self.spanning(clock));
        // The closure is never called. With the reading in it, a wrong type gives the very same
        // error in each function that names `now`, and rustc prints that once.
        let reading = self.reading(clock);
        let closure = quote_spanned!(first=> || { let _ = #reading; #value });
        let call = quote_spanned!(last=> typed_like(__now, #closure));
        quote_spanned!(first=> __bt::Now::#call)
    }

    pub(super) fn duration(&self, amount: &Amount) -> TokenStream {
        match amount {
            Amount::Fixed(micros) => quote!(__bt::Span(#micros)),
            Amount::Computed(code) => {
                let reading = self.reading(code);
                quote!(__bt::Span::of(#reading))
            }
        }
    }

    /// The time at which `span`, the value of `amount`, is over.
    pub(super) fn deadline(&self, amount: &Amount, span: &TokenStream) -> TokenStream {
        let after = if amount.is_brief() { quote!(soon_after) } else { quote!(after) };
        quote!(__bt::Deadline::#after(__now, #span))
    }

    pub(super) fn countdown(&self, amount: &Amount) -> TokenStream {
        let ty = self.count_type(amount);
        let count = match amount {
            Amount::Fixed(count) => {
                let count = Literal::u64_unsuffixed(*count);
                quote!(#count)
            }
            Amount::Computed(code) => self.typed(code, ty.clone()),
        };
        quote!(__bt::Countdown::<#ty>(#count))
    }

    /// How many times an event has fired.
    pub(super) fn seen(&self, code: &Code) -> TokenStream {
        let event = self.place(code);
        quote_spanned!(at(code.span)=> __bt::Fires::seen(&(#event)))
    }

    /// The statement of a `finally`.
    pub(super) fn cleanup(
        &self,
        parameter: Option<&Code>,
        code: &Code,
        ending: TokenStream,
    ) -> TokenStream {
        let ending = parameter.map(|pattern| quote!(let #pattern = #ending;));
        let value = self.value(code);
        quote!(if true { #ending #value; })
    }
}

fn ends(code: &Code) -> (Span, Span) {
    (at(code.span), at(code.tokens.last().map_or(code.span, |last| last.span())))
}

fn wrap(code: &Code, in_closure: bool) -> TokenStream {
    let span = at(code.span);
    if in_closure {
        quote_spanned!(span=> __bt::evaluate(|| { #code }))
    } else if code.has_statements() {
        quote_spanned!(span=> { #code })
    } else {
        quote!(#code)
    }
}
