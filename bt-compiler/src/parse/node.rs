//! Nodes, and the lists that they stand in.

use proc_macro2::{Delimiter, Group, Span, TokenTree};
use syn::LitStr;

use super::attributes::Attributes;
use super::cursor::{self, Cursor};
use super::{Arguments, keyword, pattern, settings};
use crate::code::one_line;
use crate::code::scan::{angles_len, is_group, is_punct};
use crate::nodes::{Children, Kind};
use crate::report::{Errors, Result, fail};
use crate::syntax::{MAX_NESTING, MAX_NODES, Node, Tree};

pub struct NodeParser<'a> {
    tree: &'a mut Tree,
    errors: &'a mut Errors,
    depth: usize,
    count: usize,
    /// A limit has been passed, and the rest of the tree is skipped.
    refused: bool,
}

impl<'a> NodeParser<'a> {
    pub fn new(tree: &'a mut Tree, errors: &'a mut Errors) -> Self {
        Self { tree, errors, depth: 0, count: 0, refused: false }
    }

    /// Gives the tree its settings and its root.
    pub fn body(mut self, braces: &Group) {
        let (before, nodes) = (self.errors.count(), self.list(braces, None));
        match self.one(nodes, braces.span()) {
            Some(root) if !self.refused => self.tree.root = root,
            None if self.errors.count() == before => {
                let name = &self.tree.name;
                self.errors.add(name.span(), format!("`{name}` needs at least one node"));
            }
            _ => {}
        }
    }

    /// A node and the separator after it. Always takes a token.
    fn item(&mut self, input: &mut Cursor, arm_of: Option<Kind>) -> Node {
        let (start, span) = (input.position, input.span());
        let parsed = match arm_of {
            Some(parent) => self.arm(input, parent),
            None => self.node(input),
        };
        let node = self.errors.note(parsed);
        if self.refused {
            input.take(input.rest().len());
        }
        let Some(node) = node else {
            if !self.refused {
                input.position = start;
            }
            return self.invalid(input, span, arm_of.is_some());
        };
        let braced = input.since(start).last().is_some_and(|last| is_group(last, Delimiter::Brace));
        if !input.eat_separator() && !braced && !input.is_done() {
            let keyword = node.kind().keyword();
            if matches!(input.rest()[0], TokenTree::Ident(_)) || input.at("#") {
                self.errors.add(input.last_span(), format!("expected `,` after this `{keyword}`"));
            } else {
                let message = format!(
                    "expected `,` after `{keyword}`; its Rust must all be in its parentheses"
                );
                self.errors.add(input.span(), message);
                skip_node(input, false);
            }
        }
        node
    }

    /// Skips a node that could not be parsed, but for its children, which may have mistakes too.
    fn invalid(&mut self, input: &mut Cursor, span: Span, is_arm: bool) -> Node {
        let start = input.position;
        skip_node(input, is_arm);
        let skipped = input.since(start);
        let end = skipped.iter().position(|token| is_group(token, Delimiter::Brace));
        let braces = end.and_then(|end| keyword::children_of(&skipped[..=end]));
        if is_arm {
            self.count_node(span);
        }
        self.depth += 1;
        let braces = braces.filter(|_| !is_arm);
        let children = braces.map(|braces| self.list(braces, None)).unwrap_or_default();
        self.depth -= 1;
        Node::invalid(span, children)
    }

    fn arm(&mut self, input: &mut Cursor, parent: Kind) -> Result<Node> {
        let attributes = Attributes::parse(input)?;
        let arm = pattern::arm(input, parent)?;
        let mut node = match input.group(Delimiter::Brace) {
            Some(braces) => self.block(&braces, "an arm", braces.span()),
            None => self.node(input)?,
        };
        attributes.add_to(&mut node);
        Ok(Node { arm: Some(arm), ..node })
    }

    fn node(&mut self, input: &mut Cursor) -> Result<Node> {
        let span = input.span();
        if self.depth >= MAX_NESTING {
            self.refuse(span, &format!("nodes may nest at most {MAX_NESTING} deep"));
        }
        self.count_node(span);
        if self.refused {
            return Ok(Node::invalid(span, Vec::new()));
        }
        self.depth += 1;
        let node = self.within_limits(input);
        self.depth -= 1;
        node
    }

    fn within_limits(&mut self, input: &mut Cursor) -> Result<Node> {
        let (mut node, braces) = head(input)?;
        node.children.iter().for_each(|child| self.count_node(child.span));
        let kind = node.kind();
        node.children.extend(self.children(kind, node.span, braces)?);
        if kind == Kind::If && input.eat_word("else") {
            node.children.push(match input.group(Delimiter::Brace) {
                Some(braces) => self.block(&braces, "`else`", braces.span()),
                None if input.at_word("if") => self.node(input)?,
                None => return fail(input.span(), "expected `{ … }` or `if` after `else`"),
            });
        }
        if kind == Kind::Try {
            let (keyword, span) = (node.read_outro_keyword(input)?, input.last_span());
            let Some(braces) = input.group(Delimiter::Brace) else {
                return fail(span, format!("expected `{{ … }}` after `{keyword}`"));
            };
            node.children.push(self.block(&braces, &format!("`{keyword}`"), span));
        }
        Ok(*node)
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
            Children::Optional | Children::One => vec![self.block(&braces, &name, span)],
            Children::Many => self.list(&braces, None),
            Children::Arms => self.list(&braces, Some(kind)),
        };
        if children.is_empty() && kind != Kind::Subtree {
            return Ok(vec![self.missing_child(&name, span)]);
        }
        Ok(children)
    }

    fn list(&mut self, braces: &Group, arms_of: Option<Kind>) -> Vec<Node> {
        let mut input = Cursor::inside(braces);
        let mut nodes = Vec::new();
        while !input.is_done() {
            match settings::upcoming(&input).filter(|_| arms_of.is_none()) {
                Some(name) => {
                    if self.depth > 0 {
                        let message = format!("move `{name}` up to the top of the tree's body");
                        self.errors.add(input.span(), message);
                    }
                    settings::parse(name, self.tree, &mut input, self.errors);
                }
                None => nodes.push(self.item(&mut input, arms_of)),
            }
        }
        nodes
    }

    /// Braces in a position for one child.
    fn block(&mut self, braces: &Group, owner: &str, span: Span) -> Node {
        let nodes = self.list(braces, None);
        self.one(nodes, braces.span_open()).unwrap_or_else(|| self.missing_child(owner, span))
    }

    fn missing_child(&mut self, owner: &str, span: Span) -> Node {
        let message =
            format!("{owner} needs at least one child; for a placeholder write `action(())`");
        self.errors.add(span, message);
        self.count_node(span);
        Node::invalid(span, Vec::new())
    }

    fn one(&mut self, mut nodes: Vec<Node>, span: Span) -> Option<Node> {
        if nodes.len() <= 1 {
            return nodes.pop();
        }
        self.count_node(span);
        Some(Node::sequence(nodes[0].span, nodes))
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

/// A node up to its braces. This is kept out of the recursion, which would run out of stack.
fn head(input: &mut Cursor) -> Result<(Box<Node>, Option<Group>)> {
    let attributes = Attributes::parse(input)?;
    let (start, span) = (input.position, input.span());
    let kind = keyword::parse(input)?;
    let mut arguments = Arguments::read(kind, span, input)?;
    let (typed, children) = (kind.parse(&mut arguments)?, Vec::from_iter(arguments.child));
    let source = match kind {
        // These keywords are followed by a space even before a parenthesis.
        Kind::Slot | Kind::Subtree => {
            format!("{} {}", kind.keyword(), one_line(input.since(start + 1)))
        }
        _ => one_line(input.since(start)),
    };
    let label = label(input)?;
    let braces = input.group(Delimiter::Brace);
    let names_it = matches!(input.rest(), [TokenTree::Ident(_), next, ..]
        if braces.is_none() && is_group(next, Delimiter::Brace));
    if names_it && matches!(kind.children(), Children::One | Children::Many) {
        let message = format!("a label is a string: `{source} \"{}\" {{ … }}`", input.rest()[0]);
        return fail(input.span(), message);
    }
    let mut node = Box::new(Node { source, label, ..Node::new(typed, span, children) });
    attributes.add_to(&mut node);
    Ok((node, braces))
}

pub fn label(input: &mut Cursor) -> Result<Option<LitStr>> {
    // As rustc does before a macro sees a file.
    let with_plain_line_ends = |label: LitStr| match label.token().to_string() {
        text if text.starts_with('r') && text.contains('\r') => {
            LitStr::new(&label.value().replace("\r\n", "\n"), label.span())
        }
        _ => label,
    };
    let span = input.span();
    match input.rest().first() {
        Some(token)
            if matches!(token, TokenTree::Literal(_)) || is_group(token, Delimiter::None) =>
        {
            match cursor::parse::<LitStr>(input.take(1), span) {
                Ok(label) if label.suffix().is_empty() => Ok(Some(with_plain_line_ends(label))),
                _ => fail(span, "a label is a string: `sequence \"hunt\" { … }`"),
            }
        }
        _ => Ok(None),
    }
}

/// Recovers from an error: moves past a separator, or past braces that nothing continues.
fn skip_node(input: &mut Cursor, mut before_arrow: bool) {
    let mut after_type_name = false;
    while !input.is_done() && !input.eat_separator() {
        before_arrow &= !input.at("=>");
        if input.group(Delimiter::Brace).is_some() {
            let continues =
                ["else", "in", "on_halt", "on_end"].iter().any(|word| input.at_word(word))
                    || input.at("=")
                    || input.at(".");
            if !before_arrow && !continues {
                input.eat_separator();
                return;
            }
        } else {
            let len = if after_type_name && input.at("<") { angles_len(input.rest()) } else { 1 };
            after_type_name = match input.take(len) {
                [TokenTree::Ident(name)] => name.to_string().starts_with(char::is_uppercase),
                taken => is_punct(&taken[0], ':'),
            };
        }
    }
}
