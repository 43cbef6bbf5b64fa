//! Finds the trees in Rust source text, for programs that show or check them without building.

mod outros;
mod summary;
mod warnings;

use proc_macro2::{Group, Ident, Span};
use quote::quote;

use crate::facts::Analysis;
use crate::find::{self, Found, Mistake};
use crate::report::Errors;
pub use crate::suspicion::Suspicion;
pub use crate::syntax::Node;
use crate::{check, lower, parse, syntax};
pub use summary::{Abilities, Summary};
pub use warnings::{Warning, warnings};

/// One `behavior_tree!`.
pub struct Block {
    /// The names of the inline modules and functions around it, outermost first.
    pub scope: Vec<String>,
    /// The byte at which its bracket opens.
    pub offset: usize,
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
    /// `None` if the parser could not read all of it.
    pub root: Option<Node>,
    /// It has some form of `pub`.
    pub is_public: bool,
    /// Its `subtree` nodes, in order, as far as they could be read.
    pub calls: Vec<Call>,
    /// What the macro finds in it after parsing.
    pub mistakes: Vec<Mistake>,
    /// `None` if it has any mistake.
    pub summary: Option<Summary>,
}

/// A `subtree` node.
pub struct Call {
    /// Its [`Node::id`].
    pub node: usize,
    /// The span of the word `subtree`.
    pub keyword: Span,
    /// The segments of its path, without generic arguments. A leading `::` gives an empty one.
    pub path: Vec<String>,
    /// The span of the last segment.
    pub name: Span,
    /// How many references it lends.
    pub lent: usize,
    /// The value parameters that it names.
    pub values: Vec<Ident>,
    /// The slots that it fills.
    pub slots: Vec<Ident>,
    /// Each value that a body receives, after the name of its slot.
    pub received: Vec<(Ident, Ident)>,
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
            block.trees.iter_mut().for_each(|tree| tree.mistakes.clear());
        }
        block
    };
    let found = find::blocks(text);
    match endless_comment(text) {
        Some(mistake) if found.as_ref().map_or(true, Vec::is_empty) => Err(mistake),
        _ => Ok(found?.into_iter().map(parse).collect()),
    }
}

/// Rust ends a line only at LF, so in a file without one a comment hides the trees after it.
fn endless_comment(text: &str) -> Option<Mistake> {
    let start = text.find("//").filter(|_| text.contains('\r') && !text.contains('\n'))?;
    let message =
        "this comment never ends, since lines end in CR alone; save the file with LF or CRLF";
    Some(Mistake { range: start..start + 2, message: message.to_owned() })
}

impl Block {
    fn parse(group: &Group, scope: Vec<String>) -> Self {
        let (mut errors, input) = (Errors::default(), group.stream());
        let trees = parse::invocation(quote!([bt_runtime] #input), &mut errors).trees;
        Self {
            scope,
            offset: group.span().byte_range().start,
            trees: trees.into_iter().map(Tree::of).collect(),
            mistakes: mistakes(errors, group.span()),
        }
    }
}

impl Tree {
    fn of(tree: syntax::Tree) -> Self {
        let (mut errors, analysis) = (Errors::default(), Analysis::of(&tree));
        check::tree(&tree, &analysis, &mut errors);
        if !tree.broken && errors.count() == 0 {
            lower::tree(&tree, &analysis, &mut errors);
        }
        let is_sound = !tree.broken && errors.count() == 0;
        Self {
            name: tree.name.to_string(),
            span: tree.name.span(),
            is_public: !matches!(tree.visibility, syn::Visibility::Inherited),
            calls: tree.root.walk().filter_map(Call::of).collect(),
            mistakes: mistakes(errors, tree.name.span()),
            summary: is_sound.then(|| Summary::of(&tree, analysis)),
            root: (!tree.broken).then_some(tree.root),
        }
    }

    /// The index in `calls` of a `subtree` node.
    pub fn call_at(&self, node: usize) -> Option<usize> {
        self.calls.binary_search_by_key(&node, |call| call.node).ok()
    }
}

fn mistakes(errors: Errors, whole: Span) -> Vec<Mistake> {
    let mistakes = errors.into_reported().flatten().map(|error| Mistake {
        // An error at `Span::call_site()` has no place in the file, so it is put on `whole`.
        range: if error.span().source_text().is_some() { error.span() } else { whole }.byte_range(),
        message: error.to_string(),
    });
    mistakes.collect()
}

impl Call {
    fn of(node: &Node) -> Option<Self> {
        let call = node.call()?;
        let segments = call.path.segments.iter().map(|segment| segment.ident.to_string());
        Some(Self {
            node: node.id.into(),
            keyword: node.span,
            path: call.path.leading_colon.iter().map(|_| String::new()).chain(segments).collect(),
            name: call.path.segments.last()?.ident.span(),
            lent: call.lent.len(),
            values: call.values.iter().map(|(name, _)| name.clone()).collect(),
            slots: node.children.iter().filter_map(Node::fills).cloned().collect(),
            received: node
                .received_by_bodies()
                .map(|(slot, it)| (slot.clone(), it.clone()))
                .collect(),
        })
    }
}

impl Node {
    /// The value of its label.
    pub fn label_text(&self) -> Option<String> {
        self.label.as_ref().map(syn::LitStr::value)
    }

    /// What stands before its `=>`. For the body of a slot, that is the slot's name.
    pub fn arm_text(&self) -> Option<&str> {
        self.arm.as_ref().map(|arm| arm.text.as_str()).filter(|text| !text.is_empty())
    }
}
