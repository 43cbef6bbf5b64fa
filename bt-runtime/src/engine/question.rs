//! What a `?` does.
//!
//! In a `let`, a task or a request, it fails the node. In a test or an action it depends on what the
//! whole expression gives: a `Result` takes the error through `From`, as in plain Rust, and with any
//! other type the node reports the error as it is.

use core::convert::Infallible;
use core::task::Poll;

use super::{Attempt, Failed};
use crate::Status;

#[diagnostic::on_unimplemented(
    message = "`?` needs an `Option` or a `Result`, but this is `{Self}`",
    label = "cannot fail"
)]
pub trait Fallible {
    type Value;
    type Stop: Stop;
    fn branch(self) -> Result<Self::Value, Self::Stop>;
}

/// Why a `?` leaves its expression.
pub trait Stop {
    type Error;
    fn error(self) -> Option<Self::Error>;
}

/// A `None`.
pub struct Missing;

impl Stop for Missing {
    type Error = Infallible;

    #[inline(always)]
    fn error(self) -> Option<Infallible> {
        None
    }
}

impl<E> Stop for Failed<E> {
    type Error = Self;

    #[inline(always)]
    fn error(self) -> Option<Self> {
        Some(self)
    }
}

macro_rules! fallible {
    ($(<$($generic:ident),*> $type:ty => $value:ty, $stop:ty, |$this:ident| $branch:expr;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($generic),*> Fallible for $type {
            type Value = $value;
            type Stop = $stop;

            #[inline(always)]
            fn branch(self) -> Result<$value, $stop> {
                let $this = self;
                $branch
            }
        }
    )*};
}

fallible! {
    <T> Option<T> => T, Missing, |option| option.ok_or(Missing);
    <T, E> Result<T, E> => T, Failed<E>, |result| result.map_err(Failed);
    <T, E> Poll<Result<T, E>> => Poll<T>, Failed<E>, |poll| Ok(poll.map_err(Failed)?);
    <T, E> Poll<Option<Result<T, E>>> => Poll<Option<T>>, Failed<E>, |poll| Ok(poll.map_err(Failed)?);
}

type ErrorOf<F> = <<F as Fallible>::Stop as Stop>::Error;

/// Can stand where a `?` stood.
pub trait Question: Sized {
    #[inline(always)]
    fn __question(self) -> Attempt<Option<Self::Value>, ErrorOf<Self>>
    where
        Self: Fallible,
    {
        let found = self.branch().map(Some).or_else(|stop| stop.error().map_or(Ok(None), Err));
        Attempt(found, None)
    }
}

impl<T> Question for T {}

/// What a test or an action gives, when a `?` has left it.
#[diagnostic::on_unimplemented(
    message = "a `?` cannot leave an expression that gives `{Self}`",
    label = "expected a test or an action to give a `bool`, `()`, a `Status`, or a `Result` of one"
)]
pub trait Left<Stop>: Sized {
    /// Gives the stop back unless the value now holds it.
    fn by(stop: Stop) -> (Self, Option<Stop>);
}

macro_rules! left_as {
    ($($type:ty = $value:expr),*) => {$(
        #[diagnostic::do_not_recommend]
        impl<S> Left<S> for $type {
            #[inline(always)]
            fn by(stop: S) -> (Self, Option<S>) {
                ($value, Some(stop))
            }
        }
    )*};
}

left_as!(bool = false, () = (), Status = Status::Failure);

impl<T, E: From<Cause>, Cause> Left<Failed<Cause>> for Result<T, E> {
    #[inline(always)]
    fn by(Failed(cause): Failed<Cause>) -> (Self, Option<Failed<Cause>>) {
        (Err(cause.into()), None)
    }
}

#[diagnostic::do_not_recommend]
impl<T: Left<Missing>, E> Left<Missing> for Result<T, E> {
    #[inline(always)]
    fn by(stop: Missing) -> (Self, Option<Missing>) {
        let (value, stop) = T::by(stop);
        (Ok(value), stop)
    }
}

/// Gives what the expression is to return, and the error to report. `has_failed` is set if that value
/// is only a stand-in.
#[inline(always)]
pub fn leave<T: Left<S>, S: Stop>(stop: S, has_failed: &mut bool) -> (T, Attempt<(), S::Error>) {
    let (value, stop) = T::by(stop);
    *has_failed = stop.is_some();
    (value, Attempt(stop.and_then(S::error).map_or(Ok(()), Err), ()))
}
