//! Names that are mistakes or not by the user's own items. `generate/doubts.rs` has rustc decide.

use proc_macro2::{Delimiter, Ident, TokenTree};
use quote::quote_spanned;

use super::Checker;
use super::uses::Use;
use crate::code::scan::{is_group, is_punct, split_commas, starts_with};
use crate::code::{Code, regrouped};
use crate::generate::at;
use crate::nodes::Kind;
use crate::syntax::NodeId;

/// A name that is a mistake unless the user has an item of that name.
#[derive(Clone)]
pub enum Doubt {
    /// A field of the blackboard, without `bb.`.
    Field(Ident),
    /// As `Field`, where a generic function could stand. Each use is followed by `.__unless_field()`.
    PassedField(Ident),
    /// A node's keyword that a `finally` calls, with so many arguments.
    Node(Ident, usize),
}

/// A reference that a slot's body reads while its subtree has it. That is a mistake unless it refers to a
/// shared reference, which an alias may hide.
#[derive(Clone)]
pub struct Unreceived {
    pub body: NodeId,
    pub name: Ident,
    pub message: String,
}

impl Doubt {
    pub fn name(&self) -> &Ident {
        let (Self::Field(name) | Self::PassedField(name) | Self::Node(name, _)) = self;
        name
    }
}

impl Checker<'_> {
    pub(super) fn node_in_cleanup(&mut self, code: &Code) {
        let [TokenTree::Ident(word), list @ TokenTree::Group(arguments)] = &code.tokens[..] else {
            return;
        };
        if Kind::from_keyword(&word.to_string()).is_some()
            && is_group(list, Delimiter::Parenthesis)
            && self.names.iter().all(|name| *word != name.text)
        {
            let arguments = Vec::from_iter(arguments.stream());
            self.doubt(Doubt::Node(word.clone(), split_commas(&arguments).len()));
        }
    }

    pub(super) fn bare_field(&mut self, name: Ident, used: Use, code: &mut Code) {
        if used != Use::Passed {
            self.doubt(Doubt::Field(name));
        } else if self.doubt(Doubt::PassedField(name.clone())) {
            code.tokens = with_passed_checked(&code.tokens, &name, false);
        }
    }

    /// `false` if it cannot be settled, since that would hide a module of its name.
    fn doubt(&mut self, doubt: Doubt) -> bool {
        if starts_a_path(self.written, doubt.name()) {
            return false;
        }
        match self.doubts.iter_mut().find(|earlier| earlier.name() == doubt.name()) {
            // This one covers every use.
            Some(earlier @ Doubt::PassedField(_)) if matches!(doubt, Doubt::Field(_)) => {
                *earlier = doubt;
            }
            Some(_) => {}
            None => self.doubts.push(doubt),
        }
        true
    }
}

/// Adds `.__unless_field()` where `name` stands alone as an argument or after a `=`.
fn with_passed_checked(tokens: &[TokenTree], name: &Ident, in_braces: bool) -> Vec<TokenTree> {
    // In braces it may be the shorthand for a struct's field.
    let is_whole_after = |before: Option<&TokenTree>| match before {
        Some(before) if is_punct(before, '=') => true,
        before => !in_braces && before.is_none_or(|it| is_punct(it, ',')),
    };
    let check = |(index, token): (usize, &TokenTree)| match token {
        TokenTree::Group(group) => {
            let inner = with_passed_checked(
                &Vec::from_iter(group.stream()),
                name,
                is_group(token, Delimiter::Brace),
            );
            vec![regrouped(group.delimiter(), &inner, group.span())]
        }
        TokenTree::Ident(word)
            if word == name
                && is_whole_after(tokens[..index].last())
                && tokens
                    .get(index + 1)
                    .is_none_or(|it| is_punct(it, ',') || is_punct(it, ';')) =>
        {
            Vec::from_iter(quote_spanned!(at(word.span())=> #word.__unless_field()))
        }
        _ => vec![token.clone()],
    };
    tokens.iter().enumerate().flat_map(check).collect()
}

fn starts_a_path(tokens: &[TokenTree], name: &Ident) -> bool {
    tokens.iter().enumerate().any(|(index, token)| match token {
        TokenTree::Group(group) => starts_a_path(&Vec::from_iter(group.stream()), name),
        TokenTree::Ident(word) => word == name && starts_with(&tokens[index + 1..], "::"),
        _ => false,
    })
}
