//! Checks that users' code is Rust. rustc would give up on the whole expansion at a syntax error,
//! or guess what was meant and complain about its guess.

use proc_macro2::{Delimiter, Ident, TokenTree};
use syn::parse::ParseStream;
use syn::punctuated::Punctuated;
use syn::{Block, Expr, Pat, Token, Type};

use super::{cursor, depth};
use crate::code::scan::{is_group, is_punct, starts_with};
use crate::code::{Code, Form, regrouped};
use crate::report::{Errors, Result};
use crate::syntax::Tree;

const MISPLACED_AWAIT: &str = "this is not a Rust expression; `await(job)` stands alone as a node, \
                               or as the whole value of a `let`";

pub fn check(tree: &mut Tree, errors: &mut Errors) {
    for (code, form) in tree.rust().codes {
        // Code that is too deep to check is left to rustc.
        if is_plain(&code.tokens, form) || !depth::suits_syn(&code.tokens) {
            continue;
        }
        let Err(error) = read(&code.tokens, form, code) else { continue };
        let completed = completed(&code.tokens);
        let block = [regrouped(Delimiter::Brace, &completed, code.span)];
        let as_block = (form == Form::Expression).then_some(&block[..]);
        match [&completed[..]].into_iter().chain(as_block).find(|it| read(it, form, code).is_ok()) {
            Some(mended) => code.tokens = mended.to_vec(),
            None => {
                let what = match form {
                    Form::Expression | Form::Format => "expression",
                    _ => "pattern",
                };
                let message = match code.has_await_node() {
                    true => MISPLACED_AWAIT.to_owned(),
                    false => format!("this is not a Rust {what}: {error}"),
                };
                errors.add(error.span(), message);
                code.tokens.clear();
            }
        }
    }
}

fn read(tokens: &[TokenTree], form: Form, code: &Code) -> Result<()> {
    cursor::parse_with(tokens, code.span, |input: ParseStream<'_>| match form {
        Form::Expression if tokens.iter().any(|token| is_punct(token, ';')) => {
            Block::parse_within(input).map(drop)
        }
        Form::Expression => input.parse::<Expr>().map(drop),
        Form::Format => Punctuated::<Expr, Token![,]>::parse_terminated(input).map(drop),
        Form::Parameter => {
            Pat::parse_single(input)?;
            input.parse::<Option<Token![:]>>()?.map_or(Ok(()), |_| input.parse::<Type>().map(drop))
        }
        Form::Pattern | Form::Arm => {
            Pat::parse_multi_with_leading_vert(input)?;
            if form == Form::Arm && input.parse::<Option<Token![if]>>()?.is_some() {
                input.parse::<Expr>()?;
            }
            Ok(())
        }
    })
}

/// Most code is like `me.legs.step()`, which needs no parser.
fn is_plain(tokens: &[TokenTree], form: Form) -> bool {
    let is_name =
        |token: &TokenTree| matches!(token, TokenTree::Ident(name) if cursor::is_name(name));
    let [first, rest @ ..] = tokens else { return false };
    let mut rest = rest;
    loop {
        rest = match rest {
            [dot, name, rest @ ..] if is_punct(dot, '.') && is_name(name) => rest,
            [TokenTree::Group(call), rest @ ..]
                if call.delimiter() == Delimiter::Parenthesis && call.stream().is_empty() =>
            {
                rest
            }
            _ => return rest.is_empty() && form == Form::Expression && is_name(first),
        };
    }
}

/// Puts a name after each `.` and `::` that lacks one, as they do while they are being typed. An
/// editor can then complete it, and rustc's one error lists the names that there are.
fn completed(tokens: &[TokenTree]) -> Vec<TokenTree> {
    let mut output = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        if let TokenTree::Group(group) = token {
            let inner = completed(&group.stream().into_iter().collect::<Vec<_>>());
            output.push(regrouped(group.delimiter(), &inner, group.span()));
            continue;
        }
        output.push(token.clone());
        let (from_before, next) = (&tokens[index.saturating_sub(1)..], tokens.get(index + 1));
        let is_unfinished = match next {
            Some(TokenTree::Ident(_) | TokenTree::Literal(_)) => false,
            Some(next) if is_group(next, Delimiter::None) => false,
            _ if is_punct(token, '.') => {
                !starts_with(from_before, "..") && !starts_with(&tokens[index..], "..")
            }
            _ => {
                index > 0
                    && starts_with(from_before, "::")
                    && !next.is_some_and(|next| is_punct(next, '<'))
            }
        };
        if is_unfinished {
            output.push(Ident::new("__unfinished", token.span()).into());
        }
    }
    output
}
