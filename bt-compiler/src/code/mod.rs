//! Users' Rust. It stays as raw tokens with their spans, so that rustc reports its mistakes in
//! place and an editor can complete it while it is half typed.

mod early_exits;
mod names;
mod print;
mod questions;
pub mod scan;

use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, TokenStreamExt};

pub use names::{Names, names_a_member};
pub use print::one_line;
use scan::is_punct;

#[derive(Clone)]
pub struct Code {
    pub tokens: Vec<TokenTree>,
    pub span: Span,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// Or statements.
    Expression,
    /// A format string and its arguments.
    Format,
    Pattern,
    /// A pattern that may have an `if`.
    Arm,
    /// A pattern that may have a type.
    Parameter,
}

/// The user's Rust in some nodes.
#[derive(Default)]
pub struct Rust<'a> {
    pub codes: Vec<(&'a mut Code, Form)>,
    pub types_and_paths: Vec<&'a dyn ToTokens>,
}

impl<'a> Rust<'a> {
    pub fn code(&mut self, code: &'a mut Code, form: Form) {
        self.codes.push((code, form));
    }

    pub fn expression(&mut self, code: &'a mut Code) {
        self.code(code, Form::Expression);
    }

    pub fn names(&mut self, type_or_path: &'a dyn ToTokens) {
        self.types_and_paths.push(type_or_path);
    }
}

impl Code {
    /// `None` if there are no tokens.
    pub fn new(tokens: &[TokenTree]) -> Option<Self> {
        Some(Self { span: tokens.first()?.span(), tokens: tokens.to_vec() })
    }

    /// Its tokens without the invisible group that a `macro_rules!` fragment comes in.
    pub fn unwrapped(&self) -> Vec<TokenTree> {
        let mut tokens = self.tokens.clone();
        while let [TokenTree::Group(group)] = tokens.as_slice() {
            if group.delimiter() != Delimiter::None {
                break;
            }
            tokens = group.stream().into_iter().collect();
        }
        tokens
    }

    pub fn as_name(&self) -> Option<Ident> {
        if let [TokenTree::Ident(name)] = self.unwrapped().as_slice() {
            Some(name.clone())
        } else {
            None
        }
    }

    /// Whether it is `..`.
    pub fn is_rest(&self) -> bool {
        one_line(&self.tokens) == ".."
    }

    /// Whether it is only a `todo!()` or the like.
    pub fn is_placeholder(&self) -> bool {
        let tokens = self.unwrapped();
        let (path, call) = tokens.split_at(scan::path_len(&tokens));
        let never_returns = |name: &TokenTree| {
            ["todo", "unimplemented", "unreachable", "panic"]
                .iter()
                .any(|it| scan::is_word(name, it))
        };
        path.last().is_some_and(never_returns)
            && matches!(call, [bang, TokenTree::Group(_)] if is_punct(bang, '!'))
    }

    pub fn has_statements(&self) -> bool {
        self.tokens.iter().any(|token| is_punct(token, ';'))
    }

    /// Whether it can only give `()`.
    pub fn gives_nothing(&self) -> bool {
        self.tokens.last().is_some_and(|last| is_punct(last, ';'))
            && (!self.may_leave() || self.leaves_only_by_questions())
    }

    /// Whether a `return` or a `?` is written in it.
    pub fn may_leave(&self) -> bool {
        any_token(self.to_token_stream(), |token, _| match token {
            TokenTree::Ident(word) => word == "return",
            other => is_punct(other, '?'),
        })
    }

    /// Whether it has an `await` that is not Rust's own `.await`.
    pub fn has_await_node(&self) -> bool {
        any_token(self.to_token_stream(), |token, before| {
            scan::is_word(token, "await") && !before.is_some_and(|it| is_punct(it, '.'))
        })
    }

    /// Whether it calls a macro, which may hide a `return`.
    pub fn calls_macro(&self) -> bool {
        any_token(self.to_token_stream(), |token, before| called_macro(token, before).is_some())
    }
}

/// The macro's name, if the token is the `!` of a call.
fn called_macro<'a>(token: &TokenTree, before: Option<&'a TokenTree>) -> Option<&'a Ident> {
    let is_bang = matches!(token, TokenTree::Punct(bang)
        if bang.as_char() == '!' && bang.spacing() == proc_macro2::Spacing::Alone);
    match before {
        Some(TokenTree::Ident(name)) if is_bang => Some(name),
        _ => None,
    }
}

impl ToTokens for Code {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.append_all(&self.tokens);
    }
}

/// Whether the name occurs in the tokens, or may be captured by a format string in them.
pub fn mentions(tokens: impl ToTokens, name: &str) -> bool {
    let captured = format!("{{{name}");
    any_token(tokens.into_token_stream(), |token, _| match token {
        TokenTree::Ident(word) => word == name,
        TokenTree::Literal(text) => text.to_string().contains(&captured),
        _ => false,
    })
}

/// May give a replacement for a token, which it sees between the tokens before and after it.
pub type Edit<'a> = &'a dyn Fn(&[TokenTree], &TokenTree, &[TokenTree]) -> Option<TokenTree>;

/// The tokens as edited, down to `depth` and innermost first, or `None` if nothing changed. A group
/// is rebuilt only if it must be, since that loses the separate spans of its brackets.
pub fn edit_tokens(tokens: &[TokenTree], depth: usize, edit: Edit<'_>) -> Option<Vec<TokenTree>> {
    let mut edited = None;
    for (index, token) in tokens.iter().enumerate() {
        let rebuilt = match token {
            TokenTree::Group(group) if depth > 0 => {
                let inner: Vec<_> = group.stream().into_iter().collect();
                edit_tokens(&inner, depth - 1, edit)
                    .map(|inner| regrouped(group.delimiter(), &inner, group.span()))
            }
            _ => None,
        };
        let (before, after) = (&tokens[..index], &tokens[index + 1..]);
        if let Some(new) = edit(before, rebuilt.as_ref().unwrap_or(token), after).or(rebuilt) {
            edited.get_or_insert_with(|| tokens.to_vec())[index] = new;
        }
    }
    edited
}

pub fn regrouped(delimiter: Delimiter, tokens: &[TokenTree], span: Span) -> TokenTree {
    let mut group = Group::new(delimiter, tokens.iter().cloned().collect());
    group.set_span(span);
    group.into()
}

/// Tests each token, at any depth, beside the one before it.
fn any_token(tokens: TokenStream, test: impl Fn(&TokenTree, Option<&TokenTree>) -> bool) -> bool {
    let mut pending = vec![tokens];
    while let Some(stream) = pending.pop() {
        let mut before = None;
        for token in stream {
            if test(&token, before.as_ref()) {
                return true;
            }
            if let TokenTree::Group(group) = &token {
                pending.push(group.stream());
            }
            before = Some(token);
        }
    }
    false
}
