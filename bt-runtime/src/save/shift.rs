//! Moves a tree's timers from one clock to another.

#![doc(hidden)]

use core::cell::Cell;

use super::parts::{Run, Saved};
use crate::Micros;
use crate::cooldown::Cooldown;
use crate::engine::Stateless;

#[derive(Clone, Copy)]
pub struct Shift {
    pub(super) from: Micros,
    pub(super) to: Micros,
}

pub fn shift_parts<T: Saved>(
    blackboard: &mut T::Blackboard,
    lasting: &mut T::Lasting,
    run: &mut Run<T>,
    shift: Shift,
) {
    shift_memory::<T>(blackboard, lasting, shift);
    T::shift_run::<Stateless, 0>(run, shift);
}

pub fn shift_memory<T: Saved>(
    blackboard: &mut T::Blackboard,
    lasting: &mut T::Lasting,
    shift: Shift,
) {
    T::shift_fields(blackboard, shift);
    T::shift_lasting(lasting, shift);
}

/// A blackboard field. rustc prefers the inherent `__shift`, which only cooldowns have.
pub struct Field<'a, T>(pub &'a mut T);

pub trait HoldsNoTimer: Sized {
    fn __shift(self, _: Shift) {}
}

impl<T> HoldsNoTimer for Field<'_, T> {}

impl Field<'_, Cooldown> {
    pub fn __shift(self, Shift { from, to }: Shift) {
        self.0.shift(from, to);
    }
}

impl Field<'_, Cell<Cooldown>> {
    pub fn __shift(self, shift: Shift) {
        Field(self.0.get_mut()).__shift(shift);
    }
}

impl<const N: usize> Field<'_, [Cooldown; N]> {
    pub fn __shift(self, shift: Shift) {
        self.0.iter_mut().for_each(|cooldown| Field(cooldown).__shift(shift));
    }
}
