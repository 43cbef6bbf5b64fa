//! Lets every expression see `bb` and `now`, though a `macro_rules!` declares them and its caller
//! writes the nodes. Hygiene would keep the two apart.

use std::collections::BTreeMap;

use proc_macro2::{Ident, Span, TokenTree};

use super::depth;
use crate::code::scan::{is_group, starts_with};
use crate::code::{Code, Edit, Rust, edit_tokens, names_a_member};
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

/// A `now` for each scope of hygiene in which the tree's code reads that name. There is none if it
/// is also a parameter's.
pub fn names_for_now(tree: &mut Tree) -> Vec<Ident> {
    let Some(keyword) = tree.clock.as_ref().map(|it| it.keyword) else { return Vec::new() };
    let mut scopes = BTreeMap::new();
    for span in readings_of_now(tree.rust().codes.into_iter().map(|(code, _)| &*code)) {
        scopes.entry(scope_of(span)).or_insert(span);
    }
    let references = tree.references.iter().map(|it| &it.name);
    let mut parameters = references.chain(tree.values.iter().map(|it| &it.name));
    if parameters.any(|name| name == "now") {
        return Vec::new();
    }
    scopes.into_values().map(|span| Ident::new("now", span.located_at(keyword))).collect()
}

/// Sets each node's `reads_now`.
pub fn mark_readers_of_now(tree: &mut Tree) {
    let mut pending = Vec::from_iter((!tree.names_for_now.is_empty()).then_some(&mut tree.root));
    while let Some(node) = pending.pop() {
        let in_arms = !readings_of_now(node.arm_codes()).is_empty();
        let mut own = Rust::default();
        node.typed.behavior_mut().rust(&mut own);
        node.reads_now =
            in_arms || !readings_of_now(own.codes.into_iter().map(|(code, _)| &*code)).is_empty();
        pending.extend(&mut node.children);
    }
}

/// Where the code reads a variable `now`, also in a format string.
fn readings_of_now<'a>(codes: impl Iterator<Item = &'a Code>) -> Vec<Span> {
    let mut pending: Vec<_> = codes.map(|code| code.tokens.clone()).collect();
    let mut spans = Vec::new();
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
            spans.extend(reads_now.then(|| token.span()));
        }
    }
    spans
}

/// Stable Rust cannot compare spans, but with their places made equal they print alike only if their
/// hygiene is.
pub fn scope_of(span: Span) -> String {
    format!("{:?}", span.located_at(Span::call_site()))
}

/// Whether a name between these tokens is no field, method, function, macro or part of a path.
fn is_variable(before: &[TokenTree], after: &[TokenTree]) -> bool {
    let last_two = &before[before.len().saturating_sub(2)..];
    let is_called =
        after.first().is_some_and(|next| is_group(next, proc_macro2::Delimiter::Parenthesis));
    !(names_a_member(before)
        || is_called
        || starts_with(last_two, "::")
        || starts_with(after, "::"))
}
