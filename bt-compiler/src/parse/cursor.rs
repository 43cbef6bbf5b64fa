//! A position in the tokens of one group.

use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use syn::parse::{Parse, ParseStream, Parser};
use syn::{Attribute, Type};

use super::depth;
use crate::code::Code;
use crate::code::scan::{self, is_group, is_word, starts_with};
use crate::report::{Errors, Result, fail};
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

    /// Of the token before this place.
    pub fn last_span(&self) -> Span {
        self.since(0).last().map_or(self.end, TokenTree::span)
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
            Some(name) if is_name(&name) => Ok(name),
            Some(word) if word != "_" => fail(span, format!("`{word}` is a keyword; {missing}")),
            _ => fail(span, missing),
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
        let tokens = self.since(start);
        if let Some([deep]) = tokens.chunks(1).find(|token| !depth::suits_syn(token)) {
            return fail(deep.span(), "this attribute nests too deeply");
        }
        Attribute::parse_outer.parse2(tokens.iter().cloned().collect())
    }

    /// A type, up to whatever may follow one in a tree.
    pub fn ty(&mut self) -> Result<Type> {
        let ends = |rest: &[TokenTree]| {
            [",", ";", "=", "|", "@"].iter().any(|end| starts_with(rest, end))
                || ["in", "if"].iter().any(|end| is_word(&rest[0], end))
        };
        let span = self.span();
        let len = scan::type_len(self.rest(), |rest| ends(rest) || scan::starts_field(rest));
        if len == 0 {
            return fail(span, "expected a type");
        }
        parse(self.take(len), span)
    }

    /// The `: Type` after a name.
    pub fn type_of(&mut self, name: &Ident) -> Result<Type> {
        if !self.eat(":") {
            return fail(name.span(), format!("`{name}` needs its type: write `{name}: Type`"));
        }
        self.ty()
    }

    /// `name: Type` or `ref name: Type`.
    pub fn binding(&mut self, usage: &str) -> Result<Binding> {
        let by_ref = self.eat_word("ref");
        self.refuse_mut()?;
        let name = self.name(&format!("expected one name: `{usage}`"))?;
        Ok(Binding { ty: self.type_of(&name)?, name, by_ref })
    }

    pub fn refuse_mut(&mut self) -> Result<()> {
        let span = self.span();
        if !self.eat_word("mut") {
            return Ok(());
        }
        fail(span, "stored values are read-only; keep what changes in the `blackboard`")
    }

    /// Recovers from an error: moves up to the next separator, field or node.
    pub fn skip_value(&mut self) {
        self.position += scan::value_len(self.rest());
    }

    /// Moves past the separator after a field or a parameter, and past the rest of one that `failed`.
    pub fn end_item(&mut self, what: &str, failed: bool, errors: &mut Errors) {
        if !failed && !self.is_done() && !self.at(",") && !self.at(";") {
            errors.add(self.last_span(), format!("expected `,` after this {what}"));
            if scan::starts_field(self.rest()) {
                return;
            }
        }
        while !self.is_done() && !self.eat_separator() {
            self.position += scan::expression_len(self.rest()).max(1);
        }
    }
}

/// Whether a word is no keyword.
pub fn is_name(word: &Ident) -> bool {
    const KEYWORDS: &str = "_ Self abstract as async await become box break const continue crate \
        do dyn else enum extern false final fn for if impl in let loop macro match mod move mut \
        override priv pub ref return self static struct super trait true try type typeof unsafe \
        unsized use virtual where while yield $crate";
    let word = word.to_string();
    // The cheap test rules out nearly all names.
    !(KEYWORDS.contains(&word) && KEYWORDS.split(' ').any(|keyword| keyword == word))
}

/// Parses with syn. `span` is where to point if there are no tokens, or too few.
pub fn parse<T: Parse>(tokens: &[TokenTree], span: Span) -> Result<T> {
    if !depth::suits_syn(tokens) {
        let message = "this nests too deeply; give a part of it a name with `type`";
        return fail(tokens[0].span(), message);
    }
    parse_with(tokens, span, T::parse)
}

pub fn parse_with<T>(
    tokens: &[TokenTree],
    span: Span,
    parser: impl FnOnce(ParseStream<'_>) -> Result<T>,
) -> Result<T> {
    let mut group = Group::new(Delimiter::Parenthesis, tokens.iter().cloned().collect());
    group.set_span(tokens.last().map_or(span, TokenTree::span));
    let parser = |input: ParseStream<'_>| {
        let content;
        syn::parenthesized!(content in input);
        let parsed = parser(&content)?;
        match content.cursor().token_tree() {
            Some((extra, _)) => {
                let text = crate::code::one_line(std::slice::from_ref(&extra));
                fail(extra.span(), format!("unexpected `{text}`"))
            }
            None => Ok(parsed),
        }
    };
    parser.parse2(TokenStream::from(TokenTree::Group(group)))
}
