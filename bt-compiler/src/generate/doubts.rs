//! Has rustc settle each [`Doubt`]: a name means the user's item if there is one, and otherwise
//! something of ours that says what to write.
//!
//! An import takes a name from each namespace that has it, and fails only if none does. So beside an
//! empty module of that name, `use name as alias` always succeeds, and hides an outer value called
//! `alias` only if the user has a value called `name`.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote, quote_spanned};

use super::{Generator, as_ours, at};
use crate::foreseen::{Doubt, Unreceived};
use crate::syntax::Node;

/// A block that holds `items`.
pub fn settled_around(doubts: &[Doubt], items: TokenStream) -> TokenStream {
    if doubts.is_empty() {
        return quote!({ #items });
    }
    let names = Vec::from_iter(doubts.iter().map(|it| as_ours(it.name())));
    let aliases = Vec::from_iter((0..names.len()).map(|index| format_ident!("__DOUBT{index}")));
    let stand_ins = doubts.iter().zip(&aliases).map(|(doubt, alias)| stand_in(doubt, alias));
    quote!({
        use __bt::NoField as _;
        #(#stand_ins)*
        {
            #(mod #names {} use #names as #aliases;)*
            { #(use #aliases as #names;)* #items }
        }
    })
}

fn stand_in(doubt: &Doubt, alias: &Ident) -> TokenStream {
    let (name, span) = (as_ours(doubt.name()), at(doubt.name().span()));
    let message = format!("`{name}` is a field of the blackboard: write `bb.{name}`");
    match doubt {
        // A failed constant makes its type unknown, so rustc says nothing about its uses.
        Doubt::Field(_) => {
            quote_spanned! {span=>
                static #alias: <() as __bt::Checked<(), {
                    use __bt::{Absent as __sought, Present as _};
                    {
                        mod #name {}
                        use #name as __sought;
                        if __bt::is_absent(|| __sought.__presence()) { ::core::panic!(#message) }
                        true
                    }
                }>>::Tree = ();
            }
        }
        // Nothing can be asked of a generic function without its types, so this fails only in use.
        Doubt::PassedField(_) => {
            let never = format_ident!("{alias}Never", span = span);
            quote_spanned! {span=>
                struct #alias;

                #[diagnostic::on_unimplemented(message = #message, label = "needs `bb.`")]
                trait #never {}

                impl #alias {
                    fn __unless_field<__T>(self) -> __T where for<'__any> Self: #never { __bt::unreached() }
                }
            }
        }
        Doubt::Node(_, arguments) => {
            let parameters = (0..*arguments).map(|_| quote_spanned!(span=> _: impl __bt::Sized));
            let mut alias = alias.clone();
            alias.set_span(span);
            quote_spanned! {span=>
                fn #alias(#(#parameters),*) where for<'__any> (): __bt::NodeInCleanup {}
            }
        }
    }
}

impl Generator<'_> {
    /// For each [`Unreceived`], a function that gives its message. A body's code is copied, and its
    /// errors are merged only if they name the same function.
    pub(super) fn unreceived_checks(&self) -> TokenStream {
        let declare = |(index, Unreceived { name, message, .. }): (usize, &Unreceived)| {
            let (check, bound) =
                (check_name(index, name), format_ident!("__Shared{index}", span = at(name.span())));
            quote_spanned! {at(name.span())=>
                #[diagnostic::on_unimplemented(message = #message, label = "not received")]
                trait #bound {}
                #[diagnostic::do_not_recommend]
                impl<__T: ?__bt::Sized> #bound for (&mut &__T,) {}
                fn #check<__T: #bound>() {}
            }
        };
        self.tree.unreceived.iter().enumerate().map(declare).collect()
    }

    /// Calls those at the start of a slot's body. After a type error, rustc does not report the borrow.
    pub(super) fn refuse_unreceived(&self, body: &Node) -> TokenStream {
        let call = |(index, Unreceived { name, .. }): (usize, &Unreceived)| {
            let mut references = self.tree.references.iter().zip(&self.generics.references);
            // `bb` is no parameter, and never refers to a reference.
            let ty = references.find(|(it, _)| it.name == *name).map(|(_, ty)| ty).into_iter();
            let check = check_name(index, name);
            quote_spanned!(at(name.span())=> #check::<(#(#ty,)*)>();)
        };
        self.tree
            .unreceived
            .iter()
            .enumerate()
            .filter(|(_, it)| it.body == body.id)
            .map(call)
            .collect()
    }
}

fn check_name(index: usize, name: &Ident) -> Ident {
    format_ident!("__read_lent{index}", span = at(name.span()))
}
