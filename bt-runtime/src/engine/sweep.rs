//! A *sweep* goes over the running nodes of a branch, children first, to halt, pause or resume them.

use super::{Deadline, NO_NODE, Now, State, Watch, stored};

#[derive(Clone, Copy, PartialEq)]
pub enum Sweep {
    /// Halts at once. It starts no outro, and cuts short those that run.
    Halt,
    /// Halts all but the outros, which get their tick. It is made in each tick until the branch is idle.
    WindDown,
    /// As `WindDown`, in a branch that has had its tick: only an outro that starts now is ticked.
    WindDownAgain,
    Pause,
    Resume,
    /// Readies a paused branch to wind down: its timers run again, and only its outros are resumed.
    Thaw,
}

impl Sweep {
    #[inline(always)]
    pub fn wind_down(has_had_its_tick: bool) -> Self {
        if has_had_its_tick { Self::WindDownAgain } else { Self::WindDown }
    }

    /// Whether a sweep that `above` has ordered is the first to pass a hard check at `node` in this
    /// tick. The two are on one path.
    #[inline(always)]
    pub fn is_first_at(self, node: u16, above: u16) -> bool {
        self == Self::WindDown && (above == NO_NODE || node > above)
    }

    /// How it goes over an outro that is running.
    #[inline(always)]
    pub fn of_outro(self) -> Self {
        if self == Self::Thaw { Self::Resume } else { self }
    }
}

/// How a sweep goes on beneath a hard `timeout`: as a hard halt, if the time is up.
#[inline(always)]
pub fn past_hard_timeout<W: Watch>(
    sweep: Sweep,
    deadline: &Deadline,
    now: Now,
    child: &impl State,
    watch: &mut W,
) -> Sweep {
    if !(W::LINGERS && sweep == Sweep::WindDown && child.holds_try()) {
        sweep
    } else if deadline.passed(now) {
        watch.time_out(deadline, watch.mark_needs());
        Sweep::Halt
    } else {
        watch.need_tick_at(deadline, now);
        sweep
    }
}

/// What stands anywhere in a whole tree. Its subtrees compile to nothing for what it lacks.
pub trait Uses {
    /// A `try`.
    const LINGERS: bool;
    /// A `priority(resume)`.
    const PAUSES: bool;
}

pub struct Using<const LINGERS: bool, const PAUSES: bool>;

impl<const LINGERS: bool, const PAUSES: bool> Uses for Using<LINGERS, PAUSES> {
    const LINGERS: bool = LINGERS;
    const PAUSES: bool = PAUSES;
}

/// For a tree that is a task in a paused branch of another.
pub struct PausedFromOutside<U>(U);

impl<U: Uses> Uses for PausedFromOutside<U> {
    const LINGERS: bool = U::LINGERS;
    const PAUSES: bool = true;
}

stored! {
    /// What a node keeps only while it waits for an outro. `ROOM` is 1, or 0 with no `try` beneath it.
    pub struct Spare<T, const ROOM: usize>([Option<T>; ROOM]);
}

impl<T, const ROOM: usize> Spare<T, ROOM> {
    pub const EMPTY: Self = Self([const { None }; ROOM]);

    #[inline]
    pub fn of(value: T) -> Self {
        let mut spare = Self::EMPTY;
        if let Some(place) = spare.0.first_mut() {
            *place = Some(value);
        }
        spare
    }

    #[inline(always)]
    pub fn get(&self) -> Option<&T> {
        self.0.first()?.as_ref()
    }

    #[inline(always)]
    pub fn get_mut(&mut self) -> Option<&mut T> {
        self.0.first_mut()?.as_mut()
    }

    #[inline(always)]
    pub fn take(&mut self) -> Option<T> {
        self.0.first_mut()?.take()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spare_without_room_holds_nothing_and_takes_no_bytes() {
        assert_eq!((Spare::<u8, 0>::of(7).take(), Spare::<u8, 1>::of(7).take()), (None, Some(7)));
        assert_eq!(size_of::<Spare<u64, 0>>(), 0);
    }
}
