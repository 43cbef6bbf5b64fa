//! Types and traits that exist only to have rustc say what is wrong, where the macro cannot be sure
//! that anything is.

use core::future::Future;
use core::marker::PhantomData;
use core::pin::Pin;
use core::task::{Context, Poll};

use super::Link;
use crate::FutureTask;

/// Puts a type where Rust wants the name of a struct.
pub type Same<T> = T;

/// Stands in for a value that the user may or may not have.
pub struct Absent;

impl Absent {
    pub fn __presence(&self) -> u8 {
        0
    }
}

/// Method lookup falls back on this for anything but [`Absent`].
pub trait Present {
    fn __presence(&self) {}
}

impl<T: ?Sized> Present for T {}

/// Goes by the type that `presence` gives, since a constant cannot call it.
pub const fn is_absent<T>(_presence: fn() -> T) -> bool {
    size_of::<T>() != 0
}

#[diagnostic::on_unimplemented(
    message = "`finally` takes Rust and not a node; to run nodes afterwards, write `try {{ … }} on_end {{ … }}`",
    label = "this is a node"
)]
pub trait NodeInCleanup {}

#[diagnostic::on_unimplemented(
    message = "a subtree cannot be a type parameter; put a `slot` here, and have each caller fill it",
    label = "a type parameter",
    note = "`slot work` is filled by `subtree Name(me) {{ work(me) => subtree Other(me) }}`"
)]
pub trait NamesNoParameter {}

/// Stands in for a tree where `subtree` names a type parameter.
pub struct TypeParameter;

impl TypeParameter {
    pub const fn __link(&self) -> &'static Link
    where
        for<'any> Self: NamesNoParameter,
    {
        unreachable!()
    }
}

/// What a [`FutureTask`] holds if its future's type is left out. It has no values.
#[derive(Clone, Debug)]
pub enum __FutureTypeLeftOut {}

impl Future for __FutureTypeLeftOut {
    type Output = ();

    fn poll(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<()> {
        match *self {}
    }
}

#[diagnostic::on_unimplemented(
    message = "the tree stores this task, so it needs the type of its future",
    label = "write `task::<FutureTask<Pin<Box<dyn Future<Output = bool>>>>>(FutureTask::new(Box::pin(…)))`",
    note = "to use a future without a box, make a job of it with `job!`, and run that with `await(job)`"
)]
pub trait NamesItsFuture {}

impl FutureTask<__FutureTypeLeftOut> {
    #[doc(hidden)]
    pub fn __with_whole_type<T: NamesItsFuture>(_: T) -> Self {
        unreachable!("nothing meets the bound")
    }
}

/// Lookup falls back on this for any other type that is called `FutureTask`.
pub trait WholeType: Sized {
    #[inline(always)]
    fn __with_whole_type(value: Self) -> Self {
        value
    }
}

impl<T> WholeType for T {}

pub struct MaybeCopy<T: ?Sized>(PhantomData<T>);

impl<T: Copy> MaybeCopy<T> {
    pub const __IS_COPY: bool = true;
}

/// Lookup falls back on this where the constant above does not exist.
pub trait NotCopy {
    const __IS_COPY: bool = false;
}

impl<T: ?Sized> NotCopy for MaybeCopy<T> {}

/// Lookup falls back on this for anything but what stands in for a field of a blackboard.
pub trait NoField: Sized {
    #[inline(always)]
    fn __unless_field(self) -> Self {
        self
    }
}

impl<T> NoField for T {}
