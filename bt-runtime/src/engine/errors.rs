//! How an `Err` reaches the observer, and the place that a tree's `error` names.

use core::cell::Cell;
use core::convert::Infallible;
use core::fmt::{self, Debug};

use super::Watch;

/// An `Err` of the user's. An expression that cannot give one has `Infallible` in its place, which
/// converts to any error, as this could not.
pub struct Failed<E>(pub E);

impl<E: Debug> Debug for Failed<E> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

pub trait Keep<Kept> {
    fn keep(self) -> Kept;
}

impl<Kept, E: Into<Kept>> Keep<Kept> for Failed<E> {
    #[inline(always)]
    fn keep(self) -> Kept {
        self.0.into()
    }
}

impl<Kept> Keep<Kept> for Infallible {
    fn keep(self) -> Kept {
        match self {}
    }
}

/// A result, and what stands for it if it is an error.
pub struct Attempt<T, E>(pub(super) Result<T, E>, pub(super) T);

impl<T, E> Attempt<T, E> {
    #[inline(always)]
    fn or_else(self, on_error: impl FnOnce(E)) -> T {
        match self.0 {
            Ok(value) => value,
            Err(error) => {
                on_error(error);
                self.1
            }
        }
    }
}

impl<T, E: Debug> Attempt<T, E> {
    #[inline(always)]
    pub fn __report(self, watch: &mut impl Watch, node: u16) -> T {
        self.or_else(|error| watch.error(node, Some(&error)))
    }

    #[inline(always)]
    pub fn __report_into<Kept>(
        self,
        watch: &mut impl Watch,
        node: u16,
        kept: &mut Option<Kept>,
    ) -> T
    where
        E: Keep<Kept>,
    {
        self.or_else(|error| {
            watch.error(node, Some(&error));
            *kept = Some(error.keep());
        })
    }
}

/// Method lookup falls back on this where the error is not `Debug`.
pub trait ReportOpaque<T, E> {
    fn __report(self, watch: &mut impl Watch, node: u16) -> T;

    fn __report_into<Kept>(self, watch: &mut impl Watch, node: u16, kept: &mut Option<Kept>) -> T
    where
        E: Keep<Kept>;
}

impl<T, E> ReportOpaque<T, E> for Attempt<T, E> {
    #[inline(always)]
    fn __report(self, watch: &mut impl Watch, node: u16) -> T {
        self.or_else(|_| watch.error(node, None))
    }

    #[inline(always)]
    fn __report_into<Kept>(self, watch: &mut impl Watch, node: u16, kept: &mut Option<Kept>) -> T
    where
        E: Keep<Kept>,
    {
        self.or_else(|error| {
            watch.error(node, None);
            *kept = Some(error.keep());
        })
    }
}

#[diagnostic::on_unimplemented(
    message = "`error` names where errors are stored, so it must be an `Option`, but it is `{Self}`",
    label = "expected a place of type `Option<_>`"
)]
pub trait ErrorPlace {
    type Error;
    fn store(&mut self, error: Self::Error);
}

#[diagnostic::do_not_recommend]
impl<E> ErrorPlace for Option<E> {
    type Error = E;

    #[inline(always)]
    fn store(&mut self, error: E) {
        *self = Some(error);
    }
}

/// Holds the latest error of a subtree with `error: Type = super`, until its caller next has control.
pub struct HandedError<E>(Cell<Option<E>>);

impl<E> HandedError<E> {
    #[inline(always)]
    pub const fn none() -> Self {
        Self(Cell::new(None))
    }

    #[inline(always)]
    pub fn take<Kept>(&self) -> Option<Kept>
    where
        E: Keep<Kept>,
    {
        self.0.take().map(E::keep)
    }
}

impl<E> HandedError<Failed<E>> {
    #[inline(always)]
    pub fn hand(&self, error: E) {
        self.0.set(Some(Failed(error)));
    }
}
