use core::future::{Future, poll_fn};
use core::pin::pin;
use core::task::Poll;

use super::Alarm;
use crate::{Micros, Status};

/// Runs a tree to its result on any executor, and sleeps between its ticks.
///
/// `tick` ticks the tree with the alarm, which has this task's waker and polls once a `period`.
/// `sleep` gives the executor's own timer. The tree is ticked when that is over, and whenever else
/// the task is woken. Dropping this future does not halt the tree.
///
/// ```
/// use bt_runtime::{Micros, Status, Task, alarm, behavior_tree};
/// use std::cell::Cell;
/// use std::task::{Context, Poll, Waker};
///
/// behavior_tree! {
///     tree Night(uptime: &Cell<Micros>) {
///         clock = uptime.get();
///
///         wait(8h)
///     }
/// }
///
/// let (mut tree, uptime) = (Night::new(), Cell::new(Micros(0)));
/// let mut night = std::pin::pin!(alarm::drive(
///     Micros::from_millis(10),
///     |alarm| tree.tick_with_alarm(&uptime, alarm),
///     // With tokio this is `|time| tokio::time::sleep(time.into())`.
///     async |time| uptime.set(uptime.get() + time),
/// ));
///
/// let cx = &mut Context::from_waker(Waker::noop());
/// assert_eq!(night.as_mut().poll(cx), Poll::Pending);
/// assert_eq!(night.as_mut().poll(cx), Poll::Ready(Status::Success));
/// assert_eq!(uptime.get(), Micros::from_secs(8 * 3_600));
/// ```
pub async fn drive<Timer: Future>(
    period: Micros,
    mut tick: impl FnMut(&mut Alarm<'_>) -> Status,
    mut sleep: impl FnMut(Micros) -> Timer,
) -> Status {
    let mut timer = pin!(None);
    poll_fn(move |cx| {
        let mut alarm = Alarm::new(period).with_waker(cx.waker());
        let status = tick(&mut alarm);
        if status != Status::Running {
            return Poll::Ready(status);
        }
        let time = alarm.sleep();
        // A timer may round zero up to its next step, and a loop would then drift.
        timer.set(time.filter(|time| time.0 > 0).map(&mut sleep));
        let is_over = timer.as_mut().as_pin_mut().map(|timer| timer.poll(cx).is_ready());
        // Other tasks get their turn before the next tick, even if that is due already.
        if is_over.unwrap_or(time.is_some()) {
            cx.waker().wake_by_ref();
        }
        Poll::Pending
    })
    .await
}
