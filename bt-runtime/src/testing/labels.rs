use std::collections::BTreeMap;
use std::format;
use std::string::String;
use std::vec::Vec;

use super::all_nodes;
use crate::{Node, TreeInfo};

/// A tree's nodes by label, through subtrees.
pub(super) struct Labels(BTreeMap<&'static str, Vec<Node>>);

impl Labels {
    pub fn of(tree: &'static TreeInfo) -> Self {
        let mut labels = BTreeMap::<_, Vec<_>>::new();
        for node in all_nodes(tree) {
            if let Some(label) = node.label() {
                labels.entry(label).or_default().push(node);
            }
        }
        Self(labels)
    }

    /// The nodes that the path names, or why there are none.
    pub fn find(&self, path: &[&str]) -> Result<Vec<Node>, String> {
        if let Some(unknown) = path.iter().find(|label| !self.0.contains_key(**label)) {
            let known: Vec<_> = self.0.keys().collect();
            return Err(format!("no node is labelled {unknown:?}; the labels are {known:?}"));
        }
        let (last, outer) = path.split_last().ok_or("a path needs at least one label")?;
        let nodes: Vec<_> =
            self.0[*last].iter().copied().filter(|node| is_inside(*node, outer)).collect();
        if nodes.is_empty() {
            return Err(format!("no node has the path {path:?}; labels go outermost first"));
        }
        Ok(nodes)
    }
}

fn is_inside(node: Node, outer: &[&str]) -> bool {
    let mut ancestors = node.ancestry().skip(1);
    outer.iter().rev().all(|label| ancestors.any(|ancestor| ancestor.label() == Some(label)))
}
