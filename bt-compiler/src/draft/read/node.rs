//! Nodes.

use proc_macro2::{Delimiter, Group, TokenTree};

use super::source::Source;
use crate::code::scan::{self, head_len, is_group, is_word, starts_with, type_len, value_len};
use crate::draft::clause::Clause;
use crate::draft::model::{List, Node};
use crate::nodes::{Children, Kind};
use crate::parse::{Cursor, arm_len, label};
use crate::report::{Result, fail};
use crate::syntax::MAX_NESTING;

impl Source<'_> {
    /// A node with its comments, its arm and its separator.
    pub fn item(&mut self, input: &mut Cursor, arm_of: Option<Kind>) -> Result<Node> {
        let (mark, start) = (self.mark(), input.span().byte_range().start);
        let mut outer_claims = Vec::new();
        let above = self.above(input, Some(&mut outer_claims))?;
        let mut node = self.placed(start, input, |source, input| match arm_of {
            Some(parent) => source.arm(input, parent),
            None => source.node(input),
        })?;
        node.claims.extend(outer_claims);
        Ok(Node { notes: self.end_item(input, mark, above)?, ..node })
    }

    /// Notes the bytes of the node that `read` takes.
    fn placed(
        &mut self,
        start: usize,
        input: &mut Cursor,
        read: impl FnOnce(&mut Self, &mut Cursor) -> Result<Node>,
    ) -> Result<Node> {
        let index = self.nodes.len();
        self.nodes.push(start..start);
        let node = read(self, input)?;
        self.nodes[index].end = input.last_span().byte_range().end;
        Ok(node)
    }

    fn arm(&mut self, input: &mut Cursor, parent: Kind) -> Result<Node> {
        let arm = self.quote(input.take(arm_len(input.rest(), parent)));
        if !input.eat("=>") {
            return fail(input.span(), "expected `=>`");
        }
        if let Some(braces) = input.group(Delimiter::Brace) {
            let (kind, children) = ("sequence".to_owned(), self.children(&braces, None)?);
            return Ok(Node { arm, kind, implicit: true, children, ..Node::default() });
        }
        let (anchor, mut claims) = (self.anchor, Vec::new());
        let lines = self.above(input, Some(&mut claims))?;
        self.hoist_notes(lines);
        self.anchor = anchor;
        Ok(Node { arm, claims, ..self.node(input)? })
    }

    fn children(&mut self, braces: &Group, arms_of: Option<Kind>) -> Result<List<Node>> {
        self.list(braces, |source, input| source.item(input, arms_of).map(Some))
    }

    fn node(&mut self, input: &mut Cursor) -> Result<Node> {
        let span = input.span();
        let Some(kind) = input.ident().and_then(|word| Kind::from_keyword(&word.to_string()))
        else {
            return fail(span, "expected a node");
        };
        if self.depth >= MAX_NESTING {
            return fail(span, format!("nodes may nest at most {MAX_NESTING} deep"));
        }
        let mut node = Node { kind: kind.keyword().to_owned(), ..Node::default() };
        match bare_arguments_len(kind, input) {
            Some(len) => node.arguments = self.quote(input.take(len)),
            None => self.parenthesized(input, &mut node)?,
        }
        let before_label = input.position;
        node.label = label(input)?.map(|label| label.value());
        self.quote(input.since(before_label));
        let Some(braces) = input.group(Delimiter::Brace) else { return Ok(node) };
        self.depth += 1;
        node.children =
            self.children(&braces, (kind.children() == Children::Arms).then_some(kind))?;
        if let Some(clause) = Clause::all_of(kind).find(|it| input.at_word(it.keyword)) {
            let start = input.span().byte_range().start;
            let last = self.placed(start, input, |source, input| source.clause(input, clause))?;
            node.children.items.push(last);
        }
        self.depth -= 1;
        Ok(node)
    }

    fn parenthesized(&mut self, input: &mut Cursor, node: &mut Node) -> Result<()> {
        if input.eat("::") || input.at("<") {
            let len = if input.at("<") { scan::angles_len(input.rest()) } else { 0 };
            if len < 3 {
                return fail(input.span(), "expected a type in angle brackets");
            }
            node.r#type = self.quote(&input.take(len)[1..len - 1]);
        }
        if let Some(list) = input.group(Delimiter::Parenthesis) {
            node.arguments = self.quote_inside(&list);
        }
        Ok(())
    }

    fn clause(&mut self, input: &mut Cursor, clause: &Clause) -> Result<Node> {
        let mark = self.mark();
        input.take(1);
        let children = match input.group(Delimiter::Brace) {
            Some(braces) => self.children(&braces, None)?,
            None if clause.chains() && input.at_word("if") => {
                let start = input.span().byte_range().start;
                let chained = self.placed(start, input, Self::node)?;
                List { items: vec![chained], closing: Vec::new(), inline: true }
            }
            None => {
                let or_if = if clause.chains() { " or `if`" } else { "" };
                let message = format!("expected `{{ … }}`{or_if} after `{}`", clause.keyword);
                return fail(input.span(), message);
            }
        };
        let mut node = Node { kind: clause.keyword.to_owned(), children, ..Node::default() };
        node.notes.above = self.hoisted_since(mark);
        Ok(node)
    }
}

/// For a kind whose arguments are not in parentheses, how many tokens they are.
fn bare_arguments_len(kind: Kind, input: &Cursor) -> Option<usize> {
    let tokens = input.rest();
    let ends = |rest: &[TokenTree]| [",", ";", "="].iter().any(|end| starts_with(rest, end));
    let with_parentheses = |len: usize| {
        len + usize::from(tokens.get(len).is_some_and(|it| is_group(it, Delimiter::Parenthesis)))
    };
    Some(match kind {
        Kind::If | Kind::Match if input.at_group(Delimiter::Brace) => 0,
        Kind::If | Kind::Match => head_len(tokens),
        Kind::Let => match type_len(tokens, ends) {
            len if starts_with(&tokens[len..], "=") => len + 1 + value_len(&tokens[len + 1..]),
            len => len,
        },
        Kind::For => {
            let is_in = |token: &TokenTree| is_word(token, "in");
            let len = type_len(tokens, |rest| {
                ends(rest) || is_in(&rest[0]) || is_group(&rest[0], Delimiter::Brace)
            });
            let has_items = tokens.get(len).is_some_and(is_in);
            len + if has_items { 1 + head_len(&tokens[len + 1..]) } else { 0 }
        }
        Kind::Slot if matches!(tokens, [TokenTree::Ident(_), ..]) => with_parentheses(1),
        Kind::Slot => 0,
        Kind::Subtree => with_parentheses(scan::path_len(tokens)),
        _ => return None,
    })
}
