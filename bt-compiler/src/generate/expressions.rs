//! Users' expressions, wrapped so that they cannot leave the tick and fail with our messages.

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::Type;

use super::storage::{Holds, Stored};
use super::{Generator, at};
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
        let failure = quote!(__bt::Status::Failure);
        self.attempt((quote!(action), failure), ("Outcome", "outcome"), code, node)
    }

    /// As a `bool`, for an action that cannot keep running.
    pub fn instant_action(&self, code: &Code, node: &Node) -> TokenStream {
        self.attempt((quote!(test), quote!(false)), ("InstantOutcome", "succeeded"), code, node)
    }

    /// Converts the value by a trait's method, so that rustc blames a wrong type on the user's code, and
    /// reports an `Err`. A `?` that leaves the code gives `failure`.
    fn attempt(
        &self,
        (function, failure): (TokenStream, TokenStream),
        (owner, method): (&str, &str),
        code: &Code,
        node: &Node,
    ) -> TokenStream {
        let rewritten = code.replace_questions(&|operand, span| {
            let report = self.report(node, span);
            quote_spanned!(at(span)=> (match __bt::Fallible::branch(#operand) {
                __bt::Ok(__found) => __found,
                __bt::Err(__stop) => {
                    let (__given, __attempt) = __bt::leave(__stop, &mut __has_failed);
                    __attempt #report;
                    return __given;
                }
            }))
        });
        let value = match &rewritten {
            Some(statements) => quote_spanned!(at(code.span)=> __bt::evaluate(|| { #statements })),
            None => self.value(code),
        };
        let (result, report) =
            (converted(owner, method, code, value), self.report(node, code.span));
        let attempt = quote_spanned!(at(code.span)=> __bt::#function(#result) #report);
        self.storing_errors(match rewritten {
            Some(_) => quote!(({
                let mut __has_failed = false;
                let __given = #attempt;
                if __has_failed { #failure } else { __given }
            })),
            None => attempt,
        })
    }

    pub fn test(&self, code: &Code, node: &Node) -> TokenStream {
        // Before edition 2024, rustc takes a `todo!()` for a `()`.
        if code.is_placeholder() {
            return self.typed(code, quote!(__bt::bool));
        }
        self.attempt((quote!(test), quote!(false)), ("Test", "test"), code, node)
    }

    /// A value in which `?` means Failure, as an `Option`.
    pub fn fallible(&self, code: &Code, ty: &Type, node: &Node) -> TokenStream {
        if !code.has_question() {
            let value = self.typed(code, quote!(#ty));
            return quote!(__bt::Some(#value));
        }
        let rewritten = code.rewrite_exits(
            &|span| {
                let report = self.report(node, span);
                quote_spanned!(at(span)=> .__question() #report ?)
            },
            &|span| quote_spanned!(at(span)=> break '__value),
        );
        self.storing_errors(quote_spanned!(at(code.span)=> __bt::evaluate(|| __bt::Some::<#ty>('__value: { #rewritten }))))
    }

    pub fn reading(&self, code: &Code) -> TokenStream {
        converted("Time", "reading", code, self.value(code))
    }

    /// This tick's reading, in the type that the clock gives. Spanned as in [`converted`].
    pub fn now(&self, clock: &Code) -> TokenStream {
        let ((first, last), value) = (ends(clock), spanning(clock, self.value(clock)));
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
            Amount::Range { ends, includes_end } => {
                let [start, end] = ends.each_ref().map(|end| self.duration(end));
                quote!(__bt::Draws::span_between(__draws, #start, #end, #includes_end))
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
        let count = self.count(amount, &ty);
        quote!(__bt::Countdown::<#ty>(#count))
    }

    fn count(&self, amount: &Amount, ty: &TokenStream) -> TokenStream {
        match amount {
            Amount::Fixed(count) => Literal::u64_unsuffixed(*count).into_token_stream(),
            Amount::Computed(code) => self.typed(code, ty.clone()),
            Amount::Range { ends, includes_end } => {
                let widen = quote!(<__bt::u64 as ::core::convert::From<#ty>>::from);
                let [start, end] = ends.each_ref().map(|end| self.count(end, ty));
                quote!(__bt::Draws::between(__draws, #widen(#start), #widen(#end), #includes_end) as #ty)
            }
        }
    }

    /// The field for a duration that a node needs after its entry.
    pub fn stored_span(&self, amount: &Amount) -> Stored {
        Stored::new(
            "__span",
            match amount {
                Amount::Fixed(_) => Holds::Literal(self.duration(amount)),
                _ => Holds::Ours(quote!(__bt::Span)),
            },
        )
    }

    /// The value of that field.
    pub fn kept_span(&self, amount: &Amount) -> TokenStream {
        if let Amount::Fixed(_) = amount { self.duration(amount) } else { quote!(*__span) }
    }
}

/// Passes the code's value to a method of one of the runtime's traits. rustc may report a wrong type at
/// the method, the argument and the call. All three get the code's span, so it prints one error.
fn converted(owner: &str, method: &str, code: &Code, value: TokenStream) -> TokenStream {
    let (first, last) = ends(code);
    let (owner, method) = (Ident::new(owner, first), Ident::new(method, last));
    let value = spanning(code, value);
    let argument = quote_spanned!(last=> (#value));
    quote_spanned!(first=> __bt::#owner::#method #argument)
}

/// The code's value, as an expression of ours that spans the code.
fn spanning(code: &Code, value: TokenStream) -> TokenStream {
    let (first, last) = ends(code);
    // After an `if`, what follows is not reported as unreachable if the value is `!`.
    let tuple = quote_spanned!(first=> (if true { #value } else { __bt::unreached() },));
    let mut index = Literal::u8_unsuffixed(0);
    index.set_span(last);
    quote_spanned!(last=> #tuple.#index)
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
