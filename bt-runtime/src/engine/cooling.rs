//! Reads and starts a [`Cooldown`] of the user's.

use core::cell::Cell;

use super::{Deadline, Sleep};
use crate::cooldown::Cooldown;

#[diagnostic::on_unimplemented(
    message = "a cooldown cannot keep its time in `{Self}`",
    label = "expected a `bt_runtime::cooldown::Cooldown`, a `&mut` of one, or a `&Cell` of one"
)]
pub trait Cools {
    fn cell(&mut self) -> &Cell<Cooldown>;
}

#[diagnostic::do_not_recommend]
impl Cools for Cooldown {
    #[inline(always)]
    fn cell(&mut self) -> &Cell<Self> {
        Cell::from_mut(self)
    }
}

#[diagnostic::do_not_recommend]
impl Cools for &mut Cooldown {
    #[inline(always)]
    fn cell(&mut self) -> &Cell<Cooldown> {
        Cell::from_mut(self)
    }
}

#[diagnostic::do_not_recommend]
impl Cools for &Cell<Cooldown> {
    #[inline(always)]
    fn cell(&mut self) -> &Cell<Cooldown> {
        self
    }
}

/// Keeps it cooling at least until `until`, and gives when it is ready. With one function to read
/// and to start it, rustc reports a wrong type only once.
#[inline(always)]
pub fn cool_shared(shared: &mut impl Cools, until: Deadline, watch: &mut impl Sleep) -> Deadline {
    let cell = shared.cell();
    let mut ready = Deadline(cell.get().ready_at);
    if until > ready {
        watch.start_cooling(&mut ready, until);
        cell.set(Cooldown { ready_at: ready.0 });
    }
    ready
}
