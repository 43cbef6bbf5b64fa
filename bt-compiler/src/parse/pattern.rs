//! What stands before a `=>`.

use proc_macro2::{Delimiter, Group, TokenTree};

use super::cursor::{Cursor, is_name};
use crate::code::scan::{self, is_punct, is_word, starts_with};
use crate::code::{Code, one_line};
use crate::nodes::Kind;
use crate::report::{Result, fail};
use crate::syntax::{Arm, Binding, Key};

/// Takes the `=>` too.
pub fn arm(input: &mut Cursor, parent: Kind) -> Result<Arm> {
    let span = input.span();
    let usage = match parent {
        Kind::Subtree => {
            "a subtree's braces hold the bodies of its slots: `{ work(me) => node }`".into()
        }
        _ => format!("each child of `{}` needs a `=>`: `{}`", parent.keyword(), parent.usage()),
    };
    let code = Code::new(input.take(arm_len(input.rest(), parent)));
    let Some(code) = code.filter(|_| input.eat("=>")) else { return fail(span, usage) };
    let text = one_line(&code.tokens);
    Ok(match parent {
        Kind::Match => Arm { text, key: pattern(&code)? },
        Kind::Subtree => slot(&code)?.map_or_else(|| fail(span, usage), Ok)?,
        _ => Arm { text, key: Key::Value(code) },
    })
}

/// How many tokens come before the `=>`.
pub fn arm_len(tokens: &[TokenTree], parent: Kind) -> usize {
    if parent != Kind::Match {
        return scan::expression_len(tokens);
    }
    // After a pattern's `if`, a `<` is no longer a bracket.
    let ends = |rest: &[TokenTree]| {
        is_word(&rest[0], "if") || starts_with(rest, "=>") || starts_with(rest, ",")
    };
    let len = scan::type_len(tokens, ends);
    len + scan::expression_len(&tokens[len..])
}

/// `None` if it is nothing like `name(references…, value: Type…)`.
fn slot(code: &Code) -> Result<Option<Arm>> {
    let mut input = Cursor::new(code.tokens.clone(), code.span);
    let (name, list) = (input.ident(), input.group(Delimiter::Parenthesis));
    let Some(name) = name.filter(|_| input.is_done()) else { return Ok(None) };
    let tokens: Vec<_> = list.into_iter().flat_map(|list| list.stream()).collect();
    let (mut input, mut receives, mut values) =
        (Cursor::new(tokens, code.span), Vec::new(), Vec::new());
    while !input.is_done() {
        if input.at_word("ref") || scan::starts_field(input.rest()) {
            values.push(input.binding("name: Type")?);
        } else if let Some(name) = input.ident().filter(|name| name == "_" || is_name(name)) {
            if !values.is_empty() {
                return fail(
                    name.span(),
                    "a body names the subtree's references first, and then values",
                );
            }
            receives.push(Some(name).filter(|name| name != "_"));
        } else {
            return Ok(None);
        }
        if !input.eat(",") && !input.is_done() {
            return Ok(None);
        }
    }
    Ok(Some(Arm { text: name.to_string(), key: Key::Slot { name, receives, values } }))
}

fn pattern(code: &Code) -> Result<Key> {
    let tokens = code.unwrapped();
    let guard = tokens.iter().position(|token| is_word(token, "if")).unwrap_or(tokens.len());
    let mut bindings = Vec::new();
    let mut plain =
        strip_types(Cursor::new(tokens[..guard].to_vec(), code.span), false, &mut bindings)?;
    plain.extend_from_slice(&tokens[guard..]);
    Ok(Key::Pattern { pattern: Code { tokens: plain, span: code.span }, bindings })
}

/// Gives the pattern as Rust would have it, and gathers its bindings.
fn strip_types(
    mut input: Cursor,
    in_struct: bool,
    bindings: &mut Vec<Binding>,
) -> Result<Vec<TokenTree>> {
    let mut plain = Vec::<TokenTree>::new();
    while let Some(token) = input.rest().first().cloned() {
        let starts_field = in_struct && plain.last().is_none_or(|last| is_punct(last, ','));
        if starts_field && is_field_with_pattern(input.rest()) {
            plain.extend_from_slice(input.take(2));
        } else if starts_binding(input.rest()) {
            let binding = input.binding("name: Type")?;
            plain.push(binding.name.clone().into());
            // Each side of a `|` binds the same names.
            if !bindings.iter().any(|earlier| earlier.name == binding.name) {
                bindings.push(binding);
            }
        } else if let TokenTree::Group(group) = token {
            input.take(1);
            let inner = strip_types(
                Cursor::inside(&group),
                group.delimiter() == Delimiter::Brace,
                bindings,
            )?;
            let mut stripped = Group::new(group.delimiter(), inner.into_iter().collect());
            stripped.set_span(group.span());
            plain.push(stripped.into());
        } else {
            plain.extend_from_slice(input.take(scan::path_len(input.rest()).max(1)));
            if input.at("!") {
                plain.extend_from_slice(input.take(input.rest().len().min(2)));
            }
        }
    }
    Ok(plain)
}

fn starts_binding(tokens: &[TokenTree]) -> bool {
    let [TokenTree::Ident(word), rest @ ..] = tokens else { return false };
    let word = word.to_string();
    let is_path = starts_with(rest, "::") || starts_with(rest, "!");
    let is_literal = word == "true" || word == "false";
    let is_ignored = word.starts_with('_') && !starts_with(rest, ":");
    !(word.starts_with(char::is_uppercase) || is_path || is_literal || is_ignored)
}

/// Tells `field: pattern` from `field: Type`, which binds the field under its own name.
fn is_field_with_pattern(tokens: &[TokenTree]) -> bool {
    const PRIMITIVES: &str =
        "bool char f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize";
    let [_, colon, rest @ ..] = tokens else { return false };
    if !is_punct(colon, ':') {
        return false;
    }
    let (path, after) = rest.split_at(scan::path_len(rest));
    let names: Vec<_> = path
        .iter()
        .take_while(|token| !is_punct(token, '<'))
        .filter(|token| matches!(token, TokenTree::Ident(_)))
        .map(TokenTree::to_string)
        .collect();
    let is_type = match names.as_slice() {
        _ if !after.first().is_none_or(|next| is_punct(next, ',')) => false,
        [.., owner, _] if owner.starts_with(char::is_uppercase) => false,
        [.., name] if name.starts_with(char::is_uppercase) => {
            name != "None" && (name.len() == 1 || *name != name.to_uppercase())
        }
        [name] => PRIMITIVES.split(' ').any(|primitive| primitive == name),
        _ => false,
    };
    !is_type
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<(String, Vec<String>)> {
        let tokens: proc_macro2::TokenStream = format!("{text} => x").parse().unwrap();
        match arm(&mut Cursor::new(tokens, proc_macro2::Span::call_site()), Kind::Match)?.key {
            Key::Pattern { pattern, bindings } => {
                let names = bindings.iter().map(|binding| binding.name.to_string());
                Ok((one_line(&pattern.tokens), names.collect()))
            }
            _ => unreachable!("a `match` has patterns"),
        }
    }

    #[test]
    fn bindings_lose_their_types() {
        for (text, plain, names) in [
            ("Order::Capture(at: Vec2)", "Order::Capture(at)", vec!["at"]),
            ("Some(ref p: Pair<A, B>) if p.0 < 1", "Some(p) if p.0 < 1", vec!["p"]),
            ("A(n: u8) | B(n: u8, _)", "A(n) | B(n, _)", vec!["n"]),
            ("Go { to: Vec2, speed: f32, .. }", "Go { to, speed, .. }", vec!["to", "speed"]),
            (
                "Go { to: goal: Vec2, gait: Gait::Trot }",
                "Go { to: goal, gait: Gait::Trot }",
                vec!["goal"],
            ),
            ("Go { to: None, n: MAX, on: true }", "Go { to: None, n: MAX, on: true }", vec![]),
            ("n: u8 @ 1..=3", "n @ 1..=3", vec!["n"]),
        ] {
            assert_eq!(
                read(text).unwrap(),
                (plain.to_owned(), names.iter().map(|n| n.to_string()).collect())
            );
        }
    }

    #[test]
    fn a_binding_needs_its_type() {
        for text in ["Some(at)", "Go { at }", "Go { to: at }", "at"] {
            assert_eq!(
                read(text).unwrap_err().to_string(),
                "`at` needs its type: write `at: Type`"
            );
        }
    }
}
