//! Runs the [`Sides`] of a node that waits for an outro. They are taken out of its state for that.

use super::{Sides, Sweep, Waits, Watch, move_state};

/// Runs the sides of a state, if it is waiting.
#[inline(always)]
pub fn open_sides<S: Waits>(home: &mut S, run: impl FnOnce(&mut Sides<S>)) {
    if home.is_waiting() {
        run_opened(home, run);
    }
}

#[inline]
fn run_opened<S: Waits>(home: &mut S, run: impl FnOnce(&mut Sides<S>)) {
    let sides = &mut Sides::idle();
    home.give_sides(sides);
    let opened = Opened { home, sides };
    run(opened.sides);
}

/// Puts sides back when it is dropped, also by a panic: the node waits on if the loser is running,
/// and otherwise the winner takes its place.
struct Opened<'a, S: Waits> {
    home: &'a mut S,
    sides: &'a mut Sides<S>,
}

impl<S: Waits> Drop for Opened<'_, S> {
    #[inline]
    fn drop(&mut self) {
        match self.sides.loser.is_running() {
            true => self.home.take_sides(self.sides),
            false => move_state(&mut self.sides.winner, self.home),
        }
    }
}

/// Sweeps a region in which a node may wait. `one` sweeps any other state up to the node that it is
/// given. It first makes the checks of hard guards, and gives the sweep as those have left it.
#[inline(always)]
pub fn sweep_sides<S: Waits, W: Watch>(
    state: &mut S,
    (above, sweep): (u16, Sweep),
    watch: &mut W,
    mut one: impl FnMut(&mut S, (u16, Sweep), &mut W) -> Sweep,
) {
    let sweep = one(state, (above, sweep), watch);
    if W::LINGERS && state.is_waiting() {
        sweep_both(state, (above, sweep), watch, &mut one);
    }
}

/// The state must be waiting.
fn sweep_both<S: Waits, W: Watch>(
    state: &mut S,
    (above, sweep): (u16, Sweep),
    watch: &mut W,
    one: &mut impl FnMut(&mut S, (u16, Sweep), &mut W) -> Sweep,
) {
    let mut waiter = above;
    run_opened(state, |Sides { node, winner, loser, .. }| {
        for side in [&mut *winner, &mut *loser] {
            let sweep = one(side, (*node, sweep), watch);
            if side.is_waiting() {
                sweep_both(side, (*node, sweep), watch, one);
            }
        }
        // A halt drops the node's decision, so it has to hold two sides only while both wind down.
        if !watch.is_pausing(sweep) && !winner.is_running() {
            core::mem::swap(winner, loser);
        }
        waiter = *node;
    });
    watch.swept(sweep, state, waiter, above);
}
