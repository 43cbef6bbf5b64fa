//! Text to drafts.

mod node;
mod source;
mod tree;

use std::ops::Range;

use proc_macro2::{Delimiter, Group, TokenTree};
use quote::quote;

use super::model::Draft;
use super::text::{INDENT, indentation, last_line};
use crate::code::scan::{is_group, is_punct, is_word, type_len};
use crate::find::Mistake;
use crate::parse::{self, Cursor};
use crate::report::Errors;
use source::Source;

/// A tree in a file.
pub struct Written {
    /// The name of its struct; empty if not even that can be made out.
    pub name: String,
    /// The names of the inline modules and functions around it, outermost first.
    pub scope: Vec<String>,
    /// Its bytes, with its docs and comments.
    pub range: Range<usize>,
    /// An error if it is not written as a tree.
    pub draft: Result<Draft, Mistake>,
    /// The bytes of each node.
    pub(super) nodes: Vec<Range<usize>>,
    /// The indentation that its block gives it.
    pub(super) margin: usize,
}

impl Written {
    /// The innermost node at a byte of the file.
    pub fn node_at(&self, offset: usize) -> Option<usize> {
        self.nodes.iter().rposition(|range| range.contains(&offset))
    }
}

/// What stands in one `behavior_tree!`.
pub struct Block {
    pub trees: Vec<Written>,
    /// The comments after the last tree.
    pub closing: Vec<String>,
}

pub fn block(text: &str, group: &Group, scope: &[String]) -> Block {
    let start = group.span().byte_range().start;
    let margin = indentation(last_line(&text[..start])) + INDENT;
    let mut source = Source::new(text, start);
    let mut input = source.enter(group);
    let mut trees = Vec::new();
    while !input.is_done() {
        let ends = |it: &[TokenTree]| is_group(&it[0], Delimiter::Brace) || is_punct(&it[0], ';');
        let len = input.rest().len().min(type_len(input.rest(), ends) + 1);
        let tokens = input.take(len).to_vec();
        let start = source.next_written(&tokens[0]);
        let draft = source.tree(&mut Cursor::new(tokens.clone(), input.span()));
        let draft = draft.map_err(|error| explain(&tokens, &error));
        if draft.is_err() {
            source = Source::new(text, input.last_span().byte_range().end);
        }
        input.eat_separator();
        let draft = match (draft, source.finish(&input, 0)) {
            (Ok(mut draft), notes) => {
                draft.notes.above.extend(notes.above);
                draft.notes.beside = notes.beside;
                Ok(draft)
            }
            (mistake, _) => mistake,
        };
        let name = tokens.iter().skip_while(|it| !is_word(it, "tree")).nth(1);
        trees.push(Written {
            name: name.map(word).unwrap_or_default(),
            scope: scope.to_vec(),
            range: start..source.position(),
            draft,
            nodes: std::mem::take(&mut source.nodes),
            margin,
        });
    }
    Block { trees, closing: source.leave(group) }
}

fn word(token: &TokenTree) -> String {
    if let TokenTree::Ident(word) = token { word.to_string() } else { String::new() }
}

/// The macro's errors say how to mend a mistake, so use the one nearest to the reader's `own`.
fn explain(tokens: &[TokenTree], own: &syn::Error) -> Mistake {
    let mut errors = Errors::default();
    parse::invocation(quote!([bt_runtime] #(#tokens)*), &mut errors);
    let mistake = |error: &syn::Error| Mistake {
        range: error.span().byte_range(),
        message: error.to_string(),
    };
    let own = mistake(own);
    let placed = errors.into_reported().map(|error| mistake(&error)).filter(|it| it.range.end > 0);
    placed.min_by_key(|it| it.range.start.abs_diff(own.range.start)).unwrap_or(own)
}
