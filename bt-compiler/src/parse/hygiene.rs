//! Lets every expression see `bb` and `now`, though a `macro_rules!` declares them and its caller
//! writes the nodes. Hygiene would keep the two apart.

use std::collections::BTreeMap;

use proc_macro2::{Ident, Span, TokenTree};

use super::depth;
use crate::code::scan::{is_group, is_punct, starts_with};
use crate::code::{Edit, edit_tokens};
use crate::syntax::{Key, Node, Tree};

/// Gives each `bb` the hygiene of the `blackboard` keyword. It cannot have a second name instead,
/// since it is borrowed mutably.
pub fn share_blackboard(tree: &mut Tree) {
    let Some(keyword) = tree.blackboard.as_ref().map(|it| it.keyword) else { return };
    let shared = |name: &Ident| {
        (name == "bb" && scope_of(name.span()) != scope_of(keyword))
            .then(|| Ident::new("bb", name.span().resolved_at(keyword)))
    };
    let edit: Edit<'_> = &|before, token, after| match token {
        TokenTree::Ident(name) => {
            shared(name).filter(|_| is_variable(before, after)).map(Into::into)
        }
        _ => None,
    };
    for (code, _) in tree.rust().codes {
        if let Some(tokens) = edit_tokens(&code.tokens, depth::MAX_BRACKETS, edit) {
            code.tokens = tokens;
        }
    }
    // A slot's body may receive a reference under that name, which must still hide the blackboard.
    let mut pending = vec![&mut tree.root];
    while let Some(Node { arm, children, .. }) = pending.pop() {
        if let Some(Key::Slot { receives, .. }) = arm.as_mut().map(|arm| &mut arm.key) {
            for name in receives.iter_mut().flatten() {
                *name = shared(name).unwrap_or_else(|| name.clone());
            }
        }
        pending.extend(children);
    }
}

/// A `now` for each scope of hygiene in which the tree's code reads that name, also in a format
/// string. One that is also a parameter's is left out.
pub fn names_for_now(tree: &mut Tree) -> Vec<Ident> {
    let Some(keyword) = tree.clock.as_ref().map(|it| it.keyword) else { return Vec::new() };
    let mut pending: Vec<_> =
        tree.rust().codes.into_iter().map(|(code, _)| code.tokens.clone()).collect();
    let mut scopes = BTreeMap::new();
    while let Some(tokens) = pending.pop() {
        for (index, token) in tokens.iter().enumerate() {
            let reads_now = match token {
                TokenTree::Ident(name) => {
                    name == "now" && is_variable(&tokens[..index], &tokens[index + 1..])
                }
                TokenTree::Literal(text) => text.to_string().contains("{now"),
                TokenTree::Group(group) => {
                    pending.push(group.stream().into_iter().collect());
                    false
                }
                TokenTree::Punct(_) => false,
            };
            if reads_now {
                scopes.entry(scope_of(token.span())).or_insert(token.span());
            }
        }
    }
    let references = tree.references.iter().map(|it| &it.name);
    let mut parameters = references.chain(tree.values.iter().map(|it| &it.name));
    if parameters.any(|name| name == "now") {
        return Vec::new();
    }
    scopes.into_values().map(|span| Ident::new("now", span.located_at(keyword))).collect()
}

/// Stable Rust cannot compare spans, but with their places made equal they print alike only if their
/// hygiene is.
fn scope_of(span: Span) -> String {
    format!("{:?}", span.located_at(Span::call_site()))
}

/// Whether a name between these tokens is no field, method, function, macro or part of a path.
fn is_variable(before: &[TokenTree], after: &[TokenTree]) -> bool {
    let last_two = &before[before.len().saturating_sub(2)..];
    let is_member =
        before.last().is_some_and(|last| is_punct(last, '.')) && !starts_with(last_two, "..");
    let is_called =
        after.first().is_some_and(|next| is_group(next, proc_macro2::Delimiter::Parenthesis));
    !(is_member || is_called || starts_with(last_two, "::") || starts_with(after, "::"))
}
