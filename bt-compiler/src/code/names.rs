//! The names that some code may take from its surroundings.

use std::collections::BTreeSet;

use proc_macro2::TokenTree;
use quote::ToTokens;

use super::Rust;
use super::scan::{is_punct, starts_with};

#[derive(Default)]
pub struct Names {
    words: BTreeSet<String>,
    /// Literals that may be format strings.
    formats: Vec<String>,
}

impl Names {
    pub fn read_by(rust: &Rust<'_>) -> Self {
        let codes = rust.codes.iter().map(|(code, _)| code.to_token_stream());
        let types = rust.types_and_paths.iter().map(ToTokens::to_token_stream);
        let (mut pending, mut names) = (Vec::from_iter(codes.chain(types)), Self::default());
        while let Some(stream) = pending.pop() {
            let tokens = Vec::from_iter(stream);
            for (index, token) in tokens.iter().enumerate() {
                match token {
                    TokenTree::Group(group) => pending.push(group.stream()),
                    TokenTree::Ident(word) if !names_a_member(&tokens[..index]) => {
                        names.words.insert(unraw(&word.to_string()).to_owned());
                    }
                    TokenTree::Literal(text) => {
                        names.formats.extend(Some(text.to_string()).filter(|it| it.contains('{')));
                    }
                    _ => {}
                }
            }
        }
        names
    }

    pub fn may_read(&self, name: &str) -> bool {
        let name = unraw(name);
        self.words.contains(name) || self.formats.iter().any(|format| format.contains(name))
    }
}

fn unraw(name: &str) -> &str {
    name.trim_start_matches("r#")
}

/// Whether the word after these tokens is a field or a method.
pub fn names_a_member(before: &[TokenTree]) -> bool {
    let last_two = &before[before.len().saturating_sub(2)..];
    before.last().is_some_and(|last| is_punct(last, '.')) && !starts_with(last_two, "..")
}
