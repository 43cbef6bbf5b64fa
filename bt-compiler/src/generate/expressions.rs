//! Users' expressions, wrapped so that they cannot leave the tick and fail with our messages.

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::Type;

use super::storage::{Holds, Stored};
use super::{Generator, at, id};
use crate::code::Code;
use crate::syntax::{Amount, Node};

impl Generator<'_> {
    pub fn value(&self, code: &Code) -> TokenStream {
        // A closure costs compile time, so only code that may `return` gets one.
        wrap(code, code.may_leave() || code.calls_macro())
    }

    /// As [`Self::value`], but a place stays one: it can be borrowed or matched without a move.
    pub fn place(&self, code: &Code) -> TokenStream {
        wrap(code, code.may_leave())
    }

    pub fn typed(&self, code: &Code, ty: TokenStream) -> TokenStream {
        let value = self.value(code);
        quote_spanned!(at(code.span)=> { let __typed: #ty = #value; __typed })
    }

    pub fn action(&self, code: &Code, node: &Node) -> TokenStream {
        self.attempt(quote!(action), ("Outcome", "outcome"), code, node)
    }

    /// As a `bool`, for an action that cannot keep running.
    pub fn instant_action(&self, code: &Code, node: &Node) -> TokenStream {
        self.attempt(quote!(instant_action), ("InstantOutcome", "succeeded"), code, node)
    }

    /// Passes the value to a function of the runtime, and tells the observer of an `Err`. It goes
    /// through the trait's method first, so that rustc blames a wrong type on the user's code.
    fn attempt(
        &self,
        function: TokenStream,
        (owner, method): (&str, &str),
        code: &Code,
        node: &Node,
    ) -> TokenStream {
        let (result, node) = (self.converted(owner, method, code), id(node.id));
        quote_spanned!(at(code.span)=> __bt::#function(#result).__report(__watch, #node))
    }

    /// Passes the value to a method of one of the runtime's traits. rustc may report a wrong type
    /// at the method, the argument and the call. All three get the code's span, so it prints one
    /// error.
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

    pub fn test(&self, code: &Code, node: &Node) -> TokenStream {
        // Before edition 2024, rustc takes a `todo!()` for a `()`.
        if code.is_placeholder() {
            return self.typed(code, quote!(__bt::bool));
        }
        self.attempt(quote!(test), ("Test", "test"), code, node)
    }

    /// A value in which `?` means Failure, as an `Option`.
    pub fn fallible(&self, code: &Code, ty: &Type, node: &Node) -> TokenStream {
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

    pub fn reading(&self, code: &Code) -> TokenStream {
        self.converted("Time", "reading", code)
    }

    /// This tick's reading, in the type that the clock gives. Spanned as in [`Self::converted`].
    pub fn now(&self, clock: &Code) -> TokenStream {
        let ((first, last), value) = (ends(clock), self.spanning(clock));
        // The closure is never called. With the reading in it, a wrong type gives the very same
        // error in each function that names `now`, and rustc prints that once.
        let reading = self.reading(clock);
        let closure = quote_spanned!(first=> || { let _ = #reading; #value });
        let call = quote_spanned!(last=> typed_like(__now, #closure));
        quote_spanned!(first=> __bt::Now::#call)
    }

    pub fn duration(&self, amount: &Amount) -> TokenStream {
        match amount {
            Amount::Fixed(micros) => quote!(__bt::Span(#micros)),
            Amount::Computed(code) => {
                let reading = self.reading(code);
                quote!(__bt::Span::of(#reading))
            }
        }
    }

    /// The time at which `span`, the value of `amount`, is over.
    pub fn deadline(&self, amount: &Amount, span: &TokenStream) -> TokenStream {
        let after = if amount.is_brief() { quote!(soon_after) } else { quote!(after) };
        quote!(__bt::Deadline::#after(__now, #span))
    }

    pub fn countdown(&self, amount: &Amount) -> TokenStream {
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

    /// The field for a duration that a node needs after its entry.
    pub fn stored_span(&self, amount: &Amount) -> Stored {
        Stored::new(
            "__span",
            match amount {
                Amount::Fixed(_) => Holds::Literal(self.duration(amount)),
                Amount::Computed(_) => Holds::Ours(quote!(__bt::Span)),
            },
        )
    }

    /// The value of that field.
    pub fn kept_span(&self, amount: &Amount) -> TokenStream {
        if let Amount::Fixed(_) = amount { self.duration(amount) } else { quote!(*__span) }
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
