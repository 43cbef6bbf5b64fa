//! The word that a node starts with, and what was meant if it is none.

use proc_macro2::{Delimiter, TokenTree};

use super::cursor::Cursor;
use crate::code::scan::{is_group, path_len};
use crate::kinds::Kind;
use crate::report::{Result, fail};

pub fn parse(input: &mut Cursor) -> Result<Kind> {
    let span = input.span();
    if input.at_group(Delimiter::Brace) {
        return fail(span, "braces need a node before them, such as `sequence`");
    } else if input.at(",") || input.at(";") {
        return fail(
            span,
            format!("there is no node before this `{}`; remove it", input.rest()[0]),
        );
    }
    let is_path = path_len(input.rest()) > 1;
    let Some(word) = input.ident().map(|word| word.to_string()) else {
        return fail(span, "expected a node, such as `sequence { … }` or `action(…)`");
    };
    if let Some(kind) = Kind::from_keyword(&word) {
        return Ok(kind);
    }
    let is_rust = matches!(input.rest(), [TokenTree::Punct(next), ..]
        if !",;".contains(next.as_char()) && !is_path);
    let is_type = word.starts_with(char::is_uppercase);
    let advice = match Kind::meant_by(&word).filter(|_| !is_rust && !is_path) {
        _ if word == "else" => {
            return fail(span, "`else` must follow the braces of an `if`, with no `,` between");
        }
        _ if word == "tree" => "a tree is declared beside this one, and run with `subtree`".into(),
        _ if word == "Status" => "to give a fixed result, write `action(Status::Success)`".into(),
        Some(kind) => format!("did you mean `{}`?", kind.keyword()),
        None if is_type => {
            format!("a task is run with `task({word}…)`, and a tree with `subtree {word}(…)`")
        }
        None => "Rust code goes inside `action(…)` or `condition(…)`".to_owned(),
    };
    fail(span, format!("there is no node `{word}`; {advice}"))
}

/// The braces of a node that could not be parsed, if they surely hold nodes.
pub fn children_of(tokens: &[TokenTree]) -> Option<&proc_macro2::Group> {
    use crate::kinds::Children::{Many, One};
    let [TokenTree::Ident(word), between @ .., TokenTree::Group(braces)] = tokens else {
        return None;
    };
    let word = word.to_string();
    let kind = Kind::meant_by(&word).filter(|kind| matches!(kind.children(), One | Many))?;
    let fits = match between {
        // The mistake may be in its `else`, after these have been parsed.
        _ if kind == Kind::If => false,
        // `guard { me.safe }` has its test in the wrong brackets.
        [] => kind.keyword() != word && !kind.usage().contains('('),
        [first, ..] => is_group(first, Delimiter::Parenthesis),
    };
    (fits && braces.delimiter() == Delimiter::Brace && !braces.stream().is_empty())
        .then_some(braces)
}
