//! The run state of a tree: enums that name the top of a stack.

use super::{DetachedTops, stored};
use crate::TreeInfo;
use crate::checks::Caller;

/// The parent of a root.
pub const NO_NODE: u16 = u16::MAX;

/// A generated enum with a variant for each node of a region that can be left running.
pub trait State: Tops + Sized {
    const IDLE: Self;
    /// For the state of slot bodies, the call that gives them.
    const CALLER: Option<&'static Caller<'static>> = None;

    /// Gives `IDLE`. rustc copies a constant whole, but for this function it stores only the tag.
    fn idle() -> Self;

    fn is_running(&self) -> bool;

    /// Whether an `uninterruptible` node beneath is running its child.
    #[inline(always)]
    fn is_protected(&self) -> bool {
        false
    }
}

/// The part of [`State`] that can be `dyn`.
pub trait Tops {
    fn tops(&self, walk: &mut Walk<'_>);
}

stored! {
    /// The state of a branch that always finishes at once, or of no slot bodies at all.
    pub struct Stateless;
}

impl State for Stateless {
    const IDLE: Self = Self;

    #[inline(always)]
    fn idle() -> Self {
        Self
    }

    #[inline(always)]
    fn is_running(&self) -> bool {
        false
    }
}

impl Tops for Stateless {
    fn tops(&self, _: &mut Walk<'_>) {}
}

/// Keeps a large temporary out of registers. Otherwise every tick would save registers for the sake
/// of the few in which a challenger wins.
#[inline(always)]
pub fn keep_in_memory<T>(state: &mut T) {
    if size_of::<T>() > 2 * size_of::<usize>() {
        core::hint::black_box(state);
    }
}

/// Keeps a part of a very wide node in a function of its own.
#[inline(never)]
pub fn apart<T>(part: impl FnOnce() -> T) -> T {
    part()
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

    pub(crate) const fn id(self, node: u16) -> u32 {
        self.base + node as u32
    }

    /// The site of the tree that this `subtree` node runs.
    pub(crate) fn called_by(self, node: u16) -> Self {
        let call = self.tree.nodes().get(usize::from(node));
        call.and_then(|call| {
            Some(Self { tree: call.subtree()?, base: self.base + call.subtree_start })
        })
        .unwrap_or(self)
    }
}

/// A search for the top of each live stack.
pub struct Walk<'a> {
    sites: Sites<'a>,
    found: &'a mut dyn FnMut(u32),
    detached: Option<&'a dyn DetachedTops>,
}

/// The site being walked and those that called it, to which its slots lead back.
#[derive(Clone, Copy)]
struct Sites<'a> {
    here: Site,
    caller: Option<&'a Sites<'a>>,
}

impl<'a> Walk<'a> {
    pub(crate) fn new(root: &'static TreeInfo, found: &'a mut dyn FnMut(u32)) -> Self {
        Self { sites: Sites { here: Site::root(root), caller: None }, found, detached: None }
    }

    pub fn top(&mut self, node: u16) {
        if node != NO_NODE {
            (self.found)(self.sites.here.id(node));
        }
    }

    /// A node that holds the rest of its stack in `inner`.
    pub fn frame(&mut self, node: u16, inner: &impl State) {
        if inner.is_running() { inner.tops(self) } else { self.top(node) }
    }

    pub fn subtree(&mut self, node: u16, inner: &impl State) {
        let caller = self.sites;
        let sites = Sites { here: caller.here.called_by(node), caller: Some(&caller) };
        if inner.is_running() {
            inner.tops(&mut Walk { sites, found: self.found, detached: None });
        } else {
            self.top(node);
        }
    }

    pub fn slot(&mut self, node: u16, inner: &impl State) {
        // A panic can leave a slot with a body chosen and nothing running in it.
        let mut is_top = true;
        let found = &mut |id| {
            is_top = false;
            (self.found)(id);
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
