//! Reads the type of a task or a control from the expression that builds it, as a person would.

use proc_macro2::{Delimiter, TokenTree};
use quote::{ToTokens, quote_spanned};
use syn::{ExprPath, PathArguments, PathSegment, Type, TypePath};

use super::cursor;
use crate::code::scan::{is_group, is_punct, is_word, path_len, starts_with};
use crate::code::{Code, mentions};
use crate::generate::at;
use crate::nodes::Kind;
use crate::report::{Result, fail};

const USE_A_JOB: &str = "make a job of it with `job!`, and run that with `await(job)`";

/// The type, and the value to build.
pub fn of(value: Code, kind: Kind) -> Result<(Type, Code)> {
    let tokens = value.unwrapped();
    let Some(ty) = guess(&tokens) else {
        let keyword = kind.keyword();
        let advice = format!(
            "the tree stores this {keyword}, and cannot read its type from the expression: \
             write `{keyword}::<Type>(…)`"
        );
        let is_call = tokens.last().is_some_and(|last| is_group(last, Delimiter::Parenthesis));
        let message = match kind {
            Kind::Task if is_word(&tokens[0], "async") => {
                format!("a future is not a task; {USE_A_JOB}")
            }
            Kind::Task if is_call && !mentions(&value, "Default") => {
                format!("{advice}. If it is a future, {USE_A_JOB}")
            }
            _ => advice,
        };
        return fail(value.span, message);
    };
    // As `<Type>::new()`, a misspelt type gives the same error as where it is stored, and so one in all.
    match after_type(&ty, &tokens) {
        Some(rest)
            if starts_with(rest, "::") && !is_literal(&tokens) && !lacks_future_type(&ty) =>
        {
            let owner = &tokens[..tokens.len() - rest.len()];
            let tokens = quote_spanned!(value.span=> <#(#owner)*> #(#rest)*).into_iter().collect();
            Ok((ty, Code { tokens, ..value }))
        }
        _ => Ok((ty, value)),
    }
}

/// The value in a form for which rustc explains a wrong type well.
pub fn as_built(ty: &Type, value: &Code) -> Code {
    let (tokens, span) = (value.unwrapped(), at(value.span));
    let built = match after_type(ty, &tokens) {
        _ if lacks_future_type(ty) && !value.has_statements() => {
            quote_spanned!(span=> { use __bt::WholeType as _; <#ty>::__with_whole_type(#value) })
        }
        Some(rest) if is_literal(&tokens) => quote_spanned!(span=> __bt::Same::<#ty> #(#rest)*),
        _ => return value.clone(),
    };
    Code { tokens: built.into_iter().collect(), span: value.span }
}

/// What follows the type, if the tokens start with it.
fn after_type<'a>(ty: &Type, tokens: &'a [TokenTree]) -> Option<&'a [TokenTree]> {
    let written = Vec::from_iter(ty.to_token_stream());
    let (owner, rest) = tokens.split_at_checked(written.len())?;
    let is_plain = tokens[..path_len(tokens)].iter().all(|it| !matches!(it, TokenTree::Group(_)));
    let is_same =
        owner.iter().zip(&written).all(|(ours, theirs)| ours.to_string() == theirs.to_string());
    let has_arguments =
        starts_with(rest, "::") && rest.get(2).is_some_and(|next| is_punct(next, '<'));
    (is_plain && is_same && !has_arguments && !is_punct(&tokens[0], '<')).then_some(rest)
}

fn is_literal(tokens: &[TokenTree]) -> bool {
    tokens.get(path_len(tokens)).is_some_and(|next| is_group(next, Delimiter::Brace))
}

/// Whether it is a `FutureTask` with no `<…>`. That is a mistake unless it is a type of the user's.
fn lacks_future_type(ty: &Type) -> bool {
    let Type::Path(path) = ty else { return false };
    path.path.segments.last().is_some_and(|it| it.ident == "FutureTask" && it.arguments.is_none())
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
