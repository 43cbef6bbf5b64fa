//! The `#[save]` attribute.

use quote::quote;
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::{Attribute, Meta, Token, parse_quote};

use crate::report::{Result, fail};
use crate::syntax::Save;

/// Takes `#[save]` out of a tree's attributes, also from inside a `cfg_attr`.
pub fn of_tree(attributes: &mut Vec<Attribute>) -> Result<Option<Save>> {
    let is_save = |meta: &Meta| meta.path().is_ident("save");
    let mut found = None;
    attributes.retain_mut(|attribute| {
        if is_save(&attribute.meta) {
            found = Some((attribute.meta.clone(), None));
            return false;
        }
        let items = attribute.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated);
        let Some(items) = items.ok().filter(|_| attribute.path().is_ident("cfg_attr")) else {
            return true;
        };
        if let Some(save) = items.iter().skip(1).find(|item| is_save(item)) {
            let (condition, others) =
                (&items[0], items.iter().skip(1).filter(|item| !is_save(item)));
            found = Some((save.clone(), Some(quote!(#[cfg(#condition)]))));
            let others: Vec<_> = others.collect();
            *attribute = parse_quote!(#[cfg_attr(#condition, #(#others),*)]);
            return !others.is_empty();
        }
        true
    });
    match found {
        None => Ok(None),
        Some((Meta::Path(path), cfg)) => Ok(Some(Save { span: path.span(), cfg })),
        Some((other, _)) => {
            fail(other.path().span(), "on a tree this is written `#[save]`, with no arguments")
        }
    }
}

/// Takes `#[save(skip)]` out of a field's attributes, and says whether it was there.
pub fn is_skipped(attributes: &mut Vec<Attribute>) -> Result<bool> {
    let Some(index) = attributes.iter().position(|it| it.path().is_ident("save")) else {
        return Ok(false);
    };
    let attribute = attributes.remove(index);
    match attribute.parse_args::<syn::Ident>() {
        Ok(word) if word == "skip" => Ok(true),
        _ => fail(attribute.path().span(), "on a blackboard field this is written `#[save(skip)]`"),
    }
}
