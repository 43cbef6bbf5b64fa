//! Gathers resource claims through subtrees and slots, and finds those that conflict.

use super::{Message, position};
use crate::{Kind, NodeInfo, TreeInfo};

/// The `subtree` node that fills the slots of the tree being looked at.
pub struct Caller<'a> {
    pub tree: &'a TreeInfo,
    pub node: usize,
    pub caller: Option<&'a Caller<'a>>,
}

/// A set of resources, small enough for one bit each in a `u64`.
pub struct Claims {
    names: [&'static str; u64::BITS as usize],
    pub count: usize,
}

impl Claims {
    const NONE: Self = Self { names: [""; u64::BITS as usize], count: 0 };

    pub const fn of_table(nodes: &[NodeInfo]) -> Self {
        let mut claims = Self::NONE;
        claims.gather(nodes, 0, None);
        claims
    }

    pub(crate) const fn of_branch(
        tree: &TreeInfo,
        node: usize,
        caller: Option<&Caller<'_>>,
    ) -> Self {
        let mut claims = Self::NONE;
        claims.gather(tree.nodes(), node, caller);
        claims
    }

    pub const fn to_array<const N: usize>(&self) -> [&'static str; N] {
        *self.names.first_chunk().expect("the length is the count")
    }

    const fn gather(&mut self, nodes: &[NodeInfo], top: usize, caller: Option<&Caller<'_>>) {
        let mut index = top;
        while index < nodes[top].end as usize {
            let node = &nodes[index];
            self.add(node.claims());
            if let Some(subtree) = node.subtree() {
                self.add(subtree.claims());
            }
            if let (Kind::Slot, Some(call)) = (node.kind(), caller) {
                if let Some(body) = call.tree.body_for(call.node, node) {
                    self.gather(call.tree.nodes(), body, call.caller);
                }
            }
            index += 1;
        }
    }

    const fn add(&mut self, mut names: &[&'static str]) {
        while let [name, rest @ ..] = names {
            if position(self.names(), name).is_none() {
                assert!(self.count < self.names.len(), "a tree may claim at most 64 resources");
                self.names[self.count] = name;
                self.count += 1;
            }
            names = rest;
        }
    }

    const fn names(&self) -> &[&'static str] {
        self.names.split_at(self.count).0
    }

    /// A bit for each of `all` that is in this set.
    pub(crate) const fn bits_in(&self, all: &Self) -> u64 {
        let (mut bits, mut names) = (0, self.names());
        while let [name, rest @ ..] = names {
            if let Some(bit) = position(all.names(), name) {
                bits |= 1 << bit;
            }
            names = rest;
        }
        bits
    }

    pub(crate) const fn first_shared(&self, other: &Self) -> Option<&'static str> {
        match other.bits_in(self) {
            0 => None,
            bits => Some(self.names[bits.trailing_zeros() as usize]),
        }
    }
}

/// A conflict between two branches of this `parallel` or `race`.
pub const fn conflict(tree: &TreeInfo, fork: usize) -> Option<Message> {
    if tree.claims().is_empty() { None } else { conflict_at(tree, fork, None) }
}

/// A conflict inside a subtree, that the slot bodies given by this `subtree` node bring about.
pub const fn conflict_of_bodies(tree: &TreeInfo, call: usize) -> Option<Message> {
    if tree.claims().is_empty() {
        return None;
    }
    conflict_in_call(&Caller { tree, node: call, caller: None }, None)
}

/// `unfilled` is the same chain of calls without the outermost: what conflicts even then has been
/// reported where it is written.
const fn conflict_in_call(call: &Caller<'_>, unfilled: Option<&Caller<'_>>) -> Option<Message> {
    let Some(tree) = call.tree.nodes()[call.node].subtree() else { return None };
    let mut index = 0;
    while index < tree.nodes().len() {
        let node = &tree.nodes()[index];
        let found = match node.kind() {
            Kind::Parallel | Kind::Race
                if !node.settles_conflicts && conflict_at(tree, index, unfilled).is_none() =>
            {
                conflict_at(tree, index, Some(call))
            }
            Kind::Subtree if tree.child_after(index, None).is_some() => conflict_in_call(
                &Caller { tree, node: index, caller: Some(call) },
                Some(&Caller { tree, node: index, caller: unfilled }),
            ),
            _ => None,
        };
        if found.is_some() {
            return found;
        }
        index += 1;
    }
    None
}

const fn conflict_at(tree: &TreeInfo, fork: usize, caller: Option<&Caller<'_>>) -> Option<Message> {
    let mut earlier = Claims::NONE;
    let mut child = tree.child_after(fork, None);
    while let Some(second) = child {
        let claims = Claims::of_branch(tree, second, caller);
        if let Some(resource) = claims.first_shared(&earlier) {
            let mut first = fork + 1;
            while position(Claims::of_branch(tree, first, caller).names(), resource).is_none() {
                first = tree.nodes()[first].end as usize;
            }
            return Some(describe(tree, fork, resource, [first, second]));
        }
        earlier.add(claims.names());
        child = tree.child_after(fork, child);
    }
    None
}

const fn describe(tree: &TreeInfo, fork: usize, resource: &str, branches: [usize; 2]) -> Message {
    let keyword = tree.nodes()[fork].kind().keyword();
    let mut message = Message::of(&["two branches of a `", keyword, "` in `", tree.name()]);
    message.extend(&["` claim `", resource, "`: "]);
    let mut index = 0;
    while index < branches.len() {
        let branch = &tree.nodes()[branches[index]];
        message.extend(&[if index == 0 { "`" } else { " and `" }, branch.source()]);
        if let Some(label) = branch.label() {
            message.extend(&[" \"", label, "\""]);
        }
        message.extend(&["` (line "]);
        message.number(branch.line() as usize);
        message.extend(&[")"]);
        index += 1;
    }
    message.extend(&["; run them in turn, or write `", keyword, "(on_conflict = wait)`"]);
    message
}
