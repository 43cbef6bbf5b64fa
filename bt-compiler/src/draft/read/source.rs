//! Moves through the text beside the tokens, so that each comment is taken exactly once.

use std::ops::Range;

use proc_macro2::{Delimiter, Group, TokenTree};

use crate::code::scan::{is_group, is_punct, is_word};
use crate::draft::model::{List, Notes};
use crate::draft::text::{self, comments, with_plain_line_ends};
use crate::parse::Cursor;
use crate::report::{Result, fail};

pub struct Source<'a> {
    text: &'a str,
    /// Every comment before this byte has been taken.
    position: usize,
    /// Comments from places where none is printed. They go above the item that they stand in.
    hoisted: Vec<String>,
    /// Where the present item starts. Its later lines are measured from that line's indentation.
    pub anchor: usize,
    pub nodes: Vec<Range<usize>>,
    pub depth: usize,
}

impl<'a> Source<'a> {
    pub fn new(text: &'a str, position: usize) -> Self {
        Self { text, position, hoisted: Vec::new(), anchor: position, nodes: Vec::new(), depth: 0 }
    }

    pub fn position(&self) -> usize {
        self.position
    }

    /// Where the next comment starts, or else this token.
    pub fn next_written(&self, token: &TokenTree) -> usize {
        let start = token.span().byte_range().start;
        comments(self.text, self.position..start).next().map_or(start, |comment| comment.start)
    }

    /// Passes words and punctuation.
    fn hoist(&mut self, to: usize) {
        let found = comments(self.text, self.position..to);
        self.hoisted.extend(found.map(|comment| with_plain_line_ends(&self.text[comment])));
        self.position = to;
    }

    pub fn hoist_notes(&mut self, lines: Vec<String>) {
        self.hoisted.extend(lines.into_iter().filter(|line| !line.is_empty()));
    }

    /// Marks the start of an item, for [`Self::finish`] or [`Self::hoisted_since`].
    pub fn mark(&self) -> usize {
        self.hoisted.len()
    }

    pub fn hoisted_since(&mut self, mark: usize) -> Vec<String> {
        self.hoisted.split_off(mark)
    }

    /// The comments and blank lines up to a byte, before which there is nothing else.
    fn gap(&mut self, to: usize, lines: &mut Vec<String>) {
        for part in comments(self.text, self.position..to).chain(std::iter::once(to..to)) {
            let is_blank = self.text[self.position..part.start].matches('\n').nth(1).is_some();
            if is_blank && lines.last().is_none_or(|last| !last.is_empty()) {
                lines.push(String::new());
            }
            self.position = part.end;
            lines.extend((!part.is_empty()).then(|| with_plain_line_ends(&self.text[part])));
        }
    }

    /// The comments and attributes before an item. `#[claims]` goes to `claims`, if that is given.
    pub fn above(
        &mut self,
        input: &mut Cursor,
        mut claims: Option<&mut Vec<String>>,
    ) -> Result<Vec<String>> {
        let mut lines = Vec::new();
        loop {
            self.anchor = input.span().byte_range().start;
            self.gap(self.anchor, &mut lines);
            let start = input.position;
            if !input.eat("#") {
                return Ok(lines);
            }
            let is_inner = input.eat("!");
            let Some(attribute) = input.group(Delimiter::Bracket) else {
                return fail(input.last_span(), "expected an attribute, in square brackets");
            };
            match claims.as_mut().zip(claimed(&attribute).filter(|_| !is_inner)) {
                Some((claims, names)) => {
                    claims.extend(names);
                    self.hoist(attribute.span().byte_range().end);
                }
                None => lines.push(self.quote(input.since(start))),
            }
        }
    }

    /// Passes all that was taken from `input`. `above` has what was hoisted since the mark.
    pub fn finish(&mut self, input: &Cursor, mark: usize) -> Notes {
        self.hoist(input.last_span().byte_range().end);
        let (mut beside, mut end) = (Vec::new(), self.position);
        let next = input.span().byte_range().start;
        let mut ends_line = input.is_done();
        for comment in comments(self.text, end..next) {
            let text = &self.text[comment.clone()];
            if self.text[end..comment.start].contains('\n') || is_doc(text) {
                break;
            }
            beside.push(with_plain_line_ends(text));
            end = comment.start + text.trim_end_matches('\r').len();
        }
        ends_line |= self.text[end..next].contains('\n');
        if ends_line {
            self.position = end;
        } else {
            // In `a, /* note */ b` the note is about `b`.
            beside.clear();
        }
        Notes { above: self.hoisted_since(mark), beside: beside.join(" ") }
    }

    /// These tokens as they are written.
    pub fn quote(&mut self, tokens: &[TokenTree]) -> String {
        let (Some(first), Some(last)) = (tokens.first(), tokens.last()) else {
            return String::new();
        };
        self.quote_bytes(first.span().byte_range().start..last.span().byte_range().end)
    }

    /// A line break just inside either bracket is kept.
    pub fn quote_inside(&mut self, group: &Group) -> String {
        let range = group.span().byte_range();
        let text = self.quote_bytes(range.start + 1..range.end - 1);
        if text.trim().is_empty() {
            return String::new();
        }
        text.trim_matches([' ', '\t']).to_owned()
    }

    fn quote_bytes(&mut self, range: Range<usize>) -> String {
        self.hoist(range.start);
        self.position = range.end;
        let quoted = with_plain_line_ends(&self.text[range]);
        let lines = text::free_lines(&quoted);
        if lines.len() == 1 {
            return quoted;
        }
        let margin = text::indentation(text::last_line(&self.text[..self.anchor]));
        let mut shifted = lines[0].to_owned();
        for line in &lines[1..] {
            let rest = text::unindented(line);
            let columns = if rest.is_empty() { 0 } else { text::indentation(line) };
            shifted.extend(["\n", &" ".repeat(columns.saturating_sub(margin)), rest]);
        }
        shifted
    }

    /// The tokens inside, without doc comments, which are taken as comments.
    pub fn enter(&mut self, group: &Group) -> Cursor {
        self.hoist(group.span().byte_range().start + 1);
        let tokens = group.stream().into_iter().filter(|it| !text::is_doc_comment(self.text, it));
        Cursor::new(tokens, group.span_close())
    }

    /// The comments before the closing bracket.
    pub fn leave(&mut self, group: &Group) -> Vec<String> {
        let mut lines = Vec::new();
        self.gap(group.span().byte_range().end - 1, &mut lines);
        self.position += 1;
        if lines.last().is_some_and(String::is_empty) {
            lines.pop();
        }
        lines
    }

    /// `item` must take a token, and gives `None` for what it has kept elsewhere.
    pub fn list<T>(
        &mut self,
        group: &Group,
        mut item: impl FnMut(&mut Self, &mut Cursor) -> Result<Option<T>>,
    ) -> Result<List<T>> {
        let (anchor, mut input, mut items) = (self.anchor, self.enter(group), Vec::new());
        while !input.is_done() {
            items.extend(item(self, &mut input)?);
        }
        self.anchor = anchor;
        let inline = !self.text[group.span().byte_range()].contains('\n');
        Ok(List { items, closing: self.leave(group), inline })
    }
}

fn is_doc(comment: &str) -> bool {
    let starts = |marks: &[&str]| marks.iter().any(|mark| comment.starts_with(mark));
    starts(&["///", "//!", "/**", "/*!"]) && !starts(&["////", "/***", "/**/"])
}

/// The names in a well-formed `[claims(…)]`.
fn claimed(attribute: &Group) -> Option<Vec<String>> {
    let tokens: Vec<_> = attribute.stream().into_iter().collect();
    let [word, parentheses @ TokenTree::Group(list)] = tokens.as_slice() else { return None };
    let list: Vec<_> = list.stream().into_iter().collect();
    let name = |pair: &[TokenTree]| match pair {
        [TokenTree::Ident(name), comma @ ..] if comma.iter().all(|it| is_punct(it, ',')) => {
            Some(name.to_string())
        }
        _ => None,
    };
    let is_claims = is_word(word, "claims") && is_group(parentheses, Delimiter::Parenthesis);
    list.chunks(2).map(name).collect::<Option<_>>().filter(|_| is_claims && !list.is_empty())
}
