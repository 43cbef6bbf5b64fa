//! Finds where an expression or a type ends, without parsing it.

use proc_macro2::{Delimiter, Spacing, TokenTree};

use crate::nodes::Kind;

pub fn is_punct(token: &TokenTree, symbol: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == symbol)
}

pub fn is_word(token: &TokenTree, word: &str) -> bool {
    matches!(token, TokenTree::Ident(ident) if ident == word)
}

pub fn is_group(token: &TokenTree, delimiter: Delimiter) -> bool {
    matches!(token, TokenTree::Group(group) if group.delimiter() == delimiter)
}

/// Whether the tokens start with this operator.
pub fn starts_with(tokens: &[TokenTree], operator: &str) -> bool {
    operator.chars().enumerate().all(|(index, symbol)| match tokens.get(index) {
        Some(TokenTree::Punct(punct)) => {
            punct.as_char() == symbol
                && (index + 1 == operator.len() || punct.spacing() == Spacing::Joint)
        }
        _ => false,
    })
}

/// A word after which an operand follows.
pub fn is_prefix_keyword(token: &TokenTree) -> bool {
    const WORDS: [&str; 14] = [
        "if", "else", "match", "while", "in", "return", "break", "move", "mut", "let", "unsafe",
        "const", "loop", "async",
    ];
    matches!(token, TokenTree::Ident(word) if WORDS.contains(&word.to_string().as_str()))
}

/// A run of tokens inside which no `,` or `{` ends an expression.
#[derive(Clone, Copy)]
pub struct Piece {
    pub start: usize,
    pub end: usize,
    /// What came before is a whole operand, so this is an operator or a postfix.
    pub after_operand: bool,
}

/// Cuts an expression into single tokens, generic arguments and closure parameters.
pub fn pieces(tokens: &[TokenTree]) -> impl Iterator<Item = Piece> {
    let (mut start, mut after_operand) = (0, false);
    std::iter::from_fn(move || {
        let rest = &tokens[start..];
        let first = rest.first()?;
        let (len, completes) = if is_word(first, "as") {
            (1 + path_len(&rest[1..]), true)
        } else if starts_with(rest, "->") {
            (2 + path_len(&rest[2..]), true)
        } else if after_operand && ["||", "<<"].iter().any(|pair| starts_with(rest, pair)) {
            (2, false)
        } else if !after_operand && is_punct(first, '<') {
            (angles_len(rest), true)
        } else if !after_operand && is_punct(first, '|') {
            (rest[1..].iter().position(|token| is_punct(token, '|')).map_or(1, |at| at + 2), false)
        } else if let TokenTree::Punct(punct) = first {
            (1, punct.as_char() == '?' && after_operand)
        } else {
            (1, !is_prefix_keyword(first))
        };
        let piece = Piece { start, end: start + len, after_operand };
        (start, after_operand) = (piece.end, completes);
        Some(piece)
    })
}

/// How many tokens come before a `,`, a `;` or a `=>` of the tree's own syntax.
pub fn expression_len(tokens: &[TokenTree]) -> usize {
    let ends = |piece: &Piece| is_separator(&tokens[piece.start..]);
    pieces(tokens).find(ends).map_or(tokens.len(), |piece| piece.start)
}

/// As [`expression_len`], but if the separator is forgotten it stops before the next node or field.
pub fn value_len(tokens: &[TokenTree]) -> usize {
    let ends = |piece: &Piece| {
        let rest = &tokens[piece.start..];
        is_separator(rest) || (piece.after_operand && (starts_node(rest) || starts_field(rest)))
    };
    pieces(tokens).find(ends).map_or(tokens.len(), |piece| piece.start)
}

fn starts_node(tokens: &[TokenTree]) -> bool {
    let TokenTree::Ident(word) = &tokens[0] else { return is_punct(&tokens[0], '#') };
    let word = word.to_string();
    Kind::from_keyword(&word).is_some() || ["clock", "error", "blackboard"].contains(&word.as_str())
}

/// Whether the tokens start with `name:`.
pub fn starts_field(tokens: &[TokenTree]) -> bool {
    matches!(tokens, [TokenTree::Ident(_), rest @ ..] if starts_with(rest, ":") && !starts_with(rest, "::"))
}

/// How many tokens come before the label or braces of an `if`, a `match` or a `for`.
pub fn head_len(tokens: &[TokenTree]) -> usize {
    let mut blocks_owed = 0;
    let ends = |piece: &Piece| {
        let token = &tokens[piece.start];
        let after_dot = piece.start > 0 && is_punct(&tokens[piece.start - 1], '.');
        if ["if", "match", "while", "for"].iter().any(|word| is_word(token, word)) {
            blocks_owed += 1;
        } else if is_group(token, Delimiter::Brace) && (piece.after_operand || after_dot) {
            blocks_owed -= 1;
        }
        let is_label = piece.after_operand && matches!(token, TokenTree::Literal(_));
        blocks_owed < 0 || is_label || is_separator(&tokens[piece.start..])
    };
    pieces(tokens).find(ends).map_or(tokens.len(), |piece| piece.start)
}

/// Splits at the commas between expressions. A trailing comma leaves no empty part.
pub fn split_commas(tokens: &[TokenTree]) -> Vec<&[TokenTree]> {
    let (mut parts, mut start) = (Vec::new(), 0);
    for piece in pieces(tokens).filter(|piece| is_punct(&tokens[piece.start], ',')) {
        parts.push(&tokens[start..piece.start]);
        start = piece.end;
    }
    if start < tokens.len() {
        parts.push(&tokens[start..]);
    }
    parts
}

/// How many tokens come before the first, outside angle brackets, at which `ends` holds.
pub fn type_len(tokens: &[TokenTree], ends: impl Fn(&[TokenTree]) -> bool) -> usize {
    let mut index = 0;
    while index < tokens.len() && !ends(&tokens[index..]) {
        index += if is_punct(&tokens[index], '<') { angles_len(&tokens[index..]) } else { 1 };
    }
    index
}

/// The length of the path, with generic arguments, that the tokens start with.
pub fn path_len(tokens: &[TokenTree]) -> usize {
    let (mut index, mut after_name) = (0, false);
    while let Some(token) = tokens.get(index) {
        let rest = &tokens[index..];
        if starts_with(rest, "::") {
            (index, after_name) = (index + 2, false);
        } else if is_punct(token, '<') && !starts_with(rest, "<=") {
            (index, after_name) = (index + angles_len(rest), true);
        } else if !after_name
            && (matches!(token, TokenTree::Ident(_)) || is_group(token, Delimiter::None))
        {
            (index, after_name) = (index + 1, true);
        } else {
            break;
        }
    }
    index
}

/// The length of the `<…>` that the tokens start with, or 1 if it is never closed.
pub fn angles_len(tokens: &[TokenTree]) -> usize {
    let mut depth = 0;
    for (index, token) in tokens.iter().enumerate() {
        if is_punct(token, '<') {
            depth += 1;
        } else if is_punct(token, '>') && !starts_with(&tokens[index - 1..], "->") {
            depth -= 1;
        }
        if depth == 0 {
            return index + 1;
        }
    }
    1
}

fn is_separator(tokens: &[TokenTree]) -> bool {
    [",", ";", "=>"].iter().any(|separator| starts_with(tokens, separator))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::code::one_line;

    fn tokens(text: &str) -> Vec<TokenTree> {
        text.parse::<proc_macro2::TokenStream>().unwrap().into_iter().collect()
    }

    #[test]
    fn commas_inside_generics_and_closures_split_nothing() {
        for first in [
            "Pair::<A, B>::new()",
            "<Pair<A, B>>::new()",
            "|a, b| a < b",
            "a < b || c << 2 > d",
            "x as Pair<A, B>",
            "x as u8 <= y",
            "f::<fn() -> A, B>()",
        ] {
            let tokens = tokens(&format!("{first}, rest > 1,"));
            let parts: Vec<_> = split_commas(&tokens).into_iter().map(one_line).collect();
            assert_eq!(parts[1..], ["rest > 1"], "{first}");
        }
    }

    #[test]
    fn a_head_ends_at_its_own_braces() {
        for head in ["a == \"b\"", "match a { _ => b }", "if a { b } else { c }", "0..", "me."] {
            assert_eq!(
                head_len(&tokens(&format!("{head} {{ x }} y"))),
                tokens(head).len(),
                "{head}"
            );
        }
        assert_eq!(head_len(&tokens("a.b \"label\" { x }")), 3);
    }
}
