//! The kinds of entry in a save's list, and how each is put, taken and shifted in time.

use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

use crate::generate::at;

/// One entry of the list.
pub enum Item {
    Node(i32),
    /// A value of the user's, in the variable.
    Value(Ident, TokenStream),
    Part(Ident),
    /// A duration written as a literal. It is saved as a computed one is, so that one may replace it.
    Literal(TokenStream),
    Last(Ident, TokenStream),
    /// Of this subtree: its value parameters; its run state, given that of its slots' bodies; and
    /// its lasting state.
    Arguments(Ident, TokenStream),
    Run(Ident, TokenStream, TokenStream),
    Memory(Ident, TokenStream),
}

impl Item {
    pub fn put(&self) -> TokenStream {
        match self {
            Self::Node(node) => quote!(__sink.node(#node)?;),
            Self::Value(name, ty) => {
                let value = as_value(ty);
                quote!(#value::put(#name, __sink)?;)
            }
            Self::Part(name) => quote!(__save::Part::put(#name, __sink)?;),
            Self::Literal(span) => quote!(__save::Part::put(&#span, __sink)?;),
            Self::Last(name, ty) => {
                let value = as_value(ty);
                quote!(__save::put_last(#name, #value::put, __sink)?;)
            }
            Self::Arguments(name, callee) => {
                quote!(<#callee as __save::Saved>::put_arguments(#name, __sink)?;)
            }
            Self::Run(name, callee, bodies) => {
                quote!(<#callee as __save::Saved>::put_run::<#bodies, _>(#name, __sink)?;)
            }
            Self::Memory(name, callee) => quote!(__save::put_memory::<#callee, _>(#name, __sink)?;),
        }
    }

    pub fn take(&self) -> TokenStream {
        match self {
            Self::Node(node) => quote!(__source.expect(#node)?;),
            Self::Value(name, ty) => {
                let value = as_value(ty);
                quote!(let #name = #value::take(__source)?;)
            }
            Self::Part(name) => quote!(let #name = __save::Part::take(__source)?;),
            Self::Literal(_) => quote!(<__bt::Span as __save::Part>::take(__source)?;),
            Self::Last(name, ty) => {
                let value = as_value(ty);
                quote!(let #name = __save::take_last(#value::take, __source)?;)
            }
            Self::Arguments(name, callee) => {
                quote!(let #name = <#callee as __save::Saved>::take_arguments(__source)?;)
            }
            Self::Run(name, callee, bodies) => {
                quote!(let #name = <#callee as __save::Saved>::take_run::<#bodies, _>(__source)?;)
            }
            Self::Memory(name, callee) => {
                quote!(let #name = __save::take_memory::<#callee, _>(__source)?;)
            }
        }
    }

    pub fn shift(&self) -> Option<TokenStream> {
        match self {
            Self::Part(name) => Some(quote!(__save::Part::shift(#name, __shift);)),
            Self::Run(name, callee, bodies) => {
                Some(quote!(<#callee as __save::Saved>::shift_run::<#bodies>(#name, __shift);))
            }
            Self::Memory(name, callee) => {
                Some(quote!(<#callee as __save::Saved>::shift_lasting(&mut #name.1, __shift);))
            }
            _ => None,
        }
    }
}

pub fn as_value(ty: &TokenStream) -> TokenStream {
    quote_spanned!(at(ty.span())=> <#ty as __save::Value>)
}
