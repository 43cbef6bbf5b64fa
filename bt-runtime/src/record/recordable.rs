use core::marker::PhantomData;
use core::ops::DerefMut;

use super::subject::{Direct, Erased, Subject};
use crate::ObservedTask;
use crate::dynamic::DynTree;

/// What a [`Recorder`](super::Recorder) can tick: a tree that can be ticked alone, or a `Box` or a
/// `&mut` of a [`DynTree`]. `Ctx` is as for [`Task`](crate::Task).
///
/// It is sealed, as [`Tree`](crate::Tree) is.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be recorded",
    note = "a recorder takes a tree that can be ticked alone, and its reference parameter, a tuple of several, or `()`",
    note = "for a `dyn DynTree`, pass a `&mut` of the `Box` or of the reference"
)]
pub trait Recordable<Ctx> {
    // The macro implements this for each tree: a blanket impl would overlap with those below.
    #[doc(hidden)]
    type __Dispatch: Dispatch<Self, Ctx>;
}

#[diagnostic::do_not_recommend]
impl<Ctx, T: DynTree<Ctx> + ?Sized> Recordable<Ctx> for &mut T {
    type __Dispatch = DynamicDispatch;
}

#[cfg(feature = "alloc")]
#[diagnostic::do_not_recommend]
impl<Ctx, T: DynTree<Ctx> + ?Sized> Recordable<Ctx> for alloc::boxed::Box<T> {
    type __Dispatch = DynamicDispatch;
}

/// How a recorder reaches the tree in a `T`.
pub trait Dispatch<T: ?Sized, Ctx> {
    fn subject(tree: &mut T) -> impl Subject<Ctx>;
}

/// For a tree's own type.
pub struct StaticDispatch;

impl<Ctx, T: ObservedTask<Ctx>> Dispatch<T, Ctx> for StaticDispatch {
    #[inline(always)]
    fn subject(tree: &mut T) -> impl Subject<Ctx> {
        Direct(tree)
    }
}

/// For a pointer to a trait object.
pub struct DynamicDispatch;

impl<Ctx, Pointer: DerefMut<Target: DynTree<Ctx>>> Dispatch<Pointer, Ctx> for DynamicDispatch {
    fn subject(tree: &mut Pointer) -> impl Subject<Ctx> {
        Erased(&mut **tree, PhantomData)
    }
}
