//! Users' expressions, wrapped so that they cannot leave the tick and fail with our messages.

use proc_macro2::TokenStream;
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
        let (value, node) = (self.value(code), id(node.id));
        quote_spanned!(at(code.span)=> __bt::#function(#value).report(__watch, #node))
    }

    pub(super) fn test(&self, code: &Code, node: &Node) -> TokenStream {
        self.attempt(quote!(test), code, node)
    }

    /// The value of a `let`, as an `Option`.
    pub(super) fn fallible(&self, code: &Code, ty: &Type, node: &Node) -> TokenStream {
        if !code.has_question() || code.is_unfinished() {
            let value = self.typed(code, quote!(#ty));
            return quote!(__bt::Some(#value));
        }
        let node = id(node.id);
        let rewritten = code.rewrite_exits(
            &|span| quote_spanned!(at(span)=> .__question().report(__watch, #node)?),
            &|span| quote_spanned!(at(span)=> break '__value),
        );
        quote_spanned!(at(code.span)=> __bt::evaluate(|| __bt::Some::<#ty>('__value: { #rewritten })))
    }

    pub(super) fn reading(&self, code: &Code) -> TokenStream {
        let value = self.value(code);
        quote_spanned!(at(code.span)=> __bt::Time::reading(#value))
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

    pub(super) fn countdown(&self, amount: &Amount) -> TokenStream {
        let ty = count_type(amount);
        let count = match amount {
            Amount::Fixed(count) => {
                let count = proc_macro2::Literal::u64_unsuffixed(*count);
                quote!(#count)
            }
            Amount::Computed(code) => self.value(code),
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
        quote!({ #ending #value; })
    }
}

pub fn count_type(amount: &Amount) -> TokenStream {
    match amount {
        Amount::Fixed(..=0xFF) => quote!(__bt::u8),
        Amount::Fixed(..=0xFFFF) => quote!(__bt::u16),
        _ => quote!(__bt::u32),
    }
}

fn wrap(code: &Code, in_closure: bool) -> TokenStream {
    let span = at(code.span);
    if code.is_unfinished() {
        // rustc reports the missing name, and finds nothing else to say about a value never made.
        let last = at(code.tokens.last().map_or(code.span, |last| last.span()));
        quote_spanned!(last=> { { let _ = #code; } __bt::unfinished() })
    } else if in_closure {
        quote_spanned!(span=> __bt::evaluate(|| { #code }))
    } else if code.has_statements() {
        quote_spanned!(span=> { #code })
    } else {
        quote!(#code)
    }
}
