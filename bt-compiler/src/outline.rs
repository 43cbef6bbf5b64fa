//! Finds the trees in Rust source text, for programs that show them without building.

use proc_macro2::{Group, Span};
use quote::quote;

use crate::find::{self, Found, Mistake};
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

/// The blocks in the text of a file, in order.
///
/// # Errors
///
/// If the text does not divide into Rust's tokens.
pub fn blocks(text: &str) -> Result<Vec<Block>, Mistake> {
    let parse = |found: Found| {
        let mut block = Block::parse(&found.group, found.scope);
        if found.is_template {
            block.mistakes.clear();
            block.trees.retain(|tree| tree.root.is_some());
        }
        block
    };
    Ok(find::blocks(text)?.into_iter().map(parse).collect())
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
            range: if error.span().source_text().is_some() { error.span() } else { group.span() }
                .byte_range(),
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
