use alloc::boxed::Box;
use core::fmt;
use core::future::Future;
use core::pin::Pin;
use core::task::{Context, Poll, ready};

use super::Job;

type BoxedFuture<Output> = Pin<Box<dyn Future<Output = Output> + Send>>;

/// A job that owns its closure and its future, so it can be a field. It is `Send`, and allocates once
/// for each request. Needs the `alloc` feature.
///
/// ```
/// use bt_runtime::{Status, behavior_tree, job::Boxed};
///
/// struct Robot { is_reachable: Boxed<u32, bool> }
///
/// behavior_tree! {
///     tree Check(robot: &mut Robot) { await(robot.is_reachable, 3) }
/// }
///
/// let mut robot = Robot { is_reachable: Boxed::new(|room| async move { room < 5 }) };
/// assert_eq!(Check::new().tick(&mut robot), Status::Success);
/// ```
pub struct Boxed<Request, Output> {
    work: Box<dyn FnMut(Request) -> BoxedFuture<Output> + Send>,
    future: Option<BoxedFuture<Output>>,
}

impl<Request, Output> Boxed<Request, Output> {
    /// Makes a job that calls `work` for each request.
    pub fn new<F>(mut work: impl FnMut(Request) -> F + Send + 'static) -> Self
    where
        F: Future<Output = Output> + Send + 'static,
    {
        Self { work: Box::new(move |request| Box::pin(work(request))), future: None }
    }
}

impl<Request, Output> Job<Request> for Boxed<Request, Output> {
    type Output = Output;

    fn is_busy(&self) -> bool {
        self.future.is_some()
    }

    fn start(&mut self, request: Request) {
        // The earlier future lets go of what it holds before the next is made.
        self.future = None;
        self.future = Some((self.work)(request));
    }

    fn poll(&mut self, cx: &mut Context<'_>) -> Poll<Output> {
        let Some(future) = &mut self.future else { return Poll::Pending };
        let output = ready!(future.as_mut().poll(cx));
        self.future = None;
        Poll::Ready(output)
    }

    fn cancel(&mut self) {
        self.future = None;
    }
}

impl<Request, Output> fmt::Debug for Boxed<Request, Output> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Boxed").field("is_busy", &self.future.is_some()).finish_non_exhaustive()
    }
}
