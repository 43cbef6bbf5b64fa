use core::fmt;
use core::future::Future;
use core::pin::Pin;
use core::task::{Context, Poll, ready};

use super::Job;

/// A job that keeps its future in a pinned place of yours. [`job!`](crate::job!) makes one of
/// anything but an `async` closure.
///
/// The future cannot borrow from the closure, but the job is `Send` if both are.
pub struct Pinned<'a, Work, F> {
    work: Work,
    future: Pin<&'a mut Option<F>>,
}

impl<'a, Work, F: Future> Pinned<'a, Work, F> {
    /// Makes a job that calls `work` for each request. `place` is usually `pin!(None)`.
    ///
    /// ```
    /// use bt_runtime::job::{Job, Pinned};
    ///
    /// let place = std::pin::pin!(None);
    /// let mut double = Pinned::new(place, |value: u32| async move { value * 2 });
    /// double.start(4);
    /// assert!(double.is_busy());
    /// ```
    pub fn new<Request>(place: Pin<&'a mut Option<F>>, work: Work) -> Self
    where
        Work: FnMut(Request) -> F,
    {
        Self { work, future: place }
    }
}

impl<Request, Work: FnMut(Request) -> F, F: Future> Job<Request> for Pinned<'_, Work, F> {
    type Output = F::Output;

    #[inline]
    fn is_busy(&self) -> bool {
        self.future.is_some()
    }

    #[inline]
    fn start(&mut self, request: Request) {
        // The earlier future lets go of what it holds before the next is made.
        self.future.set(None);
        self.future.set(Some((self.work)(request)));
    }

    #[inline]
    fn poll(&mut self, cx: &mut Context<'_>) -> Poll<F::Output> {
        let Some(future) = self.future.as_mut().as_pin_mut() else { return Poll::Pending };
        let output = ready!(future.poll(cx));
        self.future.set(None);
        Poll::Ready(output)
    }

    #[inline]
    fn cancel(&mut self) {
        self.future.set(None);
    }
}

impl<Work, F> fmt::Debug for Pinned<'_, Work, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pinned").field("is_busy", &self.future.is_some()).finish_non_exhaustive()
    }
}
