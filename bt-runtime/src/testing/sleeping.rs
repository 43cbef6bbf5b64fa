use super::Trial;
use crate::alarm::Alarm;
use crate::{Micros, ObservedTask, Status, Tree};

impl<T: Tree> Trial<T> {
    /// As [`tick`](Self::tick), and tells the alarm when the next tick is needed.
    ///
    /// ```
    /// # use bt_runtime::{Micros, alarm::Alarm, behavior_tree, testing::Trial};
    /// behavior_tree! { tree Queue(open: &bool) { wait_until(*open) } }
    ///
    /// let mut alarm = Alarm::new(Micros::from_millis(10));
    /// Trial::new(Queue::new()).tick_with_alarm(&false, &mut alarm);
    /// assert_eq!(alarm.sleep(), None);
    /// ```
    pub fn tick_with_alarm<Ctx>(&mut self, ctx: Ctx, alarm: &mut Alarm<'_>) -> Status
    where
        T: ObservedTask<Ctx>,
    {
        self.alarmed_ticks += 1;
        self.tick_by(|tree, recorder| tree.tick_observed_with_alarm(recorder, ctx, alarm))
    }

    /// Lets `time` go by, and skips from one deadline to the next. It stops early at a result, and
    /// returns what the last tick gave.
    ///
    /// Each [step](Self#steps) moves your clock on by the time that it is given, and calls
    /// [`tick_with_alarm`](Self::tick_with_alarm) with the alarm that it is given. The first step is
    /// at once, and the last is when `time` is over. What must be polled is polled once a `period`.
    ///
    /// ```
    /// # use bt_runtime::{Micros, Status, behavior_tree, testing::Trial};
    /// behavior_tree! {
    ///     tree Call(uptime: &Micros) {
    ///         clock = *uptime;
    ///
    ///         timeout(1h) { wait_until(false) }
    ///     }
    /// }
    ///
    /// let (mut trial, mut uptime) = (Trial::new(Call::new()), Micros(0));
    /// let (day, period) = (Micros::from_secs(86_400), Micros::from_millis(10));
    /// let status = trial.fast_forward(day, period, |trial, slept, alarm| {
    ///     uptime += slept;
    ///     trial.tick_with_alarm(&uptime, alarm)
    /// });
    /// assert_eq!((status, uptime, trial.ticks()), (Status::Failure, Micros::from_secs(3_600), 2));
    /// ```
    #[track_caller]
    pub fn fast_forward<R>(
        &mut self,
        time: Micros,
        period: Micros,
        mut step: impl FnMut(&mut Self, Micros, &mut Alarm<'_>) -> R,
    ) -> Status {
        let (mut left, mut slept) = (time, Micros(0));
        loop {
            let (mut alarm, alarmed) = (Alarm::new(period), self.alarmed_ticks);
            self.take_step(&mut |trial| step(trial, slept, &mut alarm));
            if self.alarmed_ticks == alarmed {
                self.fail("a step of `fast_forward` must call `tick_with_alarm`, not `tick`");
            }
            if let Some(result @ (Status::Success | Status::Failure)) = self.status {
                return result;
            }
            let asked = alarm.sleep();
            if left == Micros(0) && asked != Some(Micros(0)) {
                return Status::Running;
            }
            slept = asked.map_or(left, |asked| asked.min(left));
            left -= slept;
        }
    }
}
