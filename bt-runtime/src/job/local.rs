//! A future that borrows its closure cannot be stored beside that closure in safe Rust. So both live
//! in one endless `async fn`, the *worker*, and requests and outputs pass through a cell.

use core::cell::Cell;
use core::convert::Infallible;
use core::fmt;
use core::future::{Future, poll_fn};
use core::pin::{Pin, pin};
use core::task::{Context, Poll, Waker};

use super::Job;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Phase {
    Idle,
    /// The worker has yet to take the request.
    Asked,
    Working,
    /// Outside the worker, this is seen only if it has panicked. It must not be polled again then.
    Polling,
}

/// What a [`Local`] shares with its worker.
#[doc(hidden)]
pub struct Desk<Request, Output> {
    phase: Cell<Phase>,
    request: Cell<Option<Request>>,
    output: Cell<Option<Output>>,
}

impl<Request, Output> Desk<Request, Output> {
    #[expect(clippy::new_without_default, reason = "only `job!` makes one")]
    pub const fn new() -> Self {
        Self { phase: Cell::new(Phase::Idle), request: Cell::new(None), output: Cell::new(None) }
    }

    #[expect(clippy::manual_async_fn, reason = "an `async fn` would store its arguments twice")]
    pub fn serve(
        &self,
        mut work: impl AsyncFnMut(Request) -> Output,
    ) -> impl Future<Output = Infallible> {
        async move {
            loop {
                let request =
                    poll_fn(|_| self.request.take().map_or(Poll::Pending, Poll::Ready)).await;
                self.phase.set(Phase::Polling);
                let mut future = pin!(work(request));
                poll_fn(move |cx| match self.phase.get() {
                    Phase::Polling => future.as_mut().poll(cx).map(|it| self.output.set(Some(it))),
                    _ => Poll::Ready(()),
                })
                .await;
            }
        }
    }

    pub fn job<'a, W>(&'a self, worker: Pin<&'a mut W>) -> Local<'a, Request, Output, W> {
        Local { desk: self, worker }
    }
}

/// The job that [`job!`](crate::job!) makes of an `async` closure. It is not exported, so that its
/// parameters are free to change.
pub struct Local<'a, Request, Output, Worker> {
    desk: &'a Desk<Request, Output>,
    worker: Pin<&'a mut Worker>,
}

impl<Request, Output, Worker: Future> Job<Request> for Local<'_, Request, Output, Worker> {
    type Output = Output;

    #[inline]
    fn is_busy(&self) -> bool {
        self.desk.phase.get() != Phase::Idle
    }

    #[inline]
    fn start(&mut self, request: Request) {
        if self.desk.phase.get() != Phase::Polling {
            self.desk.request.set(Some(request));
            self.desk.phase.set(Phase::Asked);
        }
    }

    #[inline]
    fn poll(&mut self, cx: &mut Context<'_>) -> Poll<Output> {
        let phase = self.desk.phase.get();
        // `Asked` stays, and tells the worker to drop any earlier future.
        if phase == Phase::Working {
            self.desk.phase.set(Phase::Polling);
        } else if phase != Phase::Asked {
            return Poll::Pending;
        }
        let _ = self.worker.as_mut().poll(cx);
        let output = self.desk.output.take();
        self.desk.phase.set(if output.is_some() { Phase::Idle } else { Phase::Working });
        output.map_or(Poll::Pending, Poll::Ready)
    }

    #[inline]
    fn cancel(&mut self) {
        if let Phase::Asked | Phase::Working = self.desk.phase.get() {
            self.desk.request.set(None);
            self.desk.phase.set(Phase::Idle);
            // The worker drops the future without polling it, so no waker is needed.
            let _ = self.worker.as_mut().poll(&mut Context::from_waker(Waker::noop()));
        }
    }
}

impl<Request, Output, Worker> fmt::Debug for Local<'_, Request, Output, Worker> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_busy = self.desk.phase.get() != Phase::Idle;
        f.debug_struct("Local").field("is_busy", &is_busy).finish_non_exhaustive()
    }
}
