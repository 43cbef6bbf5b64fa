//! What a `control` remembers of halts that take time.

use core::cmp::Ordering;
use core::hash::{Hash, Hasher};

use super::{Sweep, stored};

stored! {
    /// `ROOM` is 1, or 0 with no `try` beneath the control.
    pub struct Halts<const COUNT: usize, const ROOM: usize> {
        /// For each child, whether it has been told to halt and is winding down.
        pending: [[bool; COUNT]; ROOM],
        visited: Visited<COUNT, ROOM>,
    }
}

impl<const COUNT: usize, const ROOM: usize> Halts<COUNT, ROOM> {
    pub const NONE: Self =
        Self { pending: [[false; COUNT]; ROOM], visited: Visited([[false; COUNT]; ROOM]) };

    #[inline(always)]
    pub fn begin_tick(&mut self) {
        self.visited = Self::NONE.visited;
    }

    #[inline(always)]
    pub fn is_pending(&self, child: usize) -> bool {
        self.pending.as_flattened().get(child) == Some(&true)
    }

    #[inline(always)]
    pub fn set_pending(&mut self, child: usize, is_pending: bool) {
        if let Some(pending) = self.pending.as_flattened_mut().get_mut(child) {
            *pending = is_pending;
        }
    }

    /// Notes that the child has its tick, and gives the sweep that would halt it in this one.
    #[inline(always)]
    pub fn visit(&mut self, child: usize) -> Sweep {
        let visited = self.visited.0.as_flattened_mut().get_mut(child);
        Sweep::wind_down(visited.is_some_and(|visited| core::mem::replace(visited, true)))
    }

    /// How a sweep of the control goes over this child, which may have been left out of its tick.
    #[inline(always)]
    pub fn pass_on(&mut self, child: usize, sweep: Sweep) -> Sweep {
        match sweep {
            Sweep::WindDownAgain if ROOM > 0 => self.visit(child),
            Sweep::WindDown => {
                self.visit(child);
                sweep
            }
            _ => sweep,
        }
    }
}

/// The children that were ticked or swept in the control's latest tick. That means nothing once the
/// tick is over, so it is not saved, and all values are equal.
#[derive(Clone, Copy, Debug, Eq)]
struct Visited<const COUNT: usize, const ROOM: usize>([[bool; COUNT]; ROOM]);

impl<const COUNT: usize, const ROOM: usize> PartialEq for Visited<COUNT, ROOM> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<const COUNT: usize, const ROOM: usize> Ord for Visited<COUNT, ROOM> {
    fn cmp(&self, _: &Self) -> Ordering {
        Ordering::Equal
    }
}

impl<const COUNT: usize, const ROOM: usize> PartialOrd for Visited<COUNT, ROOM> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<const COUNT: usize, const ROOM: usize> Hash for Visited<COUNT, ROOM> {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}
