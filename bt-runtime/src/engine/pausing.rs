//! Whose turn it is in a `priority(resume)`.

use super::{Halting, PausedFromOutside, State, Sweep, Unobserved, Walk, stored};
use crate::ObservedTask;

stored! {
    /// The child that is running and not paused. Any other that is running is paused, unless the
    /// top bit says that the node is being halted.
    pub struct Active(u8);
}

const HALTING: u8 = 1 << 7;

impl Active {
    pub const NONE: Self = Self(!HALTING);

    #[inline(always)]
    pub fn child(child: u8) -> Self {
        Self(child)
    }

    #[cfg(feature = "serde")]
    pub(crate) fn from_parts(child: Option<u8>, is_halting: bool) -> Self {
        let child = child.map_or(Self::NONE.0, |child| child.min(Self::NONE.0));
        Self(if is_halting { child | HALTING } else { child })
    }

    pub(crate) fn parts(self) -> (Option<u8>, bool) {
        (Some(self.0 & !HALTING).filter(|&child| child != Self::NONE.0), self.0 & HALTING != 0)
    }

    /// No child is active while the node is being halted.
    #[inline(always)]
    pub fn is(&self, child: u8) -> bool {
        self.0 == child
    }

    /// Whether `child` is higher than the active one.
    #[inline(always)]
    pub fn is_below(&self, child: u8, count: u8) -> bool {
        child < self.0 && self.0 < count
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
            self.0 |= HALTING;
        }
    }

    /// The active child stays on the node's stack, and each other one has its own.
    pub fn tops(&self, node: u16, children: &[&dyn Child], walk: &mut Walk<'_>) {
        let active = self.parts().0;
        match active.and_then(|it| children.get(usize::from(it))).filter(|child| child.runs()) {
            Some(child) => child.tops(walk),
            None => walk.top(node),
        }
        for (index, child) in (0..).zip(children).filter(|(index, _)| active != Some(*index)) {
            walk.beside(node, self.pauses(index), *child);
        }
    }

    fn pauses(&self, child: u8) -> bool {
        !self.is(child) && self.0 & HALTING == 0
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
