//! The run state of a tree: enums that name the top of a stack.

use super::{Walk, stored};
use crate::checks::Caller;

/// The parent of a root.
pub const NO_NODE: u16 = u16::MAX;

/// A generated enum with a variant for each node of a region that can be left running.
pub trait State: Tops + Sized {
    const IDLE: Self;
    /// For the state of slot bodies, the call that gives them.
    const CALLER: Option<&'static Caller<'static>> = None;
    /// False if [`Self::is_protected`] never holds. Asking would still cost a step for each level
    /// beneath, at each level above.
    const MAY_PROTECT: bool = false;

    /// Gives `IDLE`. rustc copies a constant whole, but for this function it stores only the tag.
    fn idle() -> Self;

    fn is_running(&self) -> bool;

    /// Whether an `uninterruptible` node beneath is running its child.
    #[inline(always)]
    fn is_protected(&self) -> bool {
        false
    }

    /// Whether a `try` is running in it.
    #[inline(always)]
    fn holds_try(&self) -> bool {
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

/// Keeps LLVM from joining the tests before and after it into a jump table. It is no instruction.
#[inline(always)]
pub fn test_apart() {
    core::hint::black_box(());
}

/// Keeps a part of a very wide node in a function of its own.
#[inline(never)]
pub fn apart<T>(part: impl FnOnce() -> T) -> T {
    part()
}
