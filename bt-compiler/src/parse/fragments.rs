//! Keeps the precedence of `macro_rules!` fragments.
//!
//! A fragment such as `$test` arrives in an invisible group, but rustc ignores such groups in a
//! macro's output: `armed && $test` would become `armed && a || b`. So one that stands beside an
//! operator is put in real parentheses. Any other is left alone, since it may be a type, a
//! statement or a literal, which parentheses would spoil.

use proc_macro2::{Delimiter, Group, Spacing, Span, TokenStream, TokenTree};
use syn::{Expr, Pat};

use super::{cursor, depth};
use crate::code::scan::{is_group, is_prefix_keyword, is_punct, is_word, starts_with};
use crate::code::{Edit, edit_tokens};

pub fn parenthesized(input: TokenStream) -> Vec<TokenTree> {
    let tokens: Vec<_> = input.into_iter().collect();
    let edit: Edit<'_> = &|before, token, after| match token {
        TokenTree::Group(fragment)
            if fragment.delimiter() == Delimiter::None
                && needs_parentheses(before, fragment, after) =>
        {
            let mut group = Group::new(Delimiter::Parenthesis, fragment.stream());
            // With a span of ours, no lint calls them needless.
            group.set_span(Span::call_site().located_at(fragment.span()));
            Some(group.into())
        }
        _ => None,
    };
    edit_tokens(&tokens, depth::MAX_BRACKETS, edit).unwrap_or(tokens)
}

/// How loosely a fragment holds together.
enum Binding {
    /// A name, a call, or what is no expression.
    Tight,
    /// It ends in braces, and so would end a statement.
    Block,
    /// `-a`, `&a`: only a postfix splits it.
    Prefix,
    /// `a.b`, which parentheses after it would make a method call.
    Field,
    Loose,
}

fn needs_parentheses(before: &[TokenTree], fragment: &Group, after: &[TokenTree]) -> bool {
    let next_is = |delimiter| after.first().is_some_and(|next| is_group(next, delimiter));
    let is_postfix = next_is(Delimiter::Parenthesis)
        || next_is(Delimiter::Bracket)
        || starts_with(after, "?")
        || (starts_with(after, ".") && !starts_with(after, ".."));
    let (operator_before, operator_after) = (ends_in_operator(before), starts_with_operator(after));
    // In `if let pattern = $value {`, a `&&` would start another condition.
    let is_head =
        next_is(Delimiter::Brace) && before.last().is_some_and(|last| is_punct(last, '='));
    if !(is_postfix || operator_before || operator_after || is_head) {
        return false;
    }
    match binding(&fragment.stream().into_iter().collect::<Vec<_>>()) {
        Binding::Tight => false,
        Binding::Block => operator_after && may_be_operand(before, after),
        Binding::Prefix => is_postfix,
        Binding::Field => next_is(Delimiter::Parenthesis),
        Binding::Loose => true,
    }
}

fn ends_in_operator(tokens: &[TokenTree]) -> bool {
    let joined_to = |symbols: &str| {
        matches!(tokens, [.., TokenTree::Punct(first), _]
            if first.spacing() == Spacing::Joint && symbols.contains(first.as_char()))
    };
    match tokens.last() {
        Some(TokenTree::Punct(last)) => match last.as_char() {
            ',' | ';' | ':' => false,
            '=' => joined_to("=!<>."),
            '>' => !joined_to("=-"),
            _ => true,
        },
        // `&mut`, `*const` and `&'a`.
        Some(TokenTree::Ident(word)) => word == "mut" || word == "const" || joined_to("'"),
        _ => false,
    }
}

fn starts_with_operator(tokens: &[TokenTree]) -> bool {
    match tokens.first() {
        Some(TokenTree::Punct(next)) => {
            !",;:#'".contains(next.as_char()) && !starts_with(tokens, "=>")
        }
        next => next.is_some_and(|next| is_word(next, "as")),
    }
}

/// Whether a block is surely no body, as in `else $block`, and no statement, as in `$block *out = 1`.
fn may_be_operand(before: &[TokenTree], after: &[TokenTree]) -> bool {
    let opens_expression = |token: &TokenTree| match token {
        TokenTree::Ident(word) => {
            let takes_body = ["else", "loop", "unsafe", "const", "async", "move"];
            is_prefix_keyword(token) && !takes_body.iter().any(|keyword| word == keyword)
        }
        other => matches!(other, TokenTree::Punct(_)),
    };
    let mut statement = after.iter().take_while(|token| !is_punct(token, ';'));
    let assigns = starts_with(after, "*") && statement.any(|token| is_punct(token, '='));
    before.last().is_none_or(opens_expression) && !assigns
}

fn binding(tokens: &[TokenTree]) -> Binding {
    match tokens {
        [TokenTree::Group(inner)] if inner.delimiter() == Delimiter::None => {
            return binding(&inner.stream().into_iter().collect::<Vec<_>>());
        }
        [first, ..] if is_word(first, "dyn") || is_word(first, "impl") => {
            let has_bounds = tokens.iter().any(|token| is_punct(token, '+'));
            return if has_bounds { Binding::Loose } else { Binding::Tight };
        }
        // Parentheses would make a tuple of the pattern `..`.
        [_, _] if starts_with(tokens, "..") => return Binding::Tight,
        // syn cannot read it, and only an expression would be so long.
        _ if !depth::suits_syn(tokens) => return Binding::Loose,
        _ => {}
    }
    use Expr::*;
    match cursor::parse(tokens, Span::call_site()) {
        Ok(Assign(_) | Binary(_) | Break(_) | Cast(_) | Closure(_) | Range(_) | Return(_)) => {
            Binding::Loose
        }
        Ok(RawAddr(_) | Reference(_) | Unary(_)) => Binding::Prefix,
        Ok(
            Block(_) | Const(_) | ForLoop(_) | If(_) | Loop(_) | Match(_) | Unsafe(_) | While(_),
        ) => Binding::Block,
        Ok(Field(_)) => Binding::Field,
        Ok(_) => Binding::Tight,
        Err(_) => {
            match cursor::parse_with(tokens, Span::call_site(), Pat::parse_multi_with_leading_vert)
            {
                Ok(Pat::Or(_) | Pat::Ident(_)) => Binding::Loose,
                _ => Binding::Tight,
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::code::one_line;

    /// The text with the fragment in the place of `$`.
    fn filled(text: &str, fragment: &str) -> String {
        let (before, after) = text.split_once('$').unwrap();
        let lex = |text: &str| text.parse::<TokenStream>().unwrap();
        let fragment = Group::new(Delimiter::None, lex(fragment));
        let (before, after) = (lex(before), lex(after));
        one_line(&parenthesized(quote::quote!(#before #fragment #after)))
    }

    #[test]
    fn a_fragment_beside_a_tighter_operator_gets_parentheses() {
        for (text, fragment) in [
            ("a && $", "b || c"),
            ("$ * 2", "1 + 2"),
            ("a == $", "b & c == d"),
            ("!$", "a == b"),
            ("&mut $", "a + b"),
            ("$ as u8", "a + b"),
            ("$.abs()", "-1"),
            ("$[0]", "*a"),
            ("$?", "a as B"),
            ("$(1)", "|a| a + 1"),
            ("$(1)", "a.b"),
            ("$ && a", "match b { _ => c }"),
            ("if let false = $ {}", "a && b"),
            ("n @ $", "1 | 2"),
            ("n @ $", "A(ref b) | B(ref b)"),
            ("&$", "mut a"),
            ("&'a $", "dyn A + B"),
        ] {
            let expected = text.replace('$', &format!("({fragment})"));
            assert_eq!(filled(text, fragment).replace(' ', ""), expected.replace(' ', ""));
        }
    }

    #[test]
    fn any_other_is_left_alone() {
        for (text, fragment) in [
            ("a = $; b", "1 + 2"),
            ("a += $", "1 + 2"),
            ("$ => b", "1 + 2"),
            ("if $ {}", "a && b"),
            ("$..=5", "-1"),
            ("$.len()", "a.b()"),
            ("A<$>", "Vec<u8>"),
            ("&$", "dyn A"),
            ("rest @ $", ".."),
            ("$ *out = 1", "{ a() }"),
            ("if a { b } else $ + 1", "{ c }"),
        ] {
            let expected = text.replace('$', fragment);
            assert_eq!(filled(text, fragment).replace(' ', ""), expected.replace(' ', ""));
        }
    }
}
