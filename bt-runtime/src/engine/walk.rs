//! Finds the running nodes in a state, by their ids in the whole tree.

use super::{DetachedTops, NO_NODE, State, Tops};
use crate::{NodeInfo, TreeInfo};

/// A caller's code numbers its [`MergedNode`]s from here, which is past any node of its own.
const FIRST_MERGED: u16 = 1 << 15;

/// A node of a subtree whose code is part of its caller's.
pub struct MergedNode {
    /// As the caller's table counts them, through subtrees.
    id: u32,
    parent: u16,
}

impl MergedNode {
    /// `offset` is its id in the tree that `call` runs.
    pub const fn new(call: &NodeInfo, offset: u32, parent: u16) -> Self {
        Self { id: call.subtree_start + offset, parent }
    }
}

/// One use of a tree within a whole tree.
#[derive(Clone, Copy)]
pub struct Site {
    pub(crate) tree: &'static TreeInfo,
    base: u32,
}

impl Site {
    pub(crate) const fn root(tree: &'static TreeInfo) -> Self {
        Self { tree, base: 0 }
    }

    /// The node is mostly a constant, so one of the two arms is compiled away.
    #[inline(always)]
    pub(crate) fn id(self, node: u16) -> u32 {
        match node.checked_sub(FIRST_MERGED) {
            None => self.base + u32::from(node),
            Some(index) => self.base + self.merged(index).map_or(0, |it| it.id),
        }
    }

    /// `NO_NODE` for the root.
    #[inline]
    pub(crate) fn parent(self, node: u16) -> u16 {
        match node.checked_sub(FIRST_MERGED) {
            None => self.tree.nodes().get(usize::from(node)).map_or(NO_NODE, |it| it.parent),
            Some(index) => self.merged(index).map_or(NO_NODE, |it| it.parent),
        }
    }

    #[inline]
    fn merged(self, index: u16) -> Option<&'static MergedNode> {
        self.tree.merged.get(usize::from(index))
    }

    /// The site of the tree that this `subtree` node runs.
    #[inline]
    pub(crate) fn called_by(self, node: u16) -> Self {
        let call = self.tree.nodes().get(usize::from(node));
        call.and_then(|call| {
            Some(Self { tree: call.subtree()?, base: self.base + call.subtree_start })
        })
        .unwrap_or(self)
    }
}

/// The top of a live stack.
#[derive(Clone, Copy)]
pub(crate) struct Top {
    pub id: u32,
    /// The nearest node above it that is no fork, and yet has put this branch on a stack of its own.
    pub floor: Option<u32>,
    pub is_paused: bool,
}

/// A search for the top of each live stack.
pub struct Walk<'a> {
    sites: Sites<'a>,
    found: &'a mut dyn FnMut(Top),
    detached: Option<&'a dyn DetachedTops>,
}

/// The site being walked and those that called it, to which its slots lead back.
#[derive(Clone, Copy)]
struct Sites<'a> {
    here: Site,
    /// The id of the `subtree` node that runs it.
    call: Option<u32>,
    caller: Option<&'a Sites<'a>>,
}

impl<'a> Walk<'a> {
    pub(crate) fn new(root: &'static TreeInfo, found: &'a mut dyn FnMut(Top)) -> Self {
        let sites = Sites { here: Site::root(root), call: None, caller: None };
        Self { sites, found, detached: None }
    }

    /// A probe that has stopped before a subtree's root gives that root's parent, `NO_NODE`.
    pub fn top(&mut self, node: u16) {
        let id = if node == NO_NODE { self.sites.call } else { Some(self.sites.here.id(node)) };
        if let Some(id) = id {
            (self.found)(Top { id, floor: None, is_paused: false });
        }
    }

    /// A child of `node` that has a stack of its own, though `node` is no fork.
    pub(super) fn beside(&mut self, node: u16, is_paused: bool, child: &(impl Tops + ?Sized)) {
        let floor = self.sites.here.id(node);
        let found = &mut |top: Top| {
            if top.id != floor {
                let is_paused = top.is_paused || is_paused;
                (self.found)(Top { floor: top.floor.or(Some(floor)), is_paused, ..top });
            }
        };
        child.tops(&mut Walk { sites: self.sites, found, detached: self.detached });
    }

    /// A node that holds the rest of its stack in `inner`.
    pub fn frame(&mut self, node: u16, inner: &impl State) {
        if inner.is_running() { inner.tops(self) } else { self.top(node) }
    }

    pub fn subtree(&mut self, node: u16, inner: &impl State) {
        let caller = self.sites;
        let (here, call) = (caller.here.called_by(node), Some(caller.here.id(node)));
        let sites = Sites { here, call, caller: Some(&caller) };
        if inner.is_running() {
            inner.tops(&mut Walk { sites, found: self.found, detached: None });
        } else {
            self.top(node);
        }
    }

    pub fn slot(&mut self, node: u16, inner: &impl State) {
        // A probe or a panic can leave a slot with a body chosen and nothing running in it.
        let mut is_top = true;
        let found = &mut |top| {
            is_top = false;
            (self.found)(top);
        };
        let sites = *self.sites.caller.unwrap_or(&self.sites);
        inner.tops(&mut Walk { sites, found, detached: None });
        if is_top {
            self.top(node);
        }
    }

    pub(super) fn split(&mut self, top: &impl State, detached: &dyn DetachedTops) {
        top.tops(&mut Walk { sites: self.sites, found: self.found, detached: Some(detached) });
    }

    pub(super) fn marker(&mut self, region: usize) {
        if let Some(detached) = self.detached {
            detached.tops(region, self);
        }
    }
}
