//! What is to be drawn: the chosen trees, with their subtrees in place if that was asked for.

use anyhow::{Result, ensure};
use bt_compiler::outline::Node;

use super::catalog::Catalog;
use crate::project::Entry;

/// Subtrees multiply: thirty short trees can expand to a billion nodes.
const MAX_EXPANDED_NODES: usize = 100_000;
const MAX_DEPTH: usize = 1_000;

pub struct Figure<'a> {
    pub title: String,
    pub root: Branch<'a>,
}

pub struct Branch<'a> {
    pub node: &'a Node,
    /// Why this `subtree` or `slot` could not be expanded.
    pub remark: Option<&'static str>,
    pub children: Vec<Branch<'a>>,
}

/// One use of a tree.
struct Frame<'a, 'outer> {
    entry: &'a Entry,
    /// The `subtree` node that uses it, and the frame of that node.
    call: Option<(&'a Node, &'outer Frame<'a, 'outer>)>,
}

impl Frame<'_, '_> {
    fn is_inside(&self, entry: &Entry) -> bool {
        let mut frames = std::iter::successors(Some(self), |frame| Some(frame.call?.1));
        frames.any(|frame| std::ptr::eq(frame.entry, entry))
    }
}

struct Builder<'a> {
    catalog: &'a Catalog,
    expand: bool,
    nodes: usize,
}

pub fn of_trees<'a>(
    catalog: &'a Catalog,
    chosen: &[&'a Entry],
    expand: bool,
) -> Result<Vec<Figure<'a>>> {
    let mut builder = Builder { catalog, expand, nodes: 0 };
    let figures = chosen.iter().map(|&entry| {
        let root = builder.tree(&Frame { entry, call: None }, 1)?;
        Ok(Figure { title: catalog.title(entry), root })
    });
    figures.collect()
}

impl<'a> Builder<'a> {
    fn tree(&mut self, frame: &Frame<'a, '_>, depth: usize) -> Result<Branch<'a>> {
        let root = self.catalog.root(frame.entry)?;
        self.branch(root, frame, depth)
    }

    fn branch(
        &mut self,
        node: &'a Node,
        frame: &Frame<'a, '_>,
        depth: usize,
    ) -> Result<Branch<'a>> {
        self.nodes += 1;
        ensure!(
            !self.expand || (self.nodes <= MAX_EXPANDED_NODES && depth <= MAX_DEPTH),
            "the expanded picture would have over {MAX_EXPANDED_NODES} nodes or {MAX_DEPTH} levels; \
             leave out --expand, or choose a smaller tree with --tree"
        );
        let mut branch = Branch { node, remark: None, children: Vec::new() };
        if let Some(call) = frame.entry.tree.call_at(node.id.into()).filter(|_| self.expand) {
            branch.remark = Some(match self.catalog.index.candidates(frame.entry, call)[..] {
                [] => "not found",
                [entry] if frame.is_inside(entry) => "cycle",
                [entry] => {
                    let callee = Frame { entry, call: Some((node, frame)) };
                    branch.children.push(self.tree(&callee, depth + 1)?);
                    return Ok(branch);
                }
                _ => "ambiguous",
            });
        }
        if let (Some(slot), Some((call, caller))) = (node.slot(), frame.call) {
            // A body is part of the caller, so it may use this subtree again without a cycle.
            match call.children.iter().find(|body| body.fills() == Some(slot)) {
                Some(body) => {
                    branch.children.push(self.branch(body, caller, depth + 1)?);
                    return Ok(branch);
                }
                None if node.children.is_empty() => branch.remark = Some("not filled"),
                None => {}
            }
        }
        for child in &node.children {
            branch.children.push(self.branch(child, frame, depth + 1)?);
        }
        Ok(branch)
    }
}
