//! Async work for a tree's `await` nodes.
//!
//! A future has no name and must not move, so it lives outside the tree, in a [`Job`] that the tree
//! is lent. The tree stays a plain value.
//!
//! | Made by | Its type | Needs |
//! | --- | --- | --- |
//! | `job!(name = async \|request\| …)` | `impl Job` | Nothing. It may borrow its driver mutably, and is not `Send` |
//! | `job!(name = \|request\| future)` | [`Pinned`] | Nothing. It is `Send` if the closure and its future are |
//! | `Boxed::new(\|request\| future)` | `Boxed` | The `alloc` feature. It is owned, so it can be a field |
//!
//! ```
//! use bt_runtime::job::Job;
//! use bt_runtime::{Status, behavior_tree, job};
//!
//! behavior_tree! {
//!     tree Report(
//!         read: &mut impl Job<Output = Option<u16>>,
//!         send: &mut impl Job<u16, Output = bool>,
//!     ) {
//!         let level: u16 = await(read)?,
//!         await(send, level),
//!     }
//! }
//!
//! let mut sent = Vec::new();
//! {
//!     job!(read = async |()| Some(7));
//!     job!(send = async |level| { sent.push(level); true });
//!     assert_eq!(Report::new().tick(&mut read, &mut send), Status::Success);
//! }
//! assert_eq!(sent, [7]);
//! ```

#[cfg(feature = "alloc")]
mod boxed;
pub(crate) mod local;
mod pinned;

use core::task::{Context, Poll};

#[cfg(feature = "alloc")]
pub use boxed::Boxed;
pub use pinned::Pinned;

/// Serves one request at a time, for `await(job, request)`.
///
/// Implement it for a mock, or for a driver that is already a state machine.
///
/// ```
/// use bt_runtime::{Status, behavior_tree, job::Job};
/// use std::task::{Context, Poll};
///
/// #[derive(Default)]
/// struct MockRadio { sending: Option<u16>, answer: Option<bool> }
///
/// impl Job<u16> for MockRadio {
///     type Output = bool;
///
///     fn is_busy(&self) -> bool {
///         self.sending.is_some()
///     }
///
///     fn start(&mut self, request: u16) {
///         self.sending = Some(request);
///     }
///
///     fn poll(&mut self, _: &mut Context<'_>) -> Poll<bool> {
///         let Some(answer) = self.answer.take() else { return Poll::Pending };
///         self.sending = None;
///         Poll::Ready(answer)
///     }
///
///     fn cancel(&mut self) {
///         self.sending = None;
///     }
/// }
///
/// behavior_tree! {
///     tree Ping(radio: &mut impl Job<u16, Output = bool>) { await(radio, 7) }
/// }
///
/// let (mut tree, mut radio) = (Ping::new(), MockRadio::default());
/// assert_eq!((tree.tick(&mut radio), radio.sending), (Status::Running, Some(7)));
/// radio.answer = Some(false);
/// assert_eq!(tree.tick(&mut radio), Status::Failure);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a job, or not one that takes `{Request}`",
    label = "needs `Job<{Request}>`",
    note = "a future lives outside the tree: make a job of it with `job!`, and lend that as `&mut impl Job<Request, Output = …>`",
    note = "the request follows the job, as in `await(send, value)`, and is otherwise `()`"
)]
pub trait Job<Request = ()> {
    /// What a request leads to.
    type Output;

    /// Whether it has a request that has neither given its output nor been cancelled.
    fn is_busy(&self) -> bool;

    /// Takes a request, in place of any that it has.
    fn start(&mut self, request: Request);

    /// Works on the request, as [`Future::poll`] does. Giving the output frees the job. A tree calls
    /// this only while the job is busy.
    fn poll(&mut self, cx: &mut Context<'_>) -> Poll<Self::Output>;

    /// Drops the request and its future at once, if it has one.
    fn cancel(&mut self);
}

macro_rules! job_through {
    ($pointer:ty) => {
        #[diagnostic::do_not_recommend]
        impl<Request, J: Job<Request> + ?Sized> Job<Request> for $pointer {
            type Output = J::Output;

            #[inline]
            fn is_busy(&self) -> bool {
                J::is_busy(self)
            }

            #[inline]
            fn start(&mut self, request: Request) {
                J::start(self, request);
            }

            #[inline]
            fn poll(&mut self, cx: &mut Context<'_>) -> Poll<J::Output> {
                J::poll(self, cx)
            }

            #[inline]
            fn cancel(&mut self) {
                J::cancel(self);
            }
        }
    };
}

job_through!(&mut J);
#[cfg(feature = "alloc")]
job_through!(alloc::boxed::Box<J>);

/// Declares `let mut name`, a [`Job`](crate::job::Job) that lives on this frame.
///
/// An `async` closure may borrow its captures mutably. Its job has no type that you can name, is not
/// `Send`, and stays busy for good if the closure panics.
///
/// Anything else that turns a request into a future gives a [`Pinned`](crate::job::Pinned), which
/// can be `Send`.
///
/// ```
/// use bt_runtime::job;
/// use bt_runtime::job::Job;
///
/// let mut total = 0;
/// job!(add = async |term: u32| total += term);
/// job!(double = |value: u32| async move { value * 2 });
///
/// add.start(2);
/// assert!(add.is_busy() && !double.is_busy());
/// ```
#[macro_export]
macro_rules! job {
    ($name:ident = async $($closure:tt)+) => {
        let desk = $crate::__private::Desk::new();
        let worker = ::core::pin::pin!(desk.serve(async $($closure)+));
        let mut $name = desk.job(worker);
        // Spares a job that is only moved the warning of a needless `mut`.
        let _ = &mut $name;
    };
    ($name:ident = $work:expr $(,)?) => {
        let future = ::core::pin::pin!(::core::option::Option::None);
        let mut $name = $crate::job::Pinned::new(future, $work);
        let _ = &mut $name;
    };
}
