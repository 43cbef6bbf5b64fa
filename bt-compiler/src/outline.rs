//! Finds the trees in Rust source text, for programs that show them without building.

use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};
use quote::quote;

use crate::code::scan::{is_punct, is_word};
use crate::report::Errors;
use crate::{parse, syntax};

/// One `behavior_tree!`.
pub struct Block {
    /// The names of the inline modules and functions around it, outermost first.
    pub scope: Vec<String>,
    /// Its trees, in the order in which they are written.
    pub trees: Vec<Tree>,
    /// What the parser could not read.
    pub mistakes: Vec<Mistake>,
}

/// A tree as it is written.
pub struct Tree {
    /// The name of its struct.
    pub name: String,
    /// The span of that name.
    pub span: Span,
    /// `None` if one of its block's mistakes is in it.
    pub root: Option<Node>,
}

/// A node, with the same texts as in the table that the macro generates.
pub struct Node {
    /// The keyword of its kind.
    pub keyword: &'static str,
    /// Its text without label or children.
    pub source: String,
    /// The value of its label.
    pub label: Option<String>,
    /// What stands before its `=>`. For the body of a slot, that is the slot's name.
    pub arm: Option<String>,
    /// The resources in its `#[claims]`.
    pub claims: Vec<String>,
    /// For a `subtree`, the segments of its path, without generic arguments.
    pub callee: Option<Vec<String>>,
    /// For a `slot`, its name.
    pub slot: Option<String>,
    /// For a `subtree`, these are the bodies of its slots.
    pub children: Vec<Node>,
}

/// A syntax error.
pub struct Mistake {
    /// Where it is.
    pub span: Span,
    /// What is wrong, as the macro would say it.
    pub message: String,
}

/// The blocks in the text of a file, in order.
///
/// # Errors
///
/// If the text does not divide into Rust's tokens.
pub fn blocks(source: &str) -> Result<Vec<Block>, Mistake> {
    // As rustc does, before it reads any token.
    let source = source.strip_prefix('\u{feff}').unwrap_or(source).replace("\r\n", "\n");
    let tokens = source.parse::<TokenStream>().map_err(|error| Mistake {
        span: error.span(),
        message: "unbalanced bracket, unclosed quote or comment, or stray character".to_owned(),
    })?;
    let mut blocks = Vec::new();
    // A list and not recursion, since nothing bounds the nesting of a file.
    let mut open = vec![Level::new(tokens, None, false)];
    while let Some(level) = open.last_mut() {
        let Some(token) = level.tokens.get(level.next).cloned() else {
            open.pop();
            continue;
        };
        let before = &level.tokens[..level.next];
        level.next += 1;
        match (before, &token) {
            ([.., name, bang], TokenTree::Group(group))
                if is_word(name, "behavior_tree") && is_punct(bang, '!') =>
            {
                let is_template = level.in_macro_rules;
                let scope = open.iter().filter_map(|level| level.name.clone()).collect();
                let mut block = Block::parse(group, scope);
                if is_template {
                    // What has `$name` in it is not a tree until that macro is used.
                    block.mistakes.clear();
                    block.trees.retain(|tree| tree.root.is_some());
                }
                blocks.push(block);
            }
            (_, TokenTree::Group(group)) => {
                let defines_macro =
                    matches!(before, [.., word, _, _] if is_word(word, "macro_rules"));
                let name = level.item.take_if(|_| group.delimiter() == Delimiter::Brace);
                let inner = Level::new(group.stream(), name, level.in_macro_rules || defines_macro);
                open.push(inner);
            }
            ([.., word], TokenTree::Ident(name)) if is_word(word, "mod") || is_word(word, "fn") => {
                level.item = Some(name.to_string());
            }
            _ if is_punct(&token, ';') => level.item = None,
            _ => {}
        }
    }
    Ok(blocks)
}

/// The inside of a pair of brackets that is being searched.
struct Level {
    tokens: Vec<TokenTree>,
    next: usize,
    /// Of the module or function whose body this is.
    name: Option<String>,
    /// The module or function whose body is yet to come.
    item: Option<String>,
    in_macro_rules: bool,
}

impl Level {
    fn new(tokens: TokenStream, name: Option<String>, in_macro_rules: bool) -> Self {
        Self { tokens: tokens.into_iter().collect(), next: 0, name, item: None, in_macro_rules }
    }
}

impl Block {
    fn parse(group: &Group, scope: Vec<String>) -> Self {
        let (mut errors, input) = (Errors::default(), group.stream());
        let trees = parse::invocation(quote!([bt_runtime] #input), &mut errors).trees;
        let trees = trees.iter().map(|tree| Tree {
            name: tree.name.to_string(),
            span: tree.name.span(),
            root: (!tree.broken).then(|| Node::of(&tree.root)),
        });
        let mistakes = errors.into_reported().map(|error| Mistake {
            // The call site has no text, and no place in the file.
            span: if error.span().source_text().is_some() { error.span() } else { group.span() },
            message: error.to_string(),
        });
        Self { scope, trees: trees.collect(), mistakes: mistakes.collect() }
    }
}

impl Node {
    fn of(node: &syntax::Node) -> Self {
        let segments = |call: &syntax::Call| {
            call.path.segments.iter().map(|segment| segment.ident.to_string()).collect()
        };
        Self {
            keyword: node.kind.keyword(),
            source: node.source.clone(),
            label: node.label.as_ref().map(syn::LitStr::value),
            arm: node.arm.as_ref().map(|arm| arm.text.clone()).filter(|text| !text.is_empty()),
            claims: node.claims.iter().map(ToString::to_string).collect(),
            callee: node.call().map(segments),
            slot: match &node.args {
                syntax::Args::Slot(name) => Some(name.to_string()),
                _ => None,
            },
            children: node.children.iter().map(Self::of).collect(),
        }
    }
}
