use core::future::Future;
use core::pin::Pin;
use core::task::{Context, Poll, Waker};

use crate::Status;
use crate::engine::Outcome;

/// A leaf with state: built when its `task` node is entered, and dropped when that ends.
///
/// `Ctx` is what the node lends it: the tree's first reference parameter, or whatever follows the
/// value in `task(value, …)`, as a tuple if there are several. Every tree that can be ticked alone
/// is a `Task` of its reference parameters.
///
/// ```
/// use bt_runtime::{Status, Task, behavior_tree};
///
/// struct Robot { x: i32, moving: bool }
/// struct DriveTo(i32);
///
/// impl Task<&mut Robot> for DriveTo {
///     fn tick(&mut self, robot: &mut Robot) -> Status {
///         robot.x += (self.0 - robot.x).signum();
///         robot.moving = robot.x != self.0;
///         if robot.moving { Status::Running } else { Status::Success }
///     }
///
///     fn halt(&mut self, robot: &mut Robot) {
///         robot.moving = false;
///     }
/// }
///
/// behavior_tree! {
///     tree Errand(robot: &mut Robot) { task(DriveTo(3)) }
/// }
///
/// let (mut tree, mut robot) = (Errand::new(), Robot { x: 0, moving: false });
/// assert_eq!(tree.tick(&mut robot), Status::Running);
/// tree.halt(&mut robot);
/// assert!(!robot.moving);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a task, or not one for what it is lent",
    label = "needs `impl Task<{Ctx}> for {Self}`",
    note = "a task is lent what follows its value, as in `task(value, me, world)`, or else the tree's first reference parameter"
)]
pub trait Task<Ctx> {
    /// Does one tick's work.
    fn tick(&mut self, ctx: Ctx) -> Status;

    /// Stops the work. Called at most once, and only if the last tick gave [`Status::Running`].
    fn halt(&mut self, ctx: Ctx) {
        let _ = ctx;
    }
}

#[diagnostic::do_not_recommend]
impl<Ctx, T: Task<Ctx> + ?Sized> Task<Ctx> for &mut T {
    #[inline]
    fn tick(&mut self, ctx: Ctx) -> Status {
        T::tick(self, ctx)
    }

    #[inline]
    fn halt(&mut self, ctx: Ctx) {
        T::halt(self, ctx);
    }
}

#[cfg(feature = "alloc")]
#[diagnostic::do_not_recommend]
impl<Ctx, T: Task<Ctx> + ?Sized> Task<Ctx> for alloc::boxed::Box<T> {
    #[inline]
    fn tick(&mut self, ctx: Ctx) -> Status {
        T::tick(self, ctx)
    }

    #[inline]
    fn halt(&mut self, ctx: Ctx) {
        T::halt(self, ctx);
    }
}

/// A task that polls a future once a tick. Halting it drops the future.
///
/// The future gives what an `action` may: a `bool`, `()`, a [`Status`], or a `Result` of one of
/// these. A future that has finished cannot go on, so an output of [`Status::Running`] is a failure.
/// An observer hears of an `Err`. Its waker does nothing, since the next tick polls it anyway.
///
/// ```
/// use std::future::{Ready, ready};
/// use bt_runtime::{FutureTask, Status, behavior_tree};
///
/// behavior_tree! {
///     tree Ask() { task::<FutureTask<Ready<bool>>>(FutureTask::new(ready(true))) }
/// }
///
/// assert_eq!(Ask::new().tick(), Status::Success);
/// ```
#[derive(Clone, Debug)]
#[must_use = "the future is only polled when this is ticked"]
pub struct FutureTask<F>(Option<F>);

impl<F> FutureTask<F> {
    /// Wraps a future. Pin it in a box first if it is not `Unpin`.
    pub const fn new(future: F) -> Self {
        Self(Some(future))
    }

    pub(crate) fn poll_once(&mut self) -> Result<Status, <F::Output as Outcome>::Error>
    where
        F: Future<Output: Outcome> + Unpin,
    {
        let Some(future) = &mut self.0 else { return Ok(Status::Failure) };
        let Poll::Ready(output) = Pin::new(future).poll(&mut Context::from_waker(Waker::noop()))
        else {
            return Ok(Status::Running);
        };
        // A borrowed task outlives its node, and a finished future must not be polled again.
        self.0 = None;
        Ok((output.outcome()? == Status::Success).into())
    }
}

impl<Ctx, F> Task<Ctx> for FutureTask<F>
where
    F: Future + Unpin,
    F::Output: Outcome,
{
    fn tick(&mut self, _: Ctx) -> Status {
        self.poll_once().unwrap_or(Status::Failure)
    }

    fn halt(&mut self, _: Ctx) {
        self.0 = None;
    }
}
