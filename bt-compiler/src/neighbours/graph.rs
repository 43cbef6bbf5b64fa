//! Which trees of an invocation call which. A tree is named by its index.

use std::collections::BTreeMap;

use crate::nodes::Call;
use crate::syntax::{MAX_TREES, Node, Tree};

pub struct Graph {
    indices: BTreeMap<String, usize>,
    /// For each tree, what each of its calls names. `None` is a tree that only rustc can find.
    callees: Vec<Vec<Option<usize>>>,
    /// For each tree, the owner of each call of it.
    callers: Vec<Vec<usize>>,
}

impl Graph {
    pub fn of(trees: &[Tree]) -> Self {
        // Another tree of the same name may stand in for one that has a `cfg`.
        let is_certain = |tree: &Tree| {
            let mut paths = tree.attributes.iter().map(syn::Attribute::path);
            !tree.broken && !paths.any(|it| it.is_ident("cfg") || it.is_ident("cfg_attr"))
        };
        let certain = trees.iter().enumerate().filter(|(_, tree)| is_certain(tree));
        let indices = certain.map(|(index, tree)| (tree.name.to_string(), index)).collect();
        let mut graph =
            Self { indices, callees: Vec::new(), callers: vec![Vec::new(); trees.len()] };
        for (index, tree) in trees.iter().enumerate() {
            let calls = tree.root.walk().filter_map(Node::call);
            let callees: Vec<_> = calls.map(|call| graph.callee(call)).collect();
            callees.iter().flatten().for_each(|&callee| graph.callers[callee].push(index));
            graph.callees.push(callees);
        }
        graph
    }

    pub fn callee(&self, call: &Call) -> Option<usize> {
        self.indices.get(&call.bare_name()?).copied()
    }

    pub fn is_called(&self, tree: usize) -> bool {
        !self.callers[tree].is_empty()
    }

    /// Given which trees have something themselves, says which may have it in a subtree too.
    pub fn through_subtrees(&self, has: impl Iterator<Item = bool>) -> Vec<bool> {
        let may_have = |&(tree, has): &(usize, bool)| has || self.callees[tree].contains(&None);
        let mut pending: Vec<_> = has.enumerate().filter(may_have).map(|it| it.0).collect();
        let mut found = vec![false; self.callees.len()];
        while let Some(tree) = pending.pop() {
            if !std::mem::replace(&mut found[tree], true) {
                pending.extend(&self.callers[tree]);
            }
        }
        found
    }

    /// A tree that reaches more than [`MAX_TREES`] others.
    pub fn too_far_reaching(&self) -> Option<usize> {
        let count = self.callees.len();
        let mut tops = (0..count).filter(|&it| count > MAX_TREES && !self.is_called(it));
        tops.find(|&top| {
            let (mut seen, mut pending, mut reached) = (vec![false; count], vec![top], 0);
            while let Some(tree) = pending.pop() {
                for &callee in self.callees[tree].iter().flatten() {
                    if !std::mem::replace(&mut seen[callee], true) {
                        pending.push(callee);
                        reached += 1;
                    }
                }
            }
            reached > MAX_TREES
        })
    }
}
