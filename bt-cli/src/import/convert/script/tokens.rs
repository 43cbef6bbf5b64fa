//! Cuts a script into values and signs.

use super::{Expr, Key};
use crate::import::convert::report::quoted;

/// It bounds how deep an expression nests, too.
const MAX_TOKENS: usize = 200;

/// Each comes before those that it starts with.
const SIGNS: [&str; 29] = [
    ":=", "+=", "-=", "*=", "/=", "==", "!=", "<=", ">=", "&&", "||", "..", "=", "<", ">", "+",
    "-", "*", "/", "&", "|", "^", "!", "~", "?", ":", "(", ")", ";",
];

#[derive(Clone, PartialEq)]
pub enum Token {
    Value(Expr),
    Sign(&'static str),
}

pub fn tokens(script: &str) -> Result<Vec<Token>, String> {
    let (mut rest, mut tokens, mut in_statement) = (script.trim_start(), Vec::new(), 0);
    while !rest.is_empty() {
        let (token, length) = first_token(rest)?;
        in_statement = if token == Token::Sign(";") { 0 } else { in_statement + 1 };
        if in_statement > MAX_TOKENS {
            return Err(format!("a statement has more than {MAX_TOKENS} values and signs"));
        }
        tokens.push(token);
        rest = rest[length..].trim_start();
    }
    Ok(tokens)
}

fn first_token(text: &str) -> Result<(Token, usize), String> {
    if let Some(sign) = SIGNS.into_iter().find(|it| text.starts_with(it)) {
        return Ok((Token::Sign(sign), sign.len()));
    }
    let first = text.chars().next().unwrap_or_default();
    let (value, length) = match first {
        '"' | '\'' => {
            let end = text[1..].find(first).ok_or("a string has no end")? + 1;
            (Expr::Text(text[1..end].to_owned()), end + 1)
        }
        '0'..='9' => number(text)?,
        _ if first == '@' || is_in_name(first) => {
            let start = first.len_utf8();
            let end = text[start..].find(|it| !is_in_name(it)).map_or(text.len(), |at| start + at);
            let word = &text[..end];
            (word.parse().map_or_else(|_| Expr::Key(Key::new(word)), Expr::Bool), end)
        }
        _ => return Err(format!("{} is unknown", quoted(&first.to_string()))),
    };
    Ok((Token::Value(value), length))
}

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn number(text: &str) -> Result<(Expr, usize), String> {
    let is_hex = text.starts_with("0x") || text.starts_with("0X");
    let is_past_end = |&(at, character): &(usize, char)| match character {
        '.' => text[at..].starts_with(".."),
        '+' | '-' => is_hex || !text[..at].ends_with(['e', 'E']),
        _ => !is_in_name(character),
    };
    let word = &text[..text.char_indices().find(is_past_end).map_or(text.len(), |(at, _)| at)];
    let whole = if is_hex { i64::from_str_radix(&word[2..], 16) } else { word.parse() };
    let real = || word.parse().ok().filter(|it: &f64| it.is_finite()).map(Expr::Real);
    let value = whole.ok().map(Expr::Integer).or_else(real);
    Ok((value.ok_or_else(|| format!("{} is not a number", quoted(word)))?, word.len()))
}
