//! Holds a [`Control`](crate::Control) to the rules for one tick.

use crate::{Last, Status, Step, Turn};

pub struct Turns<const N: usize> {
    ticked: [bool; N],
    halted: [bool; N],
    refused: bool,
    last: Last,
}

impl<const N: usize> Turns<N> {
    pub const BEGIN: Self =
        Self { ticked: [false; N], halted: [false; N], refused: false, last: Last::Began };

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
        self.last = Last::Refused;
        core::mem::replace(&mut self.refused, true).then_some(Step::End(Status::Running))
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
        assert_eq!(Turns::<1>::BEGIN.admit(Step::Halt(0), |_| true), None);
    }
}
