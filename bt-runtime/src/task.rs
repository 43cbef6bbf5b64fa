use core::future::Future;
use core::pin::Pin;
use core::task::{Context, Poll, Waker, ready};

use crate::Status;
use crate::alarm::Alarm;
use crate::alarm::needs::POLL;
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

    /// A `priority(resume)` has paused its branch. It gets no tick until it is resumed, and may be
    /// halted without that.
    fn on_branch_pause(&mut self, ctx: Ctx) {
        let _ = ctx;
    }

    /// Its branch goes on after a pause.
    fn on_branch_resume(&mut self, ctx: Ctx) {
        let _ = ctx;
    }

    /// As [`tick`](Self::tick), and tells the alarm when the next tick is needed.
    ///
    /// A tree works that out from its nodes. Any other task asks to be polled, unless it overrides
    /// this. One that tells the alarm nothing is ticked only when something else calls for a tick.
    ///
    /// ```
    /// use bt_runtime::alarm::Alarm;
    /// use bt_runtime::{Micros, Status, Task};
    ///
    /// struct Until(Micros);
    ///
    /// impl Task<Micros> for Until {
    ///     fn tick(&mut self, now: Micros) -> Status {
    ///         if now < self.0 { Status::Running } else { Status::Success }
    ///     }
    ///
    ///     fn tick_with_alarm(&mut self, now: Micros, alarm: &mut Alarm<'_>) -> Status {
    ///         alarm.wake_after(self.0 - now);
    ///         self.tick(now)
    ///     }
    /// }
    ///
    /// let mut alarm = Alarm::new(Micros(10));
    /// Until(Micros(500)).tick_with_alarm(Micros(200), &mut alarm);
    /// assert_eq!(alarm.sleep(), Some(Micros(300)));
    /// ```
    #[inline]
    fn tick_with_alarm(&mut self, ctx: Ctx, alarm: &mut Alarm<'_>) -> Status {
        alarm.poll();
        self.tick(ctx)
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

    #[inline]
    fn on_branch_pause(&mut self, ctx: Ctx) {
        T::on_branch_pause(self, ctx);
    }

    #[inline]
    fn on_branch_resume(&mut self, ctx: Ctx) {
        T::on_branch_resume(self, ctx);
    }

    #[inline]
    fn tick_with_alarm(&mut self, ctx: Ctx, alarm: &mut Alarm<'_>) -> Status {
        T::tick_with_alarm(self, ctx, alarm)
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

    #[inline]
    fn on_branch_pause(&mut self, ctx: Ctx) {
        T::on_branch_pause(self, ctx);
    }

    #[inline]
    fn on_branch_resume(&mut self, ctx: Ctx) {
        T::on_branch_resume(self, ctx);
    }

    #[inline]
    fn tick_with_alarm(&mut self, ctx: Ctx, alarm: &mut Alarm<'_>) -> Status {
        T::tick_with_alarm(self, ctx, alarm)
    }
}

/// A task that polls a future once a tick. Halting it drops the future.
///
/// The future gives what an `action` may: a `bool`, `()`, a [`Status`], or a `Result` of one of
/// these. A future that has finished cannot go on, so an output of [`Status::Running`] is a failure.
/// An observer hears of an `Err`. It is polled with the [`Alarm`]'s waker if there is one, and
/// otherwise with a waker that does nothing.
///
/// Always name `F`. Its default only serves a compile error that says so, and may go in any release.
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
pub struct FutureTask<F = crate::checks::__FutureTypeLeftOut>(Option<F>);

impl<F> FutureTask<F> {
    /// Wraps a future. Pin it in a box first if it is not `Unpin`.
    pub const fn new(future: F) -> Self {
        Self(Some(future))
    }

    pub(crate) fn poll_once(
        &mut self,
        cx: &mut Context<'_>,
    ) -> Poll<Result<bool, <F::Output as Outcome>::Error>>
    where
        F: Future<Output: Outcome> + Unpin,
    {
        let Some(future) = &mut self.0 else { return Poll::Ready(Ok(false)) };
        let output = ready!(Pin::new(future).poll(cx));
        // A borrowed task outlives its node, and a finished future must not be polled again.
        self.0 = None;
        Poll::Ready(output.outcome().map(|status| status == Status::Success))
    }
}

pub(crate) fn status_of<E>(polled: Poll<Result<bool, E>>) -> Result<Status, E> {
    match polled {
        Poll::Ready(succeeded) => succeeded.map(Status::from),
        Poll::Pending => Ok(Status::Running),
    }
}

impl<Ctx, F> Task<Ctx> for FutureTask<F>
where
    F: Future + Unpin,
    F::Output: Outcome,
{
    fn tick(&mut self, _: Ctx) -> Status {
        let polled = self.poll_once(&mut Context::from_waker(Waker::noop()));
        status_of(polled).unwrap_or(Status::Failure)
    }

    fn tick_with_alarm(&mut self, _: Ctx, alarm: &mut Alarm<'_>) -> Status {
        let polled = alarm.poll_future(|cx| self.poll_once(cx));
        // This also clears what an earlier tick asked for.
        let needs = alarm.current();
        if polled.is_ready() {
            needs.add(POLL);
        }
        status_of(polled).unwrap_or(Status::Failure)
    }

    fn halt(&mut self, _: Ctx) {
        self.0 = None;
    }
}
