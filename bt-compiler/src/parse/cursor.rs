//! A position in the tokens of one group.

use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use syn::parse::{Parse, Parser};
use syn::{Attribute, Type};

use crate::code::Code;
use crate::code::scan::{self, is_group, is_word, starts_with};
use crate::report::{Result, fail};
use crate::syntax::Binding;

pub struct Cursor {
    tokens: Vec<TokenTree>,
    pub position: usize,
    /// Where to point when there are no more tokens.
    end: Span,
}

impl Cursor {
    pub fn new(tokens: impl IntoIterator<Item = TokenTree>, end: Span) -> Self {
        Self { tokens: tokens.into_iter().collect(), position: 0, end }
    }

    pub fn inside(group: &Group) -> Self {
        Self::new(group.stream(), group.span_close())
    }

    pub fn rest(&self) -> &[TokenTree] {
        &self.tokens[self.position..]
    }

    pub fn since(&self, start: usize) -> &[TokenTree] {
        &self.tokens[start..self.position]
    }

    pub fn is_done(&self) -> bool {
        self.rest().is_empty()
    }

    pub fn span(&self) -> Span {
        self.rest().first().map_or(self.end, TokenTree::span)
    }

    pub fn take(&mut self, len: usize) -> &[TokenTree] {
        self.position += len;
        self.since(self.position - len)
    }

    pub fn at(&self, operator: &str) -> bool {
        starts_with(self.rest(), operator)
    }

    pub fn at_word(&self, word: &str) -> bool {
        self.rest().first().is_some_and(|token| is_word(token, word))
    }

    pub fn at_group(&self, delimiter: Delimiter) -> bool {
        self.rest().first().is_some_and(|token| is_group(token, delimiter))
    }

    pub fn eat(&mut self, operator: &str) -> bool {
        let found = self.at(operator);
        self.position += if found { operator.len() } else { 0 };
        found
    }

    pub fn eat_word(&mut self, word: &str) -> bool {
        let found = self.at_word(word);
        self.position += usize::from(found);
        found
    }

    pub fn eat_separator(&mut self) -> bool {
        self.eat(",") || self.eat(";")
    }

    pub fn ident(&mut self) -> Option<Ident> {
        let Some(TokenTree::Ident(ident)) = self.rest().first().cloned() else { return None };
        self.position += 1;
        Some(ident)
    }

    /// A name that is no keyword.
    pub fn name(&mut self, missing: &str) -> Result<Ident> {
        let span = self.span();
        match self.ident() {
            Some(name) => parse(&[name.into()], span),
            None => fail(span, missing),
        }
    }

    pub fn group(&mut self, delimiter: Delimiter) -> Option<Group> {
        let Some(TokenTree::Group(group)) = self.rest().first().cloned() else { return None };
        (group.delimiter() == delimiter).then(|| {
            self.position += 1;
            group
        })
    }

    /// Takes as many tokens as `len` finds, which must be some.
    pub fn code(&mut self, len: fn(&[TokenTree]) -> usize, missing: &str) -> Result<Code> {
        let span = self.span();
        Code::new(self.take(len(self.rest()))).map_or_else(|| fail(span, missing), Ok)
    }

    pub fn attributes(&mut self) -> Result<Vec<Attribute>> {
        let start = self.position;
        while self.eat("#") {
            self.eat("!");
            self.group(Delimiter::Bracket);
        }
        if self.position == start {
            return Ok(Vec::new());
        }
        Attribute::parse_outer.parse2(self.since(start).iter().cloned().collect())
    }

    /// A type, up to whatever may follow one in a tree.
    pub fn ty(&mut self) -> Result<Type> {
        let ends = |rest: &[TokenTree]| {
            [",", ";", "=", "|", "@"].iter().any(|end| starts_with(rest, end))
                || ["in", "if"].iter().any(|end| is_word(&rest[0], end))
        };
        let span = self.span();
        parse(self.take(scan::type_len(self.rest(), ends)), span)
    }

    /// `name: Type` or `ref name: Type`.
    pub fn binding(&mut self, usage: &str) -> Result<Binding> {
        let by_ref = self.eat_word("ref");
        if self.at_word("mut") {
            let message = "stored values are read-only; keep what changes in the `blackboard`";
            return fail(self.span(), message);
        }
        let name = self.name(&format!("expected a name: `{usage}`"))?;
        if !self.eat(":") {
            return fail(name.span(), format!("`{name}` needs its type: write `{name}: Type`"));
        }
        Ok(Binding { name, by_ref, ty: self.ty()? })
    }

    /// Recovers from an error: moves past the next `,` or `;`.
    pub fn skip_item(&mut self) {
        while !self.is_done() && !self.eat_separator() {
            self.position += scan::expression_len(self.rest()).max(1);
        }
    }
}

/// Parses with syn. `span` is where to point if there are no tokens, or too few.
pub fn parse<T: Parse>(tokens: &[TokenTree], span: Span) -> Result<T> {
    let mut group = Group::new(Delimiter::Parenthesis, tokens.iter().cloned().collect());
    group.set_span(tokens.last().map_or(span, TokenTree::span));
    let parser = |input: syn::parse::ParseStream<'_>| {
        let content;
        syn::parenthesized!(content in input);
        content.parse()
    };
    parser.parse2(TokenStream::from(TokenTree::Group(group)))
}
