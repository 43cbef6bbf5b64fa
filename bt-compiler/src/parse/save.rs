//! The `#[save]` attribute.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::{Attribute, LitInt, Meta, Token, parse_quote};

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
    found.map(|(meta, cfg)| with_options(&meta, cfg)).transpose()
}

fn with_options(meta: &Meta, cfg: Option<TokenStream>) -> Result<Save> {
    const USAGE: &str = "on a tree this is written `#[save]`, `#[save(durable)]` or `#[save(durable, version = 1)]`";
    let span = meta.path().span();
    let mut save = Save { span, cfg, is_durable: false, version: 0 };
    let options = match meta {
        Meta::Path(_) => return Ok(save),
        Meta::List(list) => list.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated),
        Meta::NameValue(_) => return fail(span, USAGE),
    };
    let (Ok(options), mut version) = (options, None) else { return fail(span, USAGE) };
    for option in options {
        match option {
            Meta::Path(word) if word.is_ident("durable") && !save.is_durable => {
                save.is_durable = true;
            }
            Meta::NameValue(pair) if pair.path.is_ident("version") && version.is_none() => {
                version = Some(pair.value);
            }
            other => return fail(other.path().span(), USAGE),
        }
    }
    if !save.is_durable {
        return fail(span, USAGE);
    }
    if let Some(version) = version {
        let number =
            syn::parse2::<LitInt>(version.to_token_stream()).and_then(|it| it.base10_parse());
        let Ok(number) = number else {
            return fail(
                version.span(),
                "a version is a plain number that fits a `u32`: `version = 1`",
            );
        };
        save.version = number;
    }
    Ok(save)
}

/// Checks a `#[save(…)]` that stands on a node.
pub fn restart(attribute: &Attribute) -> Result<Span> {
    match attribute.parse_args::<syn::Ident>() {
        Ok(word) if word == "restart" => Ok(word.span()),
        _ => fail(attribute.path().span(), "on a node this is written `#[save(restart)]`"),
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
