//! `match`, which chooses a child on entry by a pattern, and stores what that binds.

use proc_macro2::{Delimiter, TokenTree};
use syn::spanned::Spanned;

use super::branch::head;
use super::prelude::*;
use crate::code::scan::{is_group, is_punct, is_word, pieces};
use crate::code::{mentions, names_a_member, regrouped};

#[derive(Clone)]
pub struct Match(Code);

describe! {
    Match: Composite, icon "choice", takes Other, children Arms,
    plan Plan::Arms, acts false, needs Nothing;
    /// Runs the child whose pattern fits a value.
    MATCH "match" " value { pattern => node }" "0"
    arms("_", "The pattern for which this node runs. _ fits anything."),
    |it| head(it).map(Match);
}

/// What is matched, which decides how a binding gets a value of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Matched {
    /// A reference by its name, so Rust binds references.
    Reference,
    /// As `*plan` or `me.plan`, which nothing can be moved out of.
    Place,
    Value,
}

impl Match {
    fn matched(&self, scope: &Scope) -> Matched {
        if let Some(name) = self.0.as_name() {
            return if scope.refers(&name) { Matched::Reference } else { Matched::Value };
        }
        let tokens = self.0.unwrapped();
        let mut path = tokens.iter().skip_while(|it| is_punct(it, '*'));
        let is_step = |it: &TokenTree| match it {
            TokenTree::Punct(dot) => dot.as_char() == '.',
            TokenTree::Group(index) => index.delimiter() == Delimiter::Bracket,
            _ => true,
        };
        match path.next() {
            Some(TokenTree::Ident(root)) if scope.refers(root) && path.all(is_step) => {
                Matched::Place
            }
            _ => Matched::Value,
        }
    }
}

/// An arm's pattern, and an expression for each value that it stores.
fn arm(pattern: &Code, bindings: &[Binding], matched: Matched) -> (TokenStream, Vec<TokenStream>) {
    let guard = pattern.tokens.iter().position(|it| is_word(it, "if"));
    let (plain, guard) = pattern.tokens.split_at(guard.unwrap_or(pattern.tokens.len()));
    let (mut plain, mut guard) = (plain.to_vec(), guard.to_vec());
    let may_dereference = quote!(#(#plain)*).to_string().contains('&');
    let value = |Binding { name, by_ref, ty }: &Binding| {
        let span = at(ty.span());
        let cloned = quote_spanned!(span=> <#ty as ::core::clone::Clone>::clone(#name));
        match matched {
            _ if may_borrow(ty) => quote!(#name),
            Matched::Reference if may_dereference => quote!(#name),
            Matched::Reference if *by_ref => cloned,
            Matched::Reference => copied(ty, quote!(#name)),
            Matched::Place if *by_ref && is_simple(&guard, name) => {
                plain = replace(&plain, name, &quote!(ref #name));
                guard = replace(&guard, name, &quote_spanned!(at(name.span())=> (*#name)));
                cloned
            }
            _ => quote!(#name),
        }
    };
    let values = bindings.iter().map(value).collect();
    (quote!(#(#plain)* #(#guard)*), values)
}

fn may_borrow(ty: &Type) -> bool {
    quote!(#ty).to_string().contains(['&', '\''])
}

/// Whether each `name` in a guard is certain to be the variable.
fn is_simple(guard: &[TokenTree], name: &Ident) -> bool {
    let opens_closure =
        pieces(guard).any(|it| is_punct(&guard[it.start], '|') && !it.after_operand);
    let is_simple_within = |token: &TokenTree| match token {
        TokenTree::Group(group) if mentions(token, &name.to_string()) => {
            !is_group(token, Delimiter::Brace) && is_simple(&Vec::from_iter(group.stream()), name)
        }
        _ => true,
    };
    let may_bind = opens_closure
        || Code::new(guard).is_some_and(|it| it.calls_macro() || mentions(&it, "let"));
    !mentions(quote!(#(#guard)*), &name.to_string())
        || (!may_bind && guard.iter().all(is_simple_within))
}

/// The tokens with `new` for each variable called `name`.
fn replace(tokens: &[TokenTree], name: &Ident, new: &TokenStream) -> Vec<TokenTree> {
    let replace = |(index, token): (usize, &TokenTree)| match token {
        TokenTree::Group(group) => {
            let inner = replace(&Vec::from_iter(group.stream()), name, new);
            vec![regrouped(group.delimiter(), &inner, group.span())]
        }
        TokenTree::Ident(word)
            if word == name
                && !names_a_member(&tokens[..index])
                && !tokens.get(index + 1).is_some_and(|next| is_punct(next, ':')) =>
        {
            new.clone().into_iter().collect()
        }
        _ => vec![token.clone()],
    };
    tokens.iter().enumerate().flat_map(replace).collect()
}

impl Behavior for Match {
    fn rust<'a>(&'a mut self, rust: &mut Rust<'a>) {
        rust.expression(&mut self.0);
    }

    fn facts(&self, from: &mut Deriving<'_>) -> Facts {
        from.children
    }

    /// What a pattern binds is stored with its arm.
    fn storage(&self, _: &Generator<'_>, _: &Step<'_>) -> Storage<'_> {
        Storage::NOTHING
    }

    fn tick<'a>(&self, body: &mut Body<'_, 'a>, step: &'a Step<'a>, scope: &Scope, exits: Exits) {
        let (span, value) = (at(self.0.span), body.generator.place(&self.0));
        let (node, matched) = (step.node, self.matched(scope));
        let arms =
            node.arm_codes().zip(&node.children).enumerate().map(|(index, (code, child))| {
                let (pattern, values) = arm(code, child.arm_bindings(), matched);
                let chosen = body.generator.chosen_arm(&step.regions[0], index, &values);
                quote!(#pattern => #chosen,)
            });
        let arms: TokenStream = arms.collect();
        body.enter(step, vec![quote_spanned!(span=> match (#value) { #arms })]);
        body.conclude(body.tick_inner(step, 0, scope), step, exits);
    }
}
