//! What is left of a tree that has errors. Its struct and methods still exist, so that code which
//! uses them gives no further errors.

use std::collections::BTreeMap;

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};

use crate::code::scan::{is_punct, is_word, starts_with};
use crate::code::{Code, Rust, mentions};
use crate::syntax::{Tree, unknown_type};

/// Discards the tree's code, and gives the items that keep rustc quiet about what is left.
pub fn salvage(tree: &mut Tree, error: TokenStream, runtime: &TokenStream) -> TokenStream {
    let names = outer_names(tree);
    tree.discard_body();
    let never: Vec<_> = quote!(__bt::unreached()).into_iter().collect();
    for field in tree.blackboard.iter_mut().flat_map(|blackboard| &mut blackboard.fields) {
        field.initial = Code::new(&never);
    }
    let unknown = unknown_type(&tree.name);
    let cfg = tree.cfg();
    // The error has been given before, and rustc prints it only once.
    quote! {
        #cfg
        #[allow(dead_code, non_camel_case_types)]
        type #unknown = <() as #runtime::__private::Checked<(), { #error }>>::Tree;

        #cfg
        #[allow(unused_imports)]
        const _: () = { #(use #names as _;)* };
    }
}

/// Stands in for trees that are too many for even their structs to be compiled quickly.
pub fn names_alone(trees: &[Tree], error: TokenStream, runtime: &TokenStream) -> TokenStream {
    let unknown = unknown_type(&trees[0].name);
    let names = trees.iter().map(|tree @ Tree { visibility, name, .. }| {
        let cfg = tree.cfg();
        quote!(#cfg #visibility type #name = #unknown;)
    });
    quote! {
        type #unknown = <() as #runtime::__private::Checked<(), { #error }>>::Tree;
        #(#names)*
    }
}

/// The names in its code that may have been imported for it alone, and must not look unused.
fn outer_names(tree: &mut Tree) -> Vec<Ident> {
    let Rust { codes, types_and_paths } = tree.rust();
    let codes = codes.into_iter().map(|(code, _)| code.to_token_stream());
    let mut sources: Vec<_> =
        codes.chain(types_and_paths.iter().map(ToTokens::to_token_stream)).collect();
    let mut names = BTreeMap::new();
    const DECLARES: [&str; 8] = ["const", "enum", "fn", "mod", "static", "struct", "type", "use"];
    sources.retain(|source| !DECLARES.iter().any(|word| mentions(source, word)));
    while let Some(source) = sources.pop() {
        let tokens: Vec<_> = source.into_iter().collect();
        for (index, token) in tokens.iter().enumerate() {
            let follows = |symbol| index > 0 && is_punct(&tokens[index - 1], symbol);
            let in_path = index > 1 && starts_with(&tokens[index - 2..], "::");
            match token {
                TokenTree::Group(group) if !follows('!') => sources.push(group.stream()),
                TokenTree::Ident(name)
                    if !in_path && !follows('.') && names_an_item(&tokens[index..]) =>
                {
                    names.entry(name.to_string()).or_insert_with(|| name.clone());
                }
                _ => {}
            }
        }
    }
    let generics = &tree.generics;
    let types = generics.type_params().map(|parameter| &parameter.ident);
    for own in types.chain(generics.const_params().map(|parameter| &parameter.ident)) {
        names.remove(&own.to_string());
    }
    names.into_values().collect()
}

/// Whether the first token is a type, a constant or a module, and so no local, field or label.
fn names_an_item(tokens: &[TokenTree]) -> bool {
    let [name, rest @ ..] = tokens else { return false };
    let is_keyword = ["Self", "self", "super", "crate", "$crate", "as", "dyn"];
    let is_keyword = is_keyword.iter().any(|word| is_word(name, word))
        || crate::code::scan::is_prefix_keyword(name);
    let is_given = !starts_with(rest, "::") && (starts_with(rest, ":") || starts_with(rest, "="));
    let is_module = starts_with(rest, "::") && !starts_with(&rest[2..], "<");
    !is_keyword && !is_given && (is_module || name.to_string().starts_with(char::is_uppercase))
}
