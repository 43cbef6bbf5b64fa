//! Which of a tree's attributes go on which of its items.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::punctuated::Punctuated;
use syn::{Meta, Path, Token};

use crate::code::mentions;
use crate::syntax::Tree;

pub const STANDARD_DERIVES: [&str; 8] =
    ["Clone", "Copy", "Debug", "PartialEq", "Eq", "PartialOrd", "Ord", "Hash"];

fn is_one_of(path: &Path, names: &[&str]) -> bool {
    path.segments.last().is_some_and(|last| names.iter().any(|name| last.ident == name))
}

/// What is in an attribute's parentheses.
fn items(meta: &Meta) -> Option<Punctuated<Meta, Token![,]>> {
    meta.require_list().ok()?.parse_args_with(Punctuated::parse_terminated).ok()
}

/// The attribute with only the derives that `keep` allows, also inside `cfg_attr`; any other
/// attribute stays if `others` allows it.
fn filtered(
    meta: &Meta,
    keep: &dyn Fn(&Path) -> bool,
    others: &dyn Fn(&Path) -> bool,
) -> Option<TokenStream> {
    let path = meta.path();
    match items(meta) {
        Some(items) if path.is_ident("derive") => {
            let kept = items.iter().filter(|item| keep(item.path()));
            Some(quote!(#path(#(#kept),*)))
        }
        Some(items) if path.is_ident("cfg_attr") => {
            let mut items = items.iter();
            let condition = items.next()?;
            let kept: Vec<_> = items.filter_map(|item| filtered(item, keep, others)).collect();
            (!kept.is_empty()).then(|| quote!(#path(#condition, #(#kept),*)))
        }
        _ => others(path).then(|| meta.to_token_stream()),
    }
}

fn attributes(
    tree: &Tree,
    keep: &dyn Fn(&Path) -> bool,
    others: &dyn Fn(&Path) -> bool,
) -> TokenStream {
    let metas =
        tree.attributes.iter().filter_map(|attribute| filtered(&attribute.meta, keep, others));
    quote!(#(#[#metas])*)
}

pub fn standard_derives(tree: &Tree) -> TokenStream {
    attributes(tree, &|derive| is_one_of(derive, &STANDARD_DERIVES), &|_| false)
}

/// The attributes that go on every item that is generated for the tree.
pub fn shared_attributes(tree: &Tree) -> TokenStream {
    let shared = |path: &Path| is_one_of(path, &["cfg", "allow", "warn", "deny"]);
    let metas = tree.attributes.iter().filter(|attribute| !attribute.path().is_ident("derive"));
    let metas = metas.filter_map(|attribute| filtered(&attribute.meta, &|_| false, &shared));
    let metas = metas.filter(|meta| !mentions(meta, "derive"));
    quote!(#(#[#metas])*)
}

/// The attributes of the tree's struct.
pub fn own_attributes(tree: &Tree) -> TokenStream {
    // A tree without value parameters is `Default` anyway, and one with them cannot be.
    let is_kept = |derive: &Path| !is_one_of(derive, &["Default"]) && !is_refused(derive, tree);
    attributes(tree, &is_kept, &|_| true)
}

/// With `#[serde(into = …)]` or the like, serde's derives ask nothing of the fields, and so work.
/// So may another crate's, which only its path tells apart.
fn is_refused(derive: &Path, tree: &Tree) -> bool {
    let owner = derive.segments.iter().nth_back(1);
    is_one_of(derive, &["Serialize", "Deserialize"])
        && owner.is_none_or(|it| it.ident == "serde" || it.ident == "serde_derive")
        && !mentions(attributes(tree, &|_| false, &|path| path.is_ident("serde")), "serde")
}

/// An error for each attribute that derives serde's traits, under the conditions on which it does.
pub fn refused_derives(tree: &Tree) -> TokenStream {
    let cfg = tree.cfg();
    let errors = tree.attributes.iter().filter_map(|it| refusal(&it.meta, tree));
    quote!(#(#cfg #errors)*)
}

fn refusal(meta: &Meta, tree: &Tree) -> Option<TokenStream> {
    let items = items(meta)?;
    if meta.path().is_ident("cfg_attr") {
        let (condition, error) = (items.first()?, items.iter().find_map(|it| refusal(it, tree))?);
        return Some(quote!(#[cfg(#condition)] #error));
    }
    let derive =
        items.iter().find(|it| meta.path().is_ident("derive") && is_refused(it.path(), tree))?;
    let message =
        "a tree cannot derive `Serialize` or `Deserialize`; write `#[save]`, which gives it both";
    Some(syn::Error::new_spanned(derive, message).into_compile_error())
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_derive_with_the_path_of_another_crate_is_not_taken_for_serdes() {
        let expansion = |derive: &str| {
            let input = format!("[bt_runtime] #[derive({derive})] tree Idle() {{ action(()) }}");
            crate::expand(input.parse().unwrap()).to_string()
        };
        let refusal = "a tree cannot derive";
        let own = expansion("own::Serialize");
        assert!(own.contains("derive (own :: Serialize)") && !own.contains(refusal));
        for serdes in ["Serialize", "::serde::Serialize", "rocket::serde::Deserialize"] {
            assert!(expansion(serdes).contains(refusal), "{serdes}");
        }
    }
}
