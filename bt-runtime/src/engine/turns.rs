//! Holds a [`Control`](crate::Control) to the rules for one tick.

use super::{Sweep, Watch};
use crate::{Control, Last, Status, Step, Turn};

/// Steps a control, or has it follow a sweep. See [`drive_task`](super::drive_task).
#[inline(always)]
#[rustfmt::skip]
pub fn drive_control<C: Control<Ctx>, Ctx>( // List what its `impl Control<…>` takes: `control(value, me, world)`.
    control: &mut C,
    ctx: Ctx,
    turn: Result<Turn, Sweep>,
    watch: &mut impl Watch,
) -> Step {
    match turn {
        Ok(turn) => return watch.step_control(control, ctx, turn),
        Err(sweep) if !watch.is_pausing(sweep) => control.halt(ctx),
        Err(Sweep::Pause) => control.on_branch_pause(ctx),
        Err(Sweep::Resume) => control.on_branch_resume(ctx),
        Err(_) => {}
    }
    Step::End(Status::Failure)
}

pub struct Turns<const N: usize> {
    ticked: [bool; N],
    halted: [bool; N],
    refused: bool,
    /// The children have been halted for a result, as far as they could be.
    has_ended: bool,
    last: Last,
}

impl<const N: usize> Turns<N> {
    pub const BEGIN: Self = Self {
        ticked: [false; N],
        halted: [false; N],
        refused: false,
        has_ended: false,
        last: Last::Began,
    };

    #[inline]
    pub fn turn(&self) -> Turn {
        Turn::new(N, self.last)
    }

    /// The step to carry out, or `None` if it is refused and the control is to be asked again.
    #[inline]
    pub fn admit(&mut self, step: Step, protected: impl FnOnce(usize) -> bool) -> Option<Step> {
        let done = match step {
            Step::End(_) => return Some(step),
            Step::Tick(child) => self.ticked.get_mut(child),
            Step::Halt(child) => {
                self.last = Last::Halted(child);
                self.halted.get_mut(child).filter(|_| !protected(child))
            }
        };
        if done.is_some_and(|done| !core::mem::replace(done, true)) {
            return Some(step);
        }
        self.refuse().then_some(Step::End(Status::Running))
    }

    /// Says whether that ends the tick.
    #[inline]
    fn refuse(&mut self) -> bool {
        self.last = Last::Refused;
        core::mem::replace(&mut self.refused, true)
    }

    /// Answers a step that swept a child, which may still be winding down. Says whether that ends the
    /// tick.
    #[inline]
    pub fn swept(&mut self, step: Step, lingers: bool) -> bool {
        match step {
            Step::Tick(child) if lingers => self.ticked(child, Status::Running),
            Step::Tick(child) => self.ticked(child, Status::Failure),
            _ if lingers && !self.has_ended => return self.refuse(),
            _ => {}
        }
        false
    }

    /// Notes that children are left after the halts for a result. Says whether those that are
    /// protected have had their tick.
    #[inline]
    pub fn end(&mut self) -> bool {
        self.last = Last::Began;
        core::mem::replace(&mut self.has_ended, true)
    }

    /// The next step once the control has given a result that waits for some children. Those that
    /// wind down come first, through `End`, and then those that are protected.
    #[inline]
    pub fn wind_down(&mut self, succeeded: bool, protected: impl Fn(usize) -> bool) -> Step {
        match core::mem::replace(&mut self.last, Last::Began) {
            Last::Ticked(child, Status::Running) if !protected(child) => return Step::Halt(child),
            _ if !self.has_ended => return Step::End(succeeded.into()),
            _ => {}
        }
        for (child, ticked) in self.ticked.iter_mut().enumerate() {
            if protected(child) && !core::mem::replace(ticked, true) {
                return Step::Tick(child);
            }
        }
        Step::End(succeeded.into())
    }

    #[inline]
    pub fn ticked(&mut self, child: usize, status: Status) {
        self.last = Last::Ticked(child, status);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_child_is_ticked_and_halted_once_and_a_second_refusal_ends_the_tick() {
        let mut turns = Turns::<2>::BEGIN;
        assert_eq!(turns.admit(Step::Tick(1), |_| false), Some(Step::Tick(1)));
        assert_eq!(turns.admit(Step::Halt(1), |_| false), Some(Step::Halt(1)));
        assert_eq!(turns.turn().last, Last::Halted(1));
        assert_eq!(turns.admit(Step::Tick(1), |_| false), None);
        assert_eq!(turns.turn().last, Last::Refused);
        assert_eq!(turns.admit(Step::Halt(2), |_| false), Some(Step::End(Status::Running)));
    }

    #[test]
    fn a_protected_child_is_not_halted() {
        let mut turns = Turns::<1>::BEGIN;
        assert_eq!(turns.admit(Step::Halt(0), |_| true), None);
    }

    #[test]
    fn after_a_verdict_a_protected_child_runs_until_it_can_be_halted() {
        let mut turns = Turns::<2>::BEGIN;
        assert_eq!(turns.wind_down(true, |child| child == 1), Step::End(Status::Success));
        assert!(!turns.end());
        assert_eq!(turns.wind_down(true, |child| child == 1), Step::Tick(1));
        turns.ticked(1, Status::Running);
        assert_eq!(turns.wind_down(true, |_| false), Step::Halt(1));
        assert_eq!(turns.wind_down(true, |_| false), Step::End(Status::Success));
    }
}
