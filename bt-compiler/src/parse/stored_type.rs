//! Reads the type of a task or a control from the expression that builds it, as a person would.

use proc_macro2::{Delimiter, TokenTree};
use quote::{ToTokens, quote_spanned};
use syn::{ExprPath, PathArguments, PathSegment, Type, TypePath};

use super::cursor;
use crate::code::Code;
use crate::code::scan::{is_group, is_punct, path_len, starts_with};
use crate::nodes::Kind;
use crate::report::{Result, fail};

/// The type, and the value to build.
pub fn of(value: Code, kind: Kind) -> Result<(Type, Code)> {
    let tokens = value.unwrapped();
    let Some(ty) = guess(&tokens) else {
        let keyword = kind.keyword();
        let message = format!(
            "the tree stores this {keyword}, and cannot read its type from the expression: \
             write `{keyword}::<Type>(…)`"
        );
        return fail(value.span, message);
    };
    // As `<Type>::new()`, a misspelt type gives the same error as where it is stored, and so one in all.
    let (written, end) = (ty.to_token_stream().into_iter().count(), path_len(&tokens));
    let is_literal = tokens.get(end).is_some_and(|next| is_group(next, Delimiter::Brace));
    let is_plain = tokens.iter().take(end).all(|it| !matches!(it, TokenTree::Group(_)));
    if written >= end
        || is_literal
        || !is_plain
        || is_punct(&tokens[0], '<')
        || !starts_with(&tokens[written..], "::")
    {
        return Ok((ty, value));
    }
    let (owner, rest) = tokens.split_at(written);
    let tokens = quote_spanned!(value.span=> <#(#owner)*> #(#rest)*).into_iter().collect();
    Ok((ty, Code { tokens, ..value }))
}

fn guess(tokens: &[TokenTree]) -> Option<Type> {
    let (path, rest) = tokens.split_at(path_len(tokens));
    let is_postfix = |next: &TokenTree| {
        is_punct(next, '.')
            || is_group(next, Delimiter::Parenthesis)
            || is_group(next, Delimiter::Brace)
    };
    if !rest.first().is_none_or(is_postfix) {
        return None;
    }
    let span = path.first()?.span();
    // A path that is still being typed ends in `::`.
    let written = path.iter().rposition(|token| !is_punct(token, ':'))?;
    let ExprPath { qself, path, .. } = cursor::parse(&path[..=written], span).ok()?;
    if let Some(qself) = qself {
        return Some(*qself.ty);
    }
    let is_type = |segment: &PathSegment| segment.ident.to_string().starts_with(char::is_uppercase);
    let mut segments: Vec<_> = path.segments.into_iter().collect();
    // `Type::function`, `Type::CONSTANT` and `Enum::Variant`, but not `module::Type`.
    if matches!(segments.as_slice(), [.., owner, _] if is_type(owner)) {
        segments.pop();
    }
    let last = segments.last_mut().filter(|last| is_type(last))?;
    if ["Self", "Default", "From", "Into"].iter().any(|name| last.ident == name)
        || (last.ident == "Box" && matches!(last.arguments, PathArguments::None))
    {
        return None;
    }
    let path =
        syn::Path { leading_colon: path.leading_colon, segments: segments.into_iter().collect() };
    Some(Type::Path(TypePath { attrs: Vec::new(), qself: None, path }))
}

#[cfg(test)]
mod tests {
    use quote::ToTokens;

    fn guess(text: &str) -> Option<String> {
        let tokens: Vec<_> =
            text.parse::<proc_macro2::TokenStream>().unwrap().into_iter().collect();
        super::guess(&tokens).map(|ty| ty.to_token_stream().to_string().replace(' ', ""))
    }

    #[test]
    fn the_type_is_read_from_the_usual_constructors() {
        for (text, ty) in [
            ("MoveTo::new(p).speed(2.0)", "MoveTo"),
            ("MoveTo { to }", "MoveTo"),
            ("ai::Idle", "ai::Idle"),
            ("ai::Wait(3)", "ai::Wait"),
            ("Gait::Trot", "Gait"),
            ("Go::<2>::NORTH", "Go::<2>"),
            ("<Go<2>>::default()", "Go<2>"),
        ] {
            assert_eq!(guess(text).as_deref(), Some(ty));
        }
    }

    #[test]
    fn nothing_is_guessed_from_other_expressions() {
        for text in
            ["make()", "me.plan()", "ai::make()", "Default::default()", "Box::new(A)", "A + B"]
        {
            assert_eq!(guess(text), None, "{text}");
        }
    }
}
