//! Keeps recursive parsers, ours and syn's, from overflowing rustc's stack.

use proc_macro2::{Group, Span, TokenTree};

use crate::code::scan::{is_prefix_keyword, is_punct};
use crate::syntax::MAX_NESTING;

/// Each level of nodes may take two pairs of braces, and its Rust some more.
pub const MAX_BRACKETS: usize = 2 * MAX_NESTING + 64;
/// Unoptimised, syn takes about 45 KB of stack for each level of a type.
const MAX_SYN_DEPTH: usize = 64;

/// The first bracket in a tree's body that is nested too deeply.
pub fn excess_bracket(braces: &Group) -> Option<Span> {
    let mut open = vec![braces.stream().into_iter()];
    while let Some(innermost) = open.last_mut() {
        match innermost.next() {
            Some(TokenTree::Group(group)) if open.len() == MAX_BRACKETS => {
                return Some(group.span_open());
            }
            Some(TokenTree::Group(group)) => open.push(group.stream().into_iter()),
            Some(_) => {}
            None => drop(open.pop()),
        }
    }
    None
}

/// Counts a level for each bracket, and for each operator since the last separator.
pub fn suits_syn(tokens: &[TokenTree]) -> bool {
    let mut pending = vec![(tokens.to_vec(), 0)];
    while let Some((tokens, outer)) = pending.pop() {
        // The depth inside each `<` that is open, which is where a `,` goes back to.
        let (mut depth, mut angles) = (outer, Vec::new());
        let mut in_closure = false;
        for (index, token) in tokens.iter().enumerate() {
            match token {
                TokenTree::Group(group) => {
                    depth += 1;
                    pending.push((group.stream().into_iter().collect(), depth));
                }
                TokenTree::Punct(punct) => match punct.as_char() {
                    ',' if in_closure => {}
                    ',' | ';' => depth = angles.last().copied().unwrap_or(outer),
                    '>' if index > 0 && !is_punct(&tokens[index - 1], '-') => drop(angles.pop()),
                    ':' | '\'' | '>' => {}
                    symbol => {
                        depth += 1;
                        angles.extend((symbol == '<').then_some(depth));
                        in_closure ^= symbol == '|';
                    }
                },
                word => depth += usize::from(is_prefix_keyword(word)),
            }
            if depth > MAX_SYN_DEPTH {
                return false;
            }
        }
    }
    true
}
