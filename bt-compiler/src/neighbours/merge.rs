//! Copies small subtrees into their callers, so that their nodes join the caller's region and resuming
//! one takes a single jump. The tables still describe the trees as they are written.
//!
//! The copy is compiled among the caller's names, so only a subtree whose code means the same there is
//! merged. Its nodes get ids from [`FIRST_MERGED`] on.

use std::collections::BTreeSet;

use quote::ToTokens;

use super::Graph;
use crate::code::{Names, one_line};
use crate::lower::FUNCTION_WEIGHT;
use crate::nodes::{Call, Plan};
use crate::parse::scope_of;
use crate::syntax::{FIRST_MERGED, MAX_NESTING, MAX_NODES, Node, NodeId, Reference, Tree};

/// Of one subtree, with its own subtrees.
const MAX_MERGED_NODES: usize = FUNCTION_WEIGHT;
/// An invocation copies at most so many nodes for each that is written in it.
const COPIES_PER_NODE: usize = 2;

/// For each tree, the tree with its subtrees merged, if any are.
pub fn merged(trees: &mut [Tree], graph: &Graph) -> Vec<Option<Tree>> {
    let names = |(index, tree): (usize, &mut Tree)| {
        (graph.is_called(index) && is_plain(tree)).then(|| Names::read_by(&tree.rust()))
    };
    let plain: Vec<_> = trees.iter_mut().enumerate().map(names).collect();
    let locals = trees.iter().map(local_names).collect();
    let merger = Merger { trees, graph, plain, locals };
    let mut budget = COPIES_PER_NODE * trees.iter().map(node_count).sum::<usize>();
    (0..trees.len()).map(|host| merger.merge_into(host, &mut budget)).collect()
}

fn node_count(tree: &Tree) -> usize {
    tree.root.end().into()
}

/// A save names each node by its own tree, and an error is stored where its own tree says.
fn can_host(tree: &Tree) -> bool {
    !tree.broken
        && tree.doubts.is_empty()
        && tree.save.is_none()
        && tree.error.is_none()
        && tree.generics.params.is_empty()
}

/// Whether it has nothing but nodes and references, and no node that reads its own table.
fn is_plain(tree: &Tree) -> bool {
    node_count(tree) <= MAX_MERGED_NODES
        && tree.generics.params.is_empty()
        && tree.doubts.is_empty()
        && tree.values.is_empty()
        && tree.blackboard.is_none()
        && tree.error.is_none()
        && !tree.has_own_readings()
        && tree.names_for_now.is_empty()
        && tree.root.walk().all(|node| node.slot().is_none() && node.on_conflict().is_none())
}

/// The names that a tree binds anywhere, and those that would mean something else in a copy.
fn local_names(tree: &Tree) -> BTreeSet<String> {
    let stored = tree.root.walk().flat_map(|it| it.arm_bindings().iter().chain(it.binding()));
    let bound = stored.chain(&tree.values).map(|it| &it.name);
    let names = bound.chain(tree.references.iter().map(|it| &it.name)).chain(&tree.names_for_now);
    let implicit = ["Self", "static"].into_iter().chain(tree.blackboard.as_ref().map(|_| "bb"));
    names.map(ToString::to_string).chain(implicit.map(str::to_owned)).collect()
}

/// Its derives and lint levels.
fn attributes(tree: &Tree) -> Vec<String> {
    let attributes = tree.attributes.iter().filter(|it| !it.path().is_ident("doc"));
    attributes.map(|it| it.to_token_stream().to_string()).collect()
}

fn is_same(a: &Reference, b: &Reference) -> bool {
    let ty = |it: &Reference| one_line(&Vec::from_iter(it.ty.to_token_stream()));
    a.name == b.name && scope_of(a.name.span()) == scope_of(b.name.span()) && ty(a) == ty(b)
}

struct Merger<'a> {
    trees: &'a [Tree],
    graph: &'a Graph,
    /// For each tree that is called and [`is_plain`], the names that its code reads.
    plain: Vec<Option<Names>>,
    locals: Vec<BTreeSet<String>>,
}

impl Merger<'_> {
    fn merge_into(&self, host: usize, budget: &mut usize) -> Option<Tree> {
        let tree = &self.trees[host];
        let callee = |node: &Node| self.graph.callee(node.call()?);
        let has_candidate = tree.root.walk().filter_map(callee).any(|it| self.plain[it].is_some());
        // A tree that its own callers can merge whole needs no copies of its own.
        let is_guest =
            || self.plain[host].is_some() && self.copy(&mut vec![host], &mut 0).is_some();
        if !can_host(tree) || !has_candidate || is_guest() {
            return None;
        }
        let (mut merged, mut next_id) = (tree.clone(), FIRST_MERGED);
        let room = MAX_NODES.saturating_sub(node_count(tree));
        let mut pending = vec![(&mut merged.root, 1)];
        while let Some((node, depth)) = pending.pop() {
            // In a slot's body the references go by other names, and under `all` or `any` nothing
            // is left running.
            let has_room_beneath = depth + MAX_MERGED_NODES < MAX_NESTING;
            if !matches!(node.plan(), Plan::Call | Plan::Items) && has_room_beneath {
                pending.extend(node.children.iter_mut().rev().map(|child| (child, depth + 1)));
                continue;
            }
            let mut count = 0;
            let Some(mut root) = self.copy_for(node, &mut vec![host], &mut count) else { continue };
            if count <= (*budget).min(room - usize::from(next_id - FIRST_MERGED)) {
                *budget -= count;
                next_id = root.number(next_id, node.id);
                node.merge(root);
            }
        }
        (next_id != FIRST_MERGED).then_some(merged)
    }

    /// The root of the tree that a node calls, if it can be merged into each of `callers`.
    fn copy_for(&self, node: &Node, callers: &mut Vec<usize>, count: &mut usize) -> Option<Node> {
        let call = node.call().filter(|_| node.children.is_empty())?;
        let callee = self.graph.callee(call)?;
        if !self.lends_by_name(call, callee) || !callers.iter().all(|&it| self.suits(callee, it)) {
            return None;
        }
        callers.push(callee);
        let root = self.copy(callers, count);
        callers.pop();
        root
    }

    /// The root of the last of `path`, with all its subtrees merged. `count` has the nodes copied so
    /// far, in the order in which the runtime numbers them: a tree's own, and then each subtree's.
    fn copy(&self, path: &mut Vec<usize>, count: &mut usize) -> Option<Node> {
        let (tree, first) = (&self.trees[*path.last()?], *count as NodeId);
        *count += node_count(tree);
        let mut root = (*count <= MAX_MERGED_NODES).then(|| tree.root.clone())?;
        let mut pending = vec![&mut root];
        while let Some(node) = pending.pop() {
            (node.offset_in_call, node.restart) = (Some(first + node.id), None);
            if node.call().is_some() {
                let callee = self.copy_for(node, path, count)?;
                node.merge(callee);
            } else {
                pending.extend(node.children.iter_mut().rev());
            }
        }
        Some(root)
    }

    fn lends_by_name(&self, call: &Call, callee: usize) -> bool {
        let wanted = self.trees[callee].references.iter().map(|it| Some(it.name.clone()));
        call.values.is_empty()
            && call.path.segments[0].arguments.is_none()
            && call.lent.iter().map(|it| it.as_name()).eq(wanted)
    }

    fn suits(&self, callee: usize, caller: usize) -> bool {
        let Some(names) = &self.plain[callee] else { return false };
        let (locals, callee, caller) =
            (&self.locals[caller], &self.trees[callee], &self.trees[caller]);
        let (theirs, ours) = (&callee.references, &caller.references);
        let is_parameter = |name: &String| theirs.iter().any(|it| it.name == name);
        let lends_alike = |node: &Node| {
            let count = node.unnamed_references();
            let names = |all: &[Reference]| {
                Vec::from_iter(all.iter().take(count).map(|it| it.name.clone()))
            };
            names(theirs) == names(ours)
        };
        theirs.iter().all(|it| ours.iter().any(|own| is_same(own, it)))
            && callee.root.walk().all(lends_alike)
            && locals.iter().all(|name| is_parameter(name) || !names.may_read(name))
            && (callee.clock.is_none() || caller.clock.is_some())
            && (callee.random.is_none() || caller.random.is_some())
            && (callee.is_const || !caller.is_const)
            && attributes(callee) == attributes(caller)
    }
}
