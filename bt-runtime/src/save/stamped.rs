//! A save that knows when it was made.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{RestoreError, Restored, Save};
use crate::cooldown::Cooldown;
use crate::{Micros, checksum};

/// A tree, with the reading of its clock when it was saved. It gives the tree back only for a new
/// reading, so that each timer has the time left that it had then.
///
/// Save a `Stamped<&T>`, and read a `Stamped<T>`. In place of a tree it can hold a [`Restored`] or a
/// `Migrated` one, or a shared [`Cooldown`]. The [module](super) has an example.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Stamped<T> {
    saved_at: Micros,
    saved: T,
}

impl<T> Stamped<T> {
    /// For saving, when the tree's clock reads `now`.
    pub fn new(tree: T, now: impl Into<Micros>) -> Self {
        Self { saved_at: now.into(), saved: tree }
    }

    /// What the clock read when it was saved. To count the time in between, as on a device with a
    /// calendar clock, restore it at this reading.
    pub fn saved_at(&self) -> Micros {
        self.saved_at
    }

    /// Gives the tree, with its timers moved to a clock that reads `now`.
    #[must_use]
    pub fn restore_at(mut self, now: impl Into<Micros>) -> T
    where
        T: Timed,
    {
        self.saved.move_timers(self.saved_at, now.into());
        self.saved
    }
}

/// It cannot be named outside the crate, which seals it.
#[diagnostic::on_unimplemented(
    message = "`Stamped` cannot move the timers of `{Self}`",
    label = "expected a tree with `#[save]`, a `Migrated` or `Restored` one, or a `Cooldown`",
    note = "stamp each tree of a collection: `Vec<Stamped<T>>`"
)]
pub trait Timed {
    fn move_timers(&mut self, from: Micros, to: Micros);
}

#[diagnostic::do_not_recommend]
impl<T: Save> Timed for T {
    fn move_timers(&mut self, from: Micros, to: Micros) {
        self.shift_timers(from, to);
    }
}

impl<T: Save> Timed for Restored<T> {
    fn move_timers(&mut self, from: Micros, to: Micros) {
        self.0.iter_mut().for_each(|tree| tree.shift_timers(from, to));
    }
}

impl Timed for Cooldown {
    fn move_timers(&mut self, from: Micros, to: Micros) {
        self.shift(from, to);
    }
}

/// The tree comes last, since a [`Restored`] may read the input to its end.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Stamped")]
struct Fields<T> {
    saved_at: u64,
    check: u32,
    tree: T,
}

fn check(saved_at: u64) -> u32 {
    checksum::hash(checksum::START, &saved_at.to_le_bytes())
}

impl<T: Serialize> Serialize for Stamped<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let saved_at = self.saved_at.0;
        Fields { saved_at, check: check(saved_at), tree: &self.saved }.serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Stamped<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let fields = Fields::deserialize(deserializer)?;
        if fields.check != check(fields.saved_at) {
            return Err(de::Error::custom(RestoreError::Damaged));
        }
        Ok(Self::new(fields.tree, Micros(fields.saved_at)))
    }
}
