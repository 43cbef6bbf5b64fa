//! What the trees of one invocation can know of each other without waiting for rustc.

use std::collections::BTreeMap;

use crate::nodes::{Call, Kind, Typed};
use crate::syntax::Tree;

/// Marks each call of a tree that surely has no `try`, in itself or its subtrees. The code that would
/// wait for its outros compiles to nothing in any case, but need not be written at all.
pub fn rule_out_outros(trees: &mut [Tree]) {
    // Another tree of the same name may stand in for one that has a `cfg`.
    let is_certain = |tree: &Tree| {
        !tree.broken
            && !tree
                .attributes
                .iter()
                .any(|it| it.path().is_ident("cfg") || it.path().is_ident("cfg_attr"))
    };
    let certain = trees.iter().enumerate().filter(|(_, tree)| is_certain(tree));
    let indices: BTreeMap<_, _> =
        certain.map(|(index, tree)| (tree.name.to_string(), index)).collect();
    let callee = |call: &Call| indices.get(&call.bare_name()?).copied();

    let (mut callers, mut suspects) = (vec![Vec::new(); trees.len()], Vec::new());
    for (index, tree) in trees.iter().enumerate() {
        for node in tree.root.walk() {
            match node.call().map(callee) {
                Some(Some(callee)) => callers[callee].push(index),
                Some(None) => suspects.push(index),
                None => suspects.extend((node.kind() == Kind::Try).then_some(index)),
            }
        }
    }
    let mut may_have_try = vec![false; trees.len()];
    while let Some(index) = suspects.pop() {
        may_have_try[index] = true;
        suspects.append(&mut callers[index]);
    }

    let mut pending: Vec<_> = trees.iter_mut().map(|tree| &mut tree.root).collect();
    while let Some(node) = pending.pop() {
        if let Typed::Subtree(call) = &mut node.typed {
            call.may_have_try = callee(call).is_none_or(|callee| may_have_try[callee]);
        }
        pending.extend(&mut node.children);
    }
}
