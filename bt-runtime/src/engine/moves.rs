//! Writes states without leaving a copy in the caller's frame.
//!
//! Unoptimised code gives every temporary a place of its own on the stack, so a tick that built its
//! states itself would need room for hundreds. These have frames of their own, unless optimised.

use core::mem::replace;

use super::State;

/// `make` is a closure, or the name of a variant without fields.
#[cfg_attr(debug_assertions, inline)]
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn store<S>(place: &mut S, make: impl FnOnce() -> S) {
    *place = make();
}

#[cfg_attr(debug_assertions, inline)]
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn clear<S: State>(place: &mut S) {
    *place = S::idle();
}

#[cfg_attr(debug_assertions, inline)]
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn take_state<S: State>(place: &mut S) -> S {
    replace(place, S::idle())
}

/// Leaves `from` idle.
#[cfg_attr(debug_assertions, inline)]
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn move_state<S: State>(from: &mut S, to: &mut S) {
    *to = take_state(from);
}

/// A variant whose one field is the state of a region, which is idle.
#[cfg_attr(debug_assertions, inline)]
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn around_idle<S, Inner: State>(variant: impl FnOnce(Inner) -> S) -> S {
    variant(Inner::idle())
}

/// As [`store`], for the commonest kind of frame. It spares rustc a closure.
#[cfg_attr(debug_assertions, inline)]
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn store_frame<S, Value, Inner: State>(
    place: &mut S,
    variant: impl FnOnce(Value, Inner) -> S,
    value: Value,
) {
    *place = variant(value, Inner::idle());
}

/// As [`store_frame`], for a leaf.
#[cfg_attr(debug_assertions, inline)]
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn store_leaf<S, Value>(place: &mut S, variant: impl FnOnce(Value) -> S, value: Value) {
    *place = variant(value);
}
