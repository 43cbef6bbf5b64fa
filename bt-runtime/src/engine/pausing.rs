//! Whose turn it is in a `priority(resume)`.

use super::{Halting, PausedFromOutside, State, Sweep, Unobserved, Walk, stored};
use crate::ObservedTask;

stored! {
    /// The child that is running and not paused. Any other that is running is paused.
    pub struct Active(pub(crate) u8);
}

impl Active {
    pub const NONE: Self = Self(u8::MAX);
    /// The node is being halted, and no child is paused any longer.
    pub(crate) const HALTING: Self = Self(u8::MAX - 1);

    #[inline(always)]
    pub fn child(child: u8) -> Self {
        Self(child)
    }

    #[inline(always)]
    pub fn is(&self, child: u8) -> bool {
        self.0 == child
    }

    /// Whether `child` is higher than the active one.
    #[inline(always)]
    pub fn is_below(&self, child: u8) -> bool {
        child < self.0 && self.0 < Self::HALTING.0
    }

    /// How a sweep of the node goes over this child, in order.
    #[inline(always)]
    pub fn sweeps(&self, child: u8, sweep: Sweep) -> impl Iterator<Item = Sweep> + use<> {
        let sweeps = match sweep {
            _ if !self.pauses(child) => [Some(sweep), None],
            Sweep::Halt => [Some(sweep), None],
            Sweep::WindDown | Sweep::WindDownAgain => [Some(Sweep::Thaw), Some(Sweep::WindDown)],
            Sweep::Pause | Sweep::Resume | Sweep::Thaw => [None, None],
        };
        sweeps.into_iter().flatten()
    }

    /// Follows a sweep of all the children.
    #[inline(always)]
    pub fn swept(&mut self, sweep: Sweep) {
        if let Sweep::WindDown | Sweep::WindDownAgain = sweep {
            *self = Self::HALTING;
        }
    }

    /// The active child stays on the node's stack, and each other one has its own.
    pub fn tops(&self, node: u16, children: &[&dyn Child], walk: &mut Walk<'_>) {
        match children.get(usize::from(self.0)).filter(|child| child.runs()) {
            Some(child) => child.tops(walk),
            None => walk.top(node),
        }
        for (index, child) in (0..).zip(children).filter(|(index, _)| !self.is(*index)) {
            walk.beside(node, self.pauses(index), *child);
        }
    }

    fn pauses(&self, child: u8) -> bool {
        !self.is(child) && *self != Self::HALTING
    }
}

/// The state of a child, whatever its type.
pub trait Child: super::Tops {
    fn runs(&self) -> bool;
}

impl<S: State> Child for S {
    fn runs(&self) -> bool {
        self.is_running()
    }
}

/// A tree's `on_branch_pause` or `on_branch_resume`.
#[inline(always)]
pub fn pause_tree<Ctx, T: ObservedTask<Ctx>>(tree: &mut T, ctx: Ctx, sweep: Sweep) {
    let mut watch = Unobserved::<PausedFromOutside<T::__Uses>>::NEW;
    tree.__step_alone(Halting(sweep), &mut watch, ctx);
}
