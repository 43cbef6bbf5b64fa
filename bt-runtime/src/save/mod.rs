//! Saving a tree in the middle of a run, with serde.
//!
//! `#[save]` on a tree and on its subtrees makes it `Serialize` and `Deserialize`. A restored tree
//! goes on exactly as one that was never saved.
//!
//! ```
//! use bt_runtime::{Status, behavior_tree};
//!
//! behavior_tree! {
//!     #[save]
//!     tree Nap() { wait_ticks(2) }
//! }
//!
//! let mut tree = Nap::new();
//! tree.tick();
//! let json = serde_json::to_string(&tree).unwrap();
//! let mut restored: Nap = serde_json::from_str(&json).unwrap();
//! assert_eq!([restored.tick(), restored.tick()], [Status::Running, Status::Success]);
//! ```

mod detached;
mod digest;
pub(crate) mod parts;
mod read;
mod rest;
mod values;
mod waiting;
mod write;

use core::fmt;

use serde::de::{Deserialize, DeserializeOwned, Deserializer};
use serde::ser::Serialize;

use crate::engine::{Stateless, Subtree};
use crate::{Micros, Tree};
use parts::{SavedAlone, Shift};

/// The version of the format that is written, and the only one so far.
const VERSION: u32 = 1;

/// The fields of a save, in order.
const FIELDS: &[&str] = &["version", "shape", "blackboard", "blackboard_check", "state", "check"];

/// A tree with `#[save]` that can be ticked alone. It is sealed, as [`Tree`] is.
#[diagnostic::on_unimplemented(message = "`{Self}` cannot be saved", label = "needs `#[save]`")]
pub trait Save: Tree + Serialize + DeserializeOwned + SavedAlone {
    /// Moves every timer of the tree and its subtrees, for a clock that read `saved_at` when the
    /// tree was saved and reads `restored_at` now. Times kept in blackboards, tasks or `let`s are
    /// yours to move.
    ///
    /// ```
    /// use bt_runtime::save::Save;
    /// use bt_runtime::{Micros, Status, behavior_tree};
    ///
    /// behavior_tree! {
    ///     #[save]
    ///     tree Nap(time: &Micros) { clock = *time; wait(10s) }
    /// }
    ///
    /// let mut tree = Nap::new();
    /// tree.tick(&Micros::from_secs(500));
    /// tree.shift_timers(Micros::from_secs(507), Micros(0));
    /// assert_eq!(tree.tick(&Micros::from_secs(3)), Status::Success);
    /// ```
    fn shift_timers(&mut self, saved_at: impl Into<Micros>, restored_at: impl Into<Micros>) {
        let shift = Shift { from: saved_at.into(), to: restored_at.into() };
        let (lasting, run) = self.timers();
        Self::shift_lasting(lasting, shift);
        Self::shift_run::<Stateless, 0>(run, shift);
    }
}

#[diagnostic::do_not_recommend]
impl<T: Tree + Serialize + DeserializeOwned + SavedAlone> Save for T {}

/// Why a save that could be read was not restored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum RestoreError {
    /// It is in a format that this version of the library does not know.
    Version(u32),
    /// It comes from a tree with other nodes or blackboard fields. [`BlackboardOnly`] still reads it.
    Shape,
    /// Its values are not those that were saved, or their types have changed.
    Damaged,
}

impl fmt::Display for RestoreError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Version(version) => write!(
                f,
                "this save has format version {version}, but only version {VERSION} can be read here"
            ),
            Self::Shape => f.write_str(
                "this save is from a tree of another shape; `BlackboardOnly` can restore its blackboard",
            ),
            Self::Damaged => f.write_str(
                "this save is damaged, or a type in it has changed: its values do not match their checksum",
            ),
        }
    }
}

impl core::error::Error for RestoreError {}

/// Deserializes as a tree, or as the reason why the save does not fit it. Use it to tell the
/// reasons apart, or with a format such as postcard whose errors carry no text.
///
/// Such a format cannot skip a save that does not fit, so the input is then read to its end, and
/// whatever follows the save is an error. The same goes for [`BlackboardOnly`].
///
/// ```
/// use bt_runtime::behavior_tree;
/// use bt_runtime::save::{RestoreError, Restored};
///
/// behavior_tree! {
///     #[save] tree Before() { wait_ticks(1) }
///     #[save] tree After() { invert { wait_ticks(1) } }
/// }
///
/// let json = serde_json::to_string(&Before::new()).unwrap();
/// let Restored(tree) = serde_json::from_str::<Restored<After>>(&json).unwrap();
/// assert_eq!(tree.err(), Some(RestoreError::Shape));
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Restored<T>(pub Result<T, RestoreError>);

impl<'de, T: Save> Deserialize<'de> for Restored<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read::whole(deserializer).map(Self)
    }
}

/// Deserializes as the blackboard of a save, whatever has happened to the tree since.
///
/// Fields go by name. One that the save lacks takes its initial value. One that the blackboard no
/// longer has is skipped, if the format can skip values, as JSON can and postcard cannot.
///
/// ```
/// use bt_runtime::behavior_tree;
/// use bt_runtime::save::BlackboardOnly;
///
/// behavior_tree! {
///     #[save] tree Before() { blackboard { gold: u32 = 7 } wait_ticks(1) }
///     #[derive(Debug)]
///     #[save] tree After() { blackboard { gems: u8 = 1, gold: u32 } invert { wait_ticks(1) } }
/// }
///
/// let json = serde_json::to_string(&Before::new()).unwrap();
/// let saved: BlackboardOnly<After> = serde_json::from_str(&json).unwrap();
/// assert_eq!(format!("{saved:?}"), "BlackboardOnly(AfterBlackboard { gems: 1, gold: 7 })");
///
/// let mut tree = After::new();
/// tree.blackboard = saved.0;
/// assert_eq!((tree.blackboard.gems, tree.blackboard.gold), (1, 7));
/// ```
pub struct BlackboardOnly<T: Save>(pub <T as Subtree>::Blackboard);

impl<T: Save<Blackboard: fmt::Debug>> fmt::Debug for BlackboardOnly<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("BlackboardOnly").field(&self.0).finish()
    }
}

impl<'de, T: Save> Deserialize<'de> for BlackboardOnly<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read::blackboard::<T, D>(deserializer).map(Self)
    }
}

#[doc(hidden)]
pub mod __private {
    pub use core::result::Result::{self, Err, Ok};

    pub use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub use super::detached::*;
    pub use super::parts::*;
    pub use super::read::deserialize;
    pub use super::waiting::*;
    pub use super::write::serialize;
}
