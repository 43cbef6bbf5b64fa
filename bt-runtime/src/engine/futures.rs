//! Lets the observer hear of a [`FutureTask`]'s `Err`, which `Task::tick` cannot give.

use core::convert::Infallible;
use core::future::Future;

use super::{Attempt, Outcome, Sleep};
use crate::task::status_of;
use crate::{FutureTask, Status};

/// A [`FutureTask`], or a pointer to one.
pub trait Polled {
    type Error;
    fn attempt(&mut self, watch: &mut impl Sleep) -> Attempt<Status, Self::Error>;
}

impl<F: Future<Output: Outcome> + Unpin> Polled for FutureTask<F> {
    type Error = <F::Output as Outcome>::Error;

    #[inline]
    fn attempt(&mut self, watch: &mut impl Sleep) -> Attempt<Status, Self::Error> {
        Attempt(status_of(watch.poll_future(|cx| self.poll_once(cx))), Status::Failure)
    }
}

macro_rules! polled_through {
    ($pointer:ty) => {
        impl<T: Polled> Polled for $pointer {
            type Error = T::Error;

            #[inline]
            fn attempt(&mut self, watch: &mut impl Sleep) -> Attempt<Status, T::Error> {
                T::attempt(self, watch)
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
    pub fn __poll(self, watch: &mut impl Sleep) -> Option<Attempt<Status, T::Error>> {
        Some(self.0.attempt(watch))
    }
}

/// Method lookup falls back on this for any other task.
pub trait NoFuture: Sized {
    #[inline(always)]
    fn __poll(self, _: &mut impl Sleep) -> Option<Attempt<Status, Infallible>> {
        None
    }
}

impl<T> NoFuture for MaybeFuture<'_, T> {}
