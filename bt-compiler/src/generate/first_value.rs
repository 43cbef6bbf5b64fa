//! `me: Agent`, written for `me: &mut Agent`, leaves a tree with nothing to lend its tasks. One failed
//! constant makes both `me` and their context unknown, so that rustc gives one message for all.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;

use super::{Generator, at};
use crate::code::one_line;
use crate::syntax::Binding;

impl Generator<'_> {
    /// The first value parameter, if that mistake could have been made in it.
    pub(super) fn suspect_value(&self) -> Option<&Binding> {
        let tree = self.tree;
        let first = tree.values.first().filter(|it| !it.by_ref && tree.references.is_empty())?;
        let is_concrete = self.generics.used_by(&first.ty.to_token_stream()).params.is_empty();
        (is_concrete && !tree.broken).then_some(first)
    }

    /// Declares `__FirstValue`, which is the type of that parameter if it is `Copy`.
    pub(super) fn first_value_type(&self) -> Option<TokenStream> {
        let ty = &self.suspect_value()?.ty;
        let text = one_line(&Vec::from_iter(ty.to_token_stream()));
        let message = format!(
            "a stored value is copied when it is read, but `{text}` is not `Copy`; a parameter that \
             each `tick` borrows is written `&{text}` or `&mut {text}`, and one that is read by \
             reference has `ref` before its name"
        );
        let check = quote_spanned! {at(ty.span())=>
            use __bt::NotCopy as _;
            if !<__bt::MaybeCopy<#ty>>::__IS_COPY { ::core::panic!("{}", #message) }
            true
        };
        Some(quote!(type __FirstValue = <#ty as __bt::Checked<(), { #check }>>::Tree;))
    }
}
