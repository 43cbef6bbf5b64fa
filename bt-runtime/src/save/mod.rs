//! Saving a tree in the middle of a run, with serde.
//!
//! Either attribute, on a tree and on its subtrees, makes it `Serialize` and `Deserialize`:
//!
//! - `#[save]` writes a compact snapshot, for the same tree to read. It needs no allocator.
//! - `#[save(durable)]` writes a save that later versions of the tree can open. It needs the `alloc`
//!   feature, and `Migrated` tells what a patch has cost.
//!
//! [`Stamped`] carries a tree's timers over to a clock that has started again.
//!
//! ```
//! use bt_runtime::save::Stamped;
//! use bt_runtime::{Micros, Status, behavior_tree};
//!
//! behavior_tree! {
//!     #[save]
//!     tree Nap(time: &Micros) { clock = *time; wait(10s) }
//! }
//!
//! let mut tree = Nap::new();
//! tree.tick(&Micros::from_secs(500));
//! let json = serde_json::to_string(&Stamped::new(&tree, Micros::from_secs(507))).unwrap();
//!
//! let saved: Stamped<Nap> = serde_json::from_str(&json).unwrap();
//! let mut tree = saved.restore_at(Micros(0));
//! assert_eq!(tree.tick(&Micros::from_secs(2)), Status::Running);
//! assert_eq!(tree.tick(&Micros::from_secs(3)), Status::Success);
//! ```

mod detached;
mod digest;
#[cfg(feature = "alloc")]
mod durable;
#[cfg(feature = "alloc")]
mod migrated;
mod outline;
pub(crate) mod parts;
mod read;
mod rest;
mod shift;
mod sources;
mod stamped;
mod values;
mod waiting;
mod write;

use core::fmt;

use serde::de::{Deserialize, DeserializeOwned, Deserializer};
use serde::ser::Serialize;

use crate::engine::Subtree;
use crate::{Micros, Tree};
#[cfg(feature = "alloc")]
pub use migrated::{Loss, LossKind, Migrated};
use parts::SavedAlone;
use shift::Shift;
pub use stamped::Stamped;

/// The format that `#[save]` writes.
const VERSION: u32 = 1;
/// The format that `#[save(durable)]` writes.
const DURABLE_VERSION: u32 = 2;

/// The fields of a plain save, in order.
const FIELDS: &[&str] = &["version", "shape", "blackboard", "blackboard_check", "state", "check"];

/// The field that follows `version` in a durable save.
const CONTENT: &str = "durable";

/// A tree with `#[save]` or `#[save(durable)]` that can be ticked alone. It is sealed, as [`Tree`] is.
#[diagnostic::on_unimplemented(message = "`{Self}` cannot be saved", label = "needs `#[save]`")]
pub trait Save: Tree + Serialize + DeserializeOwned + SavedAlone {
    /// Moves every timer of the tree and its subtrees, for a clock that read `saved_at` when the
    /// tree was saved and reads `restored_at` now. [`Stamped`] calls this for you.
    ///
    /// It also moves each saved blackboard field that is a [`Cooldown`](crate::cooldown::Cooldown), or
    /// an array or a `Cell` of them. Any other time that you keep is yours to move.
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
        self.shift_all(Shift { from: saved_at.into(), to: restored_at.into() });
    }
}

#[diagnostic::do_not_recommend]
impl<T: Tree + Serialize + DeserializeOwned + SavedAlone> Save for T {}

/// Why a save that could be read was not restored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum RestoreError {
    /// It is in a format that this tree cannot read: 2 is that of `#[save(durable)]`.
    Version(u32),
    /// It is a plain save from a tree with other nodes or blackboard fields. [`BlackboardOnly`] still reads it.
    Shape,
    /// Its values are not those that were saved. In a plain save, their types may have changed, or the
    /// format may have altered one, as JSON does `Some(None)`.
    Damaged,
    /// It is a durable save with no value that fits this value parameter of the tree.
    /// [`BlackboardOnly`] still reads it.
    Parameter(&'static str),
}

impl fmt::Display for RestoreError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Version(DURABLE_VERSION) => f.write_str(
                "this save has format version 2, which only a tree with `#[save(durable)]` can read",
            ),
            Self::Version(version) => write!(
                f,
                "this save has format version {version}, which this version of the library cannot read"
            ),
            Self::Parameter(name) => write!(
                f,
                "this save has no value that fits the tree's parameter `{name}`; \
                 `BlackboardOnly` can restore its blackboard"
            ),
            Self::Shape => f.write_str(
                "this save is from a tree of another shape; `BlackboardOnly` can restore its blackboard",
            ),
            Self::Damaged => f.write_str(
                "this save is damaged, a type in it has changed, or its format has altered a value: \
                 it does not match its checksum",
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
/// longer has is skipped, if the save is durable or the format can skip values, as JSON can and
/// postcard cannot.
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
    #[cfg(feature = "alloc")]
    pub use super::durable::{Opener, serialize_durable};
    pub use super::outline::*;
    pub use super::parts::*;
    pub use super::read::deserialize;
    pub use super::shift::*;
    pub use super::waiting::*;
    pub use super::write::serialize;
}
