//! Lines, comments and indentation in Rust text.

use std::ops::Range;

use proc_macro2::TokenTree;

use crate::find;

/// The columns of one level, and of a tab.
pub const INDENT: usize = 4;

pub fn width(text: &str) -> usize {
    text.chars().map(|it| if it == '\t' { INDENT } else { 1 }).sum()
}

/// What stands on the last line.
pub fn last_line(text: &str) -> &str {
    text[text.rfind('\n').map_or(0, |at| at + 1)..].trim_start_matches('\u{feff}')
}

pub fn unindented(line: &str) -> &str {
    line.trim_start_matches([' ', '\t'])
}

/// In columns.
pub fn indentation(line: &str) -> usize {
    width(&line[..line.len() - unindented(line).len()])
}

/// With `\n` for every line end, as rustc reads it.
pub fn with_plain_line_ends(text: &str) -> String {
    text.split('\n').map(|line| line.trim_end_matches('\r')).collect::<Vec<_>>().join("\n")
}

/// The length of the comment that the text starts with.
fn comment_len(text: &[u8]) -> Option<usize> {
    if text.starts_with(b"//") {
        return Some(text.iter().position(|&byte| byte == b'\n').unwrap_or(text.len()));
    }
    let (mut len, mut depth) = (0, 0);
    loop {
        match text[len..] {
            [b'/', b'*', ..] => (len, depth) = (len + 2, depth + 1),
            _ if depth == 0 => return (len > 0).then_some(len),
            [b'*', b'/', ..] => (len, depth) = (len + 2, depth - 1),
            [] => return Some(len),
            _ => len += 1,
        }
    }
}

/// The comments in a part of the text that has no literal.
pub fn comments(text: &str, mut part: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    std::iter::from_fn(move || {
        let at = |start| Some(start..start + comment_len(&text.as_bytes()[start..part.end])?);
        let comment = part.clone().find_map(at)?;
        part.start = comment.end;
        Some(comment)
    })
}

/// The place of each token and bracket, in order. `None` if the text does not divide into tokens.
pub fn token_places(text: &str) -> Option<Vec<Range<usize>>> {
    let mut places = Vec::<Range<usize>>::new();
    let mut open = vec![(find::tokens(text).ok()?.into_iter(), None)];
    while let Some((tokens, _)) = open.last_mut() {
        let span = match tokens.next() {
            Some(token) if is_doc_comment(text, &token) => None,
            Some(TokenTree::Group(group)) => {
                open.push((group.stream().into_iter(), Some(group.span_close())));
                Some(group.span_open())
            }
            Some(token) => Some(token.span()),
            None => open.pop().and_then(|(_, close)| close),
        };
        places.extend(span.map(|span| span.byte_range()));
    }
    Some(places)
}

/// The lexer turns a doc comment into the tokens of an attribute, each with the comment's span.
pub fn is_doc_comment(text: &str, token: &TokenTree) -> bool {
    comment_len(&text.as_bytes()[token.span().byte_range()]).is_some()
}

/// Splits at the line ends that are outside literals and comments, where indentation is free.
pub fn free_lines(text: &str) -> Vec<&str> {
    let places = text.contains('\n').then(|| token_places(text)).flatten();
    let Some(places) = places else { return vec![text] };
    let (mut lines, mut line_start, mut position) = (Vec::new(), 0, 0);
    for token in places.into_iter().chain(std::iter::once(text.len()..text.len())) {
        for fixed in comments(text, position..token.start).chain([token]) {
            for (at, _) in text[position..fixed.start].match_indices('\n') {
                lines.push(&text[line_start..position + at]);
                line_start = position + at + 1;
            }
            position = fixed.end;
        }
    }
    lines.push(&text[line_start..]);
    lines
}

/// Whether code after the text, on the same line, would be part of a comment.
pub fn ends_in_line_comment(text: &str) -> bool {
    let places = last_line(text).contains("//").then(|| token_places(text)).flatten();
    let Some(places) = places else { return false };
    let last = comments(text, places.last().map_or(0, |token| token.end)..text.len()).last();
    last.is_some_and(|last| last.end == text.len() && text[last].starts_with("//"))
}
