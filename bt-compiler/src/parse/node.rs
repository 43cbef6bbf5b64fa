//! Nodes, and the lists that they stand in.

use proc_macro2::{Delimiter, Group, Ident, Span, TokenTree};
use syn::punctuated::Punctuated;
use syn::{LitStr, Token};

use super::cursor::{self, Cursor};
use super::{arguments, pattern};
use crate::code::one_line;
use crate::code::scan::{is_group, path_len};
use crate::kinds::{Children, Kind};
use crate::report::{Errors, Result, fail};
use crate::syntax::{MAX_NESTING, MAX_NODES, Node};

pub struct NodeParser<'a> {
    pub errors: &'a mut Errors,
    depth: usize,
    count: usize,
    /// A limit has been passed, and the rest of the tree is skipped.
    refused: bool,
}

impl<'a> NodeParser<'a> {
    pub fn new(errors: &'a mut Errors) -> Self {
        Self { errors, depth: 0, count: 0, refused: false }
    }

    pub fn root(mut self, nodes: Vec<Node>, span: Span) -> Option<Node> {
        let root = self.one(nodes, span);
        root.filter(|_| !self.refused)
    }

    /// A node and the separator after it. Always takes a token.
    pub fn child(&mut self, input: &mut Cursor) -> Node {
        self.item(input, None)
    }

    fn item(&mut self, input: &mut Cursor, arm_of: Option<Kind>) -> Node {
        let (start, span) = (input.position, input.span());
        let parsed = match arm_of {
            Some(parent) => self.arm(input, parent),
            None => self.node(input),
        };
        let Some(node) = self.errors.note(parsed) else {
            input.position = start;
            skip_node(input, arm_of.is_some());
            return Node::new(Kind::Invalid, span, Vec::new());
        };
        let braced = input.since(start).last().is_some_and(|last| is_group(last, Delimiter::Brace));
        if self.refused {
            input.take(input.rest().len());
        } else if !input.eat_separator() && !braced && !input.is_done() {
            let message = format!("expected `,` after this `{}`", node.kind.keyword());
            self.errors.add(input.span(), message);
            if !matches!(input.rest()[0], TokenTree::Ident(_)) {
                skip_node(input, false);
            }
        }
        node
    }

    fn arm(&mut self, input: &mut Cursor, parent: Kind) -> Result<Node> {
        let attributes = claims(input)?;
        let arm = pattern::arm(input, parent)?;
        let mut node = match input.group(Delimiter::Brace) {
            Some(braces) => self.block(&braces, "an arm", braces.span())?,
            None => self.node(input)?,
        };
        node.claims.extend(attributes);
        Ok(Node { arm: Some(arm), ..node })
    }

    fn node(&mut self, input: &mut Cursor) -> Result<Node> {
        let span = input.span();
        if self.depth == MAX_NESTING {
            self.refuse(span, &format!("nodes may nest at most {MAX_NESTING} deep"));
        }
        self.count_node(span);
        if self.refused {
            return Ok(Node::new(Kind::Invalid, span, Vec::new()));
        }
        self.depth += 1;
        let node = self.within_limits(input);
        self.depth -= 1;
        node
    }

    fn within_limits(&mut self, input: &mut Cursor) -> Result<Node> {
        let claims = claims(input)?;
        let (start, span) = (input.position, input.span());
        let kind = keyword(input)?;
        let args = arguments::parse(kind, span, input)?;
        let source = match kind {
            // These keywords are followed by a space even before a parenthesis.
            Kind::Slot | Kind::Subtree => {
                format!("{} {}", kind.keyword(), one_line(input.since(start + 1)))
            }
            _ => one_line(input.since(start)),
        };
        let label = label(input)?;
        let braces = input.group(Delimiter::Brace);
        let mut children = self.children(kind, span, braces)?;
        if kind == Kind::If && input.eat_word("else") {
            children.push(match input.group(Delimiter::Brace) {
                Some(braces) => self.block(&braces, "`else`", braces.span())?,
                None if input.at_word("if") => self.node(input)?,
                None => return fail(input.span(), "expected `{ … }` or `if` after `else`"),
            });
        }
        Ok(Node { source, label, claims, args, ..Node::new(kind, span, children) })
    }

    fn children(&mut self, kind: Kind, span: Span, braces: Option<Group>) -> Result<Vec<Node>> {
        let name = format!("`{}`", kind.keyword());
        let Some(braces) = braces else {
            let optional = matches!(kind.children(), Children::None | Children::Optional);
            if optional || kind == Kind::Subtree {
                return Ok(Vec::new());
            }
            return fail(span, format!("{name} needs children in braces: `{}`", kind.usage()));
        };
        let children = match kind.children() {
            Children::None => {
                let instead = match kind {
                    Kind::Condition => "to run them while it holds, use `guard(…) { … }`",
                    Kind::Task => "for a composite of your own, use `control(…) { … }`",
                    _ => "to run them after it, put both in a `sequence`",
                };
                let message = format!("{name} is a leaf, and takes no children; {instead}");
                return fail(braces.span_open(), message);
            }
            Children::Optional | Children::One => vec![self.block(&braces, &name, span)?],
            Children::Many => self.list(&braces, None),
            Children::Arms => self.list(&braces, Some(kind)),
        };
        if children.is_empty() && kind != Kind::Subtree {
            return fail(span, format!("{name} needs at least one child"));
        }
        Ok(children)
    }

    fn list(&mut self, braces: &Group, arms_of: Option<Kind>) -> Vec<Node> {
        let mut input = Cursor::inside(braces);
        let mut nodes = Vec::new();
        while !input.is_done() {
            nodes.push(self.item(&mut input, arms_of));
        }
        nodes
    }

    /// Braces in a position for one child.
    fn block(&mut self, braces: &Group, owner: &str, span: Span) -> Result<Node> {
        let nodes = self.list(braces, None);
        self.one(nodes, braces.span_open())
            .map_or_else(|| fail(span, format!("{owner} needs at least one child")), Ok)
    }

    fn one(&mut self, mut nodes: Vec<Node>, span: Span) -> Option<Node> {
        if nodes.len() <= 1 {
            return nodes.pop();
        }
        self.count_node(span);
        Some(Node::new(Kind::Sequence, nodes[0].span, nodes))
    }

    fn count_node(&mut self, span: Span) {
        self.count += 1;
        if self.count > MAX_NODES {
            self.refuse(span, "a tree may have at most 20,000 nodes");
        }
    }

    fn refuse(&mut self, span: Span, limit: &str) {
        if !std::mem::replace(&mut self.refused, true) {
            self.errors.add(span, format!("{limit}; move part of this tree into a subtree"));
        }
    }
}

fn keyword(input: &mut Cursor) -> Result<Kind> {
    let span = input.span();
    if input.at_group(Delimiter::Brace) {
        return fail(span, "braces need a node before them, such as `sequence`");
    }
    let is_path = path_len(input.rest()) > 1;
    let Some(word) = input.ident().map(|word| word.to_string()) else {
        return fail(span, "expected a node, such as `sequence { … }` or `action(…)`");
    };
    if let Some(kind) = Kind::from_keyword(&word) {
        return Ok(kind);
    }
    let is_rust = is_path || input.at(".") || input.at("!");
    let advice = match Kind::meant_by(&word).filter(|_| !is_rust) {
        _ if word == "else" => "`else` must come straight after the braces of an `if`".to_owned(),
        _ if word == "clock" || word == "blackboard" => {
            format!("`{word}` belongs at the top of the tree's body")
        }
        Some(kind) => format!("did you mean `{}`?", kind.keyword()),
        None if word.starts_with(char::is_uppercase) => {
            format!("a task is run with `task({word}…)`, and a tree with `subtree {word}(…)`")
        }
        None => "Rust code goes inside `action(…)` or `condition(…)`".to_owned(),
    };
    fail(span, format!("there is no node `{word}`; {advice}"))
}

fn claims(input: &mut Cursor) -> Result<Vec<Ident>> {
    let mut claims = Vec::new();
    for attribute in input.attributes()? {
        let (path, span) = (attribute.path(), attribute.bracket_token.span.join());
        if path.is_ident("claims") {
            let names = attribute.parse_args_with(Punctuated::<Ident, Token![,]>::parse_terminated);
            match names {
                Ok(names) if !names.is_empty() => claims.extend(names),
                _ => {
                    return fail(span, "expected the names of resources: `#[claims(legs, voice)]`");
                }
            }
        } else if path.is_ident("cfg") || path.is_ident("cfg_attr") {
            let message = "`#[cfg]` cannot stand on a node; write `if cfg!(…) { … }`, \
                           or put it on two versions of a subtree";
            return fail(span, message);
        } else if !path.is_ident("doc") {
            return fail(span, "the only attribute of a node is `#[claims(…)]`");
        }
    }
    Ok(claims)
}

fn label(input: &mut Cursor) -> Result<Option<LitStr>> {
    let span = input.span();
    match input.rest().first() {
        Some(token)
            if matches!(token, TokenTree::Literal(_)) || is_group(token, Delimiter::None) =>
        {
            cursor::parse(input.take(1), span)
                .map(Some)
                .or_else(|_| fail(span, "a label is a string: `sequence \"hunt\" { … }`"))
        }
        _ => Ok(None),
    }
}

/// Recovers from an error: moves past a separator, or past braces that no `else` follows.
fn skip_node(input: &mut Cursor, mut before_arrow: bool) {
    while !input.is_done() && !input.eat_separator() {
        before_arrow &= !input.at("=>");
        if input.group(Delimiter::Brace).is_none() {
            let generics = input.eat("::") && input.at("<");
            let len = if generics { crate::code::scan::angles_len(input.rest()) } else { 1 };
            input.take(len.min(input.rest().len()));
        } else if !before_arrow && !input.at_word("else") {
            input.eat_separator();
            return;
        }
    }
}
