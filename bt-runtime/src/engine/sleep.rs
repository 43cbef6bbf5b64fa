//! Carries what nodes need of the next tick to an [`Alarm`], or to nobody at no cost.

use core::task::{Context, Poll, Waker};

use super::{Deadline, Mode, Now, Ticking, Unobserved, Watch};
use crate::alarm::Alarm;
use crate::alarm::needs::{CHANGED, EXPIRED, Needs, PASS, POLL, RETESTS};
use crate::{Control, ObservedTask, Status, Step, Task, Turn};

/// The defaults are those of a tick without an alarm.
#[allow(unused_variables, reason = "the names document the defaults")]
pub trait Sleep {
    type Mark: Copy;

    /// Remembers what the nodes so far need, before ticking some that may then be halted.
    fn mark_needs(&self) -> Self::Mark;

    /// Forgets what the nodes since the mark need.
    #[inline(always)]
    fn take_back(&mut self, mark: Self::Mark) {}

    /// Something was written, ended or used up, or a test has read the clock.
    #[inline(always)]
    fn note_change(&mut self) {}

    #[inline(always)]
    fn note_change_if(&mut self, is_changed: bool) -> bool {
        is_changed
    }

    /// A tree is run in which an expression, other than a `log`'s, reads `now`.
    #[inline(always)]
    fn note_use_of_now(&mut self) {}

    /// A task, a control or a job was started, which may have written what a test reads.
    #[inline(always)]
    fn note_start(&mut self) {}

    #[inline(always)]
    fn need_poll(&mut self) {}

    /// The next tick makes tests again, unless this is a probe that has only stopped.
    #[inline(always)]
    fn need_retest(&mut self, mode: impl Mode) {}

    /// A counted loop is between passes, or an `uninterruptible` is in its gap.
    #[inline(always)]
    fn need_next_step(&mut self) {}

    /// An endless loop is between passes.
    #[inline(always)]
    fn need_next_pass(&mut self) {}

    /// An `every` is between passes.
    #[inline(always)]
    fn need_pass_at(&mut self, deadline: &Deadline, now: Now) {}

    /// A deadline that has passed asks for nothing.
    #[inline(always)]
    fn need_tick_at(&mut self, deadline: &Deadline, now: Now) {}

    /// Whether a `wait` that is resumed is over.
    #[inline(always)]
    fn wait_is_over(&mut self, deadline: &Deadline, now: Now) -> bool {
        deadline.passed(now)
    }

    /// A `timeout` gives up on the child that it ticked after the mark.
    #[inline(always)]
    fn time_out(&mut self, deadline: &Deadline, mark: Self::Mark) {}

    /// Whether a `cooldown` is over. A refusal counts only once [`Self::retry_refused`] follows.
    #[inline(always)]
    fn has_cooled(&mut self, ready: &Deadline, now: Now) -> bool {
        ready.passed(now)
    }

    #[inline(always)]
    fn start_cooling(&mut self, ready: &mut Deadline, at: Deadline) {
        *ready = at;
    }

    /// What has just failed will be tried again, and with it any `cooldown` that refused.
    #[inline(always)]
    fn retry_refused(&mut self) {}

    #[inline(always)]
    fn tick_task<Ctx>(&mut self, task: &mut impl Task<Ctx>, ctx: Ctx) -> Status {
        task.tick(ctx)
    }

    #[inline(always)]
    fn step_control<Ctx>(&mut self, control: &mut impl Control<Ctx>, ctx: Ctx, turn: Turn) -> Step {
        control.step(ctx, turn)
    }

    /// A `control` that was ticked after the mark gives this status.
    #[inline(always)]
    fn control_gives(&mut self, status: Status, mark: Self::Mark) -> Status {
        status
    }

    #[inline(always)]
    fn poll_future<T>(&mut self, poll: impl FnOnce(&mut Context<'_>) -> Poll<T>) -> Poll<T> {
        poll(&mut Context::from_waker(Waker::noop()))
    }
}

/// Passes reports on to `watch`, and needs to an alarm of its own.
pub struct Alarmed<'w, W> {
    pub(super) watch: W,
    alarm: Alarm<'w>,
    /// Microseconds until the first `cooldown` that has refused is over.
    refused: u64,
}

/// Makes one tick of a whole tree, and tells the alarm what it needs.
#[inline(always)]
pub fn with_alarm<'w, W: Watch>(
    watch: W,
    alarm: &mut Alarm<'w>,
    tick: impl FnOnce(&mut Alarmed<'w, W>) -> Status,
) -> Status {
    let mut alarmed = Alarmed { watch, alarm: alarm.blank(), refused: u64::MAX };
    let status = tick(&mut alarmed);
    if status != Status::Running {
        alarmed.need_poll();
    }
    alarm.current().merge(alarmed.alarm.needs);
    status
}

/// A tree's [`Task::tick_with_alarm`].
#[inline(always)]
pub fn tick_alarmed<Ctx, T: ObservedTask<Ctx>>(
    tree: &mut T,
    ctx: Ctx,
    alarm: &mut Alarm<'_>,
) -> Status {
    with_alarm(Unobserved::<T::__Uses>::NEW, alarm, |watch| tree.__step_alone(Ticking, watch, ctx))
}

impl<W> Alarmed<'_, W> {
    /// The user's code gets a blank alarm, so that reading it cannot clear what other nodes need.
    #[inline(always)]
    fn lend<T>(&mut self, run: impl FnOnce(&mut Alarm<'_>) -> T) -> T {
        let mut lent = self.alarm.blank();
        let output = run(&mut lent);
        self.alarm.needs.merge(lent.needs);
        output
    }
}

impl<W> Sleep for Alarmed<'_, W> {
    type Mark = Needs;

    #[inline(always)]
    fn mark_needs(&self) -> Needs {
        self.alarm.needs
    }

    #[inline(always)]
    fn take_back(&mut self, mark: Needs) {
        self.alarm.needs.take_back(mark);
    }

    #[inline]
    fn note_change(&mut self) {
        self.alarm.needs.note_change();
    }

    #[inline]
    fn note_change_if(&mut self, is_changed: bool) -> bool {
        if is_changed {
            self.note_change();
        }
        is_changed
    }

    #[inline]
    fn note_start(&mut self) {
        self.alarm.needs.add(CHANGED);
    }

    #[inline]
    fn need_poll(&mut self) {
        self.alarm.needs.add(POLL);
    }

    #[inline]
    fn need_retest(&mut self, mode: impl Mode) {
        if !mode.probe_has_stopped() {
            self.alarm.needs.add(RETESTS);
        }
    }

    #[inline]
    fn need_next_step(&mut self) {
        self.alarm.needs.add(PASS | POLL);
    }

    #[inline]
    fn need_next_pass(&mut self) {
        self.alarm.needs.add(PASS | RETESTS);
        self.retry_refused();
    }

    #[inline]
    fn need_pass_at(&mut self, deadline: &Deadline, now: Now) {
        match deadline.left(now) {
            Some(left) => self.alarm.needs.wake_after(left),
            None => self.need_next_pass(),
        }
    }

    #[inline]
    fn need_tick_at(&mut self, deadline: &Deadline, now: Now) {
        if let Some(left) = deadline.left(now) {
            self.alarm.needs.wake_after(left);
        }
    }

    #[inline]
    fn wait_is_over(&mut self, deadline: &Deadline, now: Now) -> bool {
        let left = deadline.left(now);
        match left {
            Some(left) => self.alarm.needs.wake_after(left),
            None => self.alarm.needs.add(EXPIRED),
        }
        left.is_none()
    }

    #[inline]
    fn time_out(&mut self, deadline: &Deadline, mark: Needs) {
        self.take_back(mark);
        // A timeout of no time could expire again and again without the clock moving.
        if *deadline != Deadline::PASSED {
            self.alarm.needs.add(EXPIRED);
        }
    }

    #[inline]
    fn has_cooled(&mut self, ready: &Deadline, now: Now) -> bool {
        let left = ready.left(now);
        self.refused = self.refused.min(left.unwrap_or(u64::MAX));
        left.is_none()
    }

    #[inline]
    fn start_cooling(&mut self, ready: &mut Deadline, at: Deadline) {
        self.note_change_if(core::mem::replace(ready, at) != at);
    }

    #[inline]
    fn retry_refused(&mut self) {
        self.alarm.needs.wake_after(self.refused);
    }

    #[inline]
    fn tick_task<Ctx>(&mut self, task: &mut impl Task<Ctx>, ctx: Ctx) -> Status {
        let mark = self.mark_needs();
        let status = self.lend(|alarm| task.tick_with_alarm(ctx, alarm));
        match status {
            Status::Running => self.alarm.needs.watch(),
            _ => self.take_back(mark),
        }
        status
    }

    #[inline]
    fn step_control<Ctx>(&mut self, control: &mut impl Control<Ctx>, ctx: Ctx, turn: Turn) -> Step {
        self.lend(|alarm| control.step_with_alarm(ctx, turn, alarm))
    }

    #[inline]
    fn control_gives(&mut self, status: Status, mark: Needs) -> Status {
        if status == Status::Running {
            self.alarm.needs.watch();
            self.retry_refused();
        } else {
            self.take_back(mark);
        }
        status
    }

    #[inline]
    fn poll_future<T>(&mut self, poll: impl FnOnce(&mut Context<'_>) -> Poll<T>) -> Poll<T> {
        self.alarm.poll_future(poll)
    }
}
