//! Lets the observer hear of a [`FutureTask`]'s `Err`, which `Task::tick` cannot give.

use core::convert::Infallible;
use core::future::Future;

use super::{Attempt, Outcome};
use crate::{FutureTask, Status};

/// A [`FutureTask`], or a pointer to one.
pub trait Polled {
    type Error;
    fn attempt(&mut self) -> Attempt<Status, Self::Error>;
}

impl<F: Future<Output: Outcome> + Unpin> Polled for FutureTask<F> {
    type Error = <F::Output as Outcome>::Error;

    #[inline]
    fn attempt(&mut self) -> Attempt<Status, Self::Error> {
        Attempt(self.poll_once(), Status::Failure)
    }
}

macro_rules! polled_through {
    ($pointer:ty) => {
        impl<T: Polled> Polled for $pointer {
            type Error = T::Error;

            #[inline]
            fn attempt(&mut self) -> Attempt<Status, T::Error> {
                T::attempt(self)
            }
        }
    };
}

polled_through!(&mut T);
#[cfg(feature = "alloc")]
polled_through!(alloc::boxed::Box<T>);

pub struct MaybeFuture<'a, T>(pub &'a mut T);

impl<T: Polled> MaybeFuture<'_, T> {
    #[inline(always)]
    pub fn __poll(self) -> Option<Attempt<Status, T::Error>> {
        Some(self.0.attempt())
    }
}

/// Method lookup falls back on this for any other task.
pub trait NoFuture: Sized {
    #[inline(always)]
    fn __poll(self) -> Option<Attempt<Status, Infallible>> {
        None
    }
}

impl<T> NoFuture for MaybeFuture<'_, T> {}
