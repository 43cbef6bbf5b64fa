//! Finds the `behavior_tree!` blocks in the text of a file.

use std::ops::Range;

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};

use crate::code::scan::{is_punct, is_word};

/// Something wrong in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// Its place in the text, in bytes.
    pub range: Range<usize>,
    /// What is wrong, as the macro would say it.
    pub message: String,
}

/// One `behavior_tree!`. The byte ranges of its spans are places in the text.
pub struct Found {
    pub group: Group,
    /// The names of the inline modules and functions around it, outermost first.
    pub scope: Vec<String>,
    /// It is inside a `macro_rules!`, where what has `$name` in it is not yet a tree.
    pub is_template: bool,
    /// It, or an item around it, has `#[rustfmt::skip]`.
    pub keeps_layout: bool,
}

pub fn tokens(text: &str) -> Result<TokenStream, Mistake> {
    text.parse::<TokenStream>().map_err(|error| {
        let range = error.span().byte_range();
        Mistake { message: why_no_token(&text[range.start..]), range }
    })
}

fn why_no_token(rest: &str) -> String {
    let line = rest.lines().next().unwrap_or_default();
    let first = rest.chars().next().unwrap_or_default();
    match first {
        '(' | '[' | '{' => format!("unbalanced bracket: this `{first}` is never closed"),
        ')' | ']' | '}' => format!("unbalanced bracket: this `{first}` does not match an open one"),
        _ if line.contains('\r') => "a line ends in CR alone; save the file with LF or CRLF".into(),
        '/' => "this comment is never closed".into(),
        '"' | '\'' | 'b' | 'c' | 'r' | '0'..='9' => "this literal is unclosed or malformed".into(),
        _ => format!("stray character {first:?}"),
    }
}

/// In order. It is an error if the text does not divide into Rust's tokens.
pub fn blocks(text: &str) -> Result<Vec<Found>, Mistake> {
    let mut blocks = Vec::new();
    // A list and not recursion, since nothing bounds the nesting of a file.
    let mut open = vec![Level::new(tokens(text)?)];
    while let Some(level) = open.last_mut() {
        let Some(token) = level.tokens.get(level.next).cloned() else {
            open.pop();
            continue;
        };
        let before = &level.tokens[..level.next];
        level.next += 1;
        match (before, &token) {
            ([.., name, bang], TokenTree::Group(group))
                if is_word(name, "behavior_tree") && is_punct(bang, '!') =>
            {
                let is_template = level.is_template;
                let keeps_layout = level.keeps_layout | std::mem::take(&mut level.skips_item);
                let scope = open.iter().filter_map(|level| level.name.clone()).collect();
                blocks.push(Found { group: group.clone(), scope, is_template, keeps_layout });
            }
            ([.., hash], TokenTree::Group(group)) if is_punct(hash, '#') => {
                level.skips_item |= is_skip(group);
            }
            ([.., hash, bang], TokenTree::Group(group))
                if is_punct(hash, '#') && is_punct(bang, '!') =>
            {
                level.keeps_layout |= is_skip(group);
            }
            (_, TokenTree::Group(group)) => {
                let defines_macro =
                    matches!(before, [.., word, _, _] if is_word(word, "macro_rules"));
                let is_body = group.delimiter() == Delimiter::Brace;
                let inner = Level {
                    name: level.item.take_if(|_| is_body),
                    is_template: level.is_template || defines_macro,
                    keeps_layout: level.keeps_layout || level.skips_item,
                    ..Level::new(group.stream())
                };
                level.skips_item &= !is_body;
                open.push(inner);
            }
            ([.., word], TokenTree::Ident(name)) if is_word(word, "mod") || is_word(word, "fn") => {
                level.item = Some(name.to_string());
            }
            _ if is_punct(&token, ';') => (level.item, level.skips_item) = (None, false),
            _ => {}
        }
    }
    Ok(blocks)
}

fn is_skip(attribute: &Group) -> bool {
    let words = attribute.stream().into_iter().take(5).map(|token| match token {
        TokenTree::Group(_) => "()".to_owned(),
        other => other.to_string(),
    });
    words.collect::<String>() == "rustfmt::skip"
}

/// The inside of a pair of brackets that is being searched.
#[derive(Default)]
struct Level {
    tokens: Vec<TokenTree>,
    next: usize,
    /// Of the module or function whose body this is.
    name: Option<String>,
    /// The module or function whose body is yet to come.
    item: Option<String>,
    /// The item that is being passed has `#[rustfmt::skip]`.
    skips_item: bool,
    is_template: bool,
    keeps_layout: bool,
}

impl Level {
    fn new(tokens: TokenStream) -> Self {
        Self { tokens: tokens.into_iter().collect(), ..Self::default() }
    }
}
