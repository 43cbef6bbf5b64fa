//! What stands between a node's keyword and its label, and the ways in which kinds read it.

use proc_macro2::{Delimiter, Ident, Span, TokenTree};
use syn::Type;

use super::cursor::{self, Cursor};
use super::{amount, stored_type};
use crate::code::Code;
use crate::code::scan::{self, is_punct, is_word, starts_field};
use crate::nodes::{Kind, Takes};
use crate::report::{Result, fail, nearest};
use crate::syntax::{Amount, Node};

pub struct Arguments<'a> {
    pub kind: Kind,
    /// Of the keyword.
    pub span: Span,
    /// Of the usual form, `kind::<Type>(tokens)`.
    pub ty: Option<Type>,
    pub tokens: Vec<TokenTree>,
    /// A kind with bare arguments, such as `if`, takes them from here itself.
    pub input: &'a mut Cursor,
    /// A node that is written among the arguments: the `await` of a `let`.
    pub child: Option<Node>,
}

impl<'a> Arguments<'a> {
    pub fn read(kind: Kind, span: Span, input: &'a mut Cursor) -> Result<Self> {
        let (mut ty, mut tokens) = (None, Vec::new());
        if kind.has_bare_arguments() {
            return Ok(Self { kind, span, ty, tokens, input, child: None });
        }
        if input.eat("::") || input.at("<") {
            let angles = input.take(if input.at("<") { scan::angles_len(input.rest()) } else { 0 });
            if kind.description().takes != Takes::Typed || angles.len() < 3 {
                return fail(span, format!("expected `{}`", kind.usage()));
            }
            ty = Some(cursor::parse(&angles[1..angles.len() - 1], span)?);
        }
        tokens
            .extend(input.group(Delimiter::Parenthesis).into_iter().flat_map(|list| list.stream()));
        if tokens.last().is_some_and(|last| is_punct(last, ',')) {
            tokens.pop();
        }
        Ok(Self { kind, span, ty, tokens, input, child: None })
    }

    pub fn misused<T>(&self, span: Span) -> Result<T> {
        fail(span, format!("`{}` is written `{}`", self.kind.keyword(), self.kind.usage()))
    }

    pub fn incomplete<T>(&self) -> Result<T> {
        fail(self.span, self.is_incomplete())
    }

    fn is_incomplete(&self) -> String {
        format!("this `{}` is incomplete: write `{}`", self.kind.keyword(), self.kind.usage())
    }

    /// Takes as many tokens of the input as `len` finds.
    pub fn bare(&mut self, len: fn(&[TokenTree]) -> usize) -> Result<Code> {
        let missing = self.is_incomplete();
        self.input.code(len, &missing)
    }

    pub fn name(&mut self) -> Result<Ident> {
        let missing = self.is_incomplete();
        self.input.name(&missing)
    }

    /// Gives the node, if it has no arguments.
    pub fn none<T>(&self, node: T) -> Result<T> {
        let (name, usage) = (self.kind.keyword(), self.kind.usage());
        let message = match self.tokens.as_slice() {
            [] => return Ok(node),
            [TokenTree::Literal(text)] if text.to_string().starts_with('"') => {
                format!("a label needs no parentheses: `{name} {text} {{ … }}`")
            }
            _ => format!("`{name}` takes no arguments; its children go in braces: `{usage}`"),
        };
        fail(self.tokens[0].span(), message)
    }

    pub fn code(&self, tokens: &[TokenTree]) -> Result<Code> {
        Code::new(tokens).map_or_else(|| self.misused(self.span), Ok)
    }

    pub fn parts(&self) -> Result<Vec<Code>> {
        scan::split_commas(&self.tokens).into_iter().map(|part| self.code(part)).collect()
    }

    pub fn first_and_rest(&self) -> Result<(Code, Vec<Code>)> {
        let mut parts = self.parts()?.into_iter();
        parts.next().map_or_else(|| self.misused(self.span), |first| Ok((first, parts.collect())))
    }

    /// The one expression, or the statements.
    pub fn only(&self) -> Result<Code> {
        self.only_or_advise("")
    }

    pub fn test(&self) -> Result<Code> {
        self.refuse_closure()?.only_or_advise("; join tests with `&&` or `||`")
    }

    pub fn statements(&self) -> Result<Code> {
        self.refuse_closure()?.only_or_advise("; separate statements with `;`")
    }

    fn only_or_advise(&self, advice: &str) -> Result<Code> {
        let code = self.code(&self.tokens)?;
        if !code.has_statements() {
            if let Some(second) = self.parts()?.get(1) {
                let message = format!("`{}` takes one expression{advice}", self.kind.keyword());
                return fail(second.span, message);
            }
        }
        Ok(code)
    }

    pub fn refuse_closure(&self) -> Result<&Self> {
        let Some(start) = self.tokens.first().filter(|it| is_punct(it, '|') || is_word(it, "move"))
        else {
            return Ok(self);
        };
        let (name, usage) = (self.kind.keyword(), self.kind.usage());
        fail(start.span(), format!("`{name}` takes the code itself, not a closure: `{usage}`"))
    }

    pub fn count(&self) -> Result<Amount> {
        amount::count(self.only()?)
    }

    pub fn duration(&self) -> Result<Amount> {
        amount::duration(self.only()?)
    }

    /// A value to store, with the type that is written or else the one that its expression names.
    pub fn with_type(&mut self, value: Code) -> Result<(Type, Code)> {
        match self.ty.take() {
            Some(ty) => Ok((ty, value)),
            None => stored_type::of(value, self.kind),
        }
    }

    /// Reads each of `name` or `name = value`.
    pub fn options(&self, parts: &[Code]) -> Result<Vec<(Ident, Option<Code>)>> {
        let known = Vec::from_iter(self.kind.options().iter().map(|option| option.name));
        let mut options = Vec::<(Ident, _)>::new();
        let keyword = self.kind.keyword();
        let list = known.iter().map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ");
        for part in parts {
            let (name, value) = match part.tokens.as_slice() {
                [TokenTree::Ident(name)] => (name, None),
                [TokenTree::Ident(name), equals, value @ ..] if is_punct(equals, '=') => {
                    (name, Code::new(value))
                }
                [name, colon, ..] if starts_field(&part.tokens) => {
                    return fail(
                        colon.span(),
                        format!("an option is given with `=`: `{name} = …`"),
                    );
                }
                _ => return fail(part.span, format!("expected an option of `{keyword}`: {list}")),
            };
            let word = name.to_string();
            if !known.contains(&word.as_str()) {
                let advice = match nearest(&word, known.iter().copied()) {
                    Some(near) => format!("did you mean `{near}`?"),
                    None => format!("it has {list}"),
                };
                return fail(name.span(), format!("`{keyword}` has no option `{word}`; {advice}"));
            }
            if options.iter().any(|(earlier, _)| earlier == name) {
                return fail(name.span(), format!("`{word}` is given twice"));
            }
            options.push((name.clone(), value));
        }
        Ok(options)
    }

    /// Whether a node that takes nothing else is given this word.
    pub fn only_flag(&self, name: &str) -> Result<bool> {
        match self.tokens.first() {
            Some(TokenTree::Ident(_)) => self.flag(&self.parts()?, name),
            _ => self.none(false),
        }
    }

    /// Whether the node's one option is given.
    pub fn flag(&self, parts: &[Code], name: &str) -> Result<bool> {
        Self::has_flag(&self.options(parts)?, name, None)
    }

    /// Whether this one of the options is given, which must then have this value or none.
    pub fn has_flag(
        options: &[(Ident, Option<Code>)],
        name: &str,
        value: Option<&str>,
    ) -> Result<bool> {
        let Some((option, given)) = options.iter().find(|(it, _)| it == name) else {
            return Ok(false);
        };
        if given.as_ref().map(|given| crate::code::one_line(&given.tokens)).as_deref() == value {
            return Ok(true);
        }
        let value = value.map(|value| format!(" = {value}")).unwrap_or_default();
        fail(option.span(), format!("this option is written `{name}{value}`"))
    }

    /// The expression of this one of the options, if it is given.
    pub fn value_of(
        options: &[(Ident, Option<Code>)],
        name: &str,
        example: &str,
    ) -> Result<Option<Code>> {
        match options.iter().find(|(it, _)| it == name) {
            Some((option, None)) => fail(option.span(), format!("expected `{name} = {example}`")),
            option => Ok(option.and_then(|(_, value)| value.clone())),
        }
    }
}
