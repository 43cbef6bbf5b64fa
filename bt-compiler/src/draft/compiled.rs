//! Which of the macro's nodes each node of a draft becomes.
//!
//! The two differ: the macro wraps several children in a `sequence` where it needs one node, and
//! has no node for a clause, such as `else`, or for the bare braces around a single node.

use std::iter::Peekable;
use std::ops::Range;

use quote::quote;
use serde::Serialize;

use super::Written;
use crate::report::Errors;
use crate::{find, parse, syntax};

/// A node, with the texts that a running program reports for it.
#[derive(Serialize)]
pub struct Compiled {
    source: String,
    label: String,
    arm: String,
    /// The depth-first indices of the draft's nodes that become this one.
    written: Vec<usize>,
    children: Vec<Compiled>,
}

impl Written {
    /// The root as the macro parses it. `text` is that of the whole file.
    pub fn compiled(&self, text: &str) -> Option<Compiled> {
        let tokens = find::tokens(&text[self.range.clone()]).ok()?;
        let trees = parse::invocation(quote!([bt_runtime] #tokens), &mut Errors::default()).trees;
        let mut unmatched = self.nodes.iter().enumerate().peekable();
        Some(Compiled::of(&trees.first()?.root, self.range.start, &mut unmatched))
    }
}

impl Compiled {
    /// Both trees are walked depth first. A draft node becomes the first node that lies within it.
    fn of<'a>(
        node: &syntax::Node,
        tree_start: usize,
        unmatched: &mut Peekable<impl Iterator<Item = (usize, &'a Range<usize>)>>,
    ) -> Self {
        // An implicit sequence starts where its first child does, so the last child is tested too.
        let ends = [node, node.children.last().unwrap_or(node)];
        let ends = ends.map(|it| tree_start + it.span.byte_range().start);
        let holds_node = |bytes: &Range<usize>| ends.iter().all(|end| bytes.contains(end));
        let written = std::iter::from_fn(|| unmatched.next_if(|(_, bytes)| holds_node(bytes)));
        Self {
            source: node.source.clone(),
            label: node.label_text().unwrap_or_default(),
            arm: node.arm_text().unwrap_or_default().to_owned(),
            written: written.map(|(index, _)| index).collect(),
            children: node.children.iter().map(|it| Self::of(it, tree_start, unmatched)).collect(),
        }
    }
}
