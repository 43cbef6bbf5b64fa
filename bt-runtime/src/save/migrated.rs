//! A restored tree, with what a patch has cost it.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::stamped::Timed;
use super::{Save, read};
use crate::Micros;

/// Deserializes as a tree does, and also lists what was dropped from the save. It serializes as its
/// tree.
///
/// ```
/// use bt_runtime::behavior_tree;
/// use bt_runtime::save::Migrated;
///
/// behavior_tree! {
///     #[save(durable)]
///     tree Before() { finally(()) "cast" { wait_ticks(9) } }
///     #[save(durable)]
///     tree After() { wait_until(false) }
/// }
///
/// let mut tree = Before::new();
/// tree.tick();
/// let json = serde_json::to_string(&tree).unwrap();
///
/// let Migrated { losses, .. } = serde_json::from_str::<Migrated<After>>(&json).unwrap();
/// assert_eq!(losses[0].to_string(), "cast: the cleanup of a `finally` will never run");
/// assert_eq!(losses[1].to_string(), "cast: a running `wait_ticks` was dropped");
/// ```
#[derive(Clone, Debug)]
pub struct Migrated<T> {
    /// The restored tree.
    pub tree: T,
    /// Empty if nothing was dropped.
    pub losses: Vec<Loss>,
}

impl<'de, T: Save> Deserialize<'de> for Migrated<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read::migrated(deserializer)
    }
}

impl<T: Save> Serialize for Migrated<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.tree.serialize(serializer)
    }
}

impl<T: Save> Timed for Migrated<T> {
    fn move_timers(&mut self, from: Micros, to: Micros) {
        self.tree.shift_timers(from, to);
    }
}

/// Something that was in a save, and is not in the restored tree. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Loss {
    /// What was dropped.
    pub kind: LossKind,
    /// The labels of the node and of those above it in the tree that was saved, as in `hunt/chase`. A
    /// subtree without a label stands under its tree's name. Past 256 bytes, the start is left out.
    pub path: String,
    /// The name of the field or parameter, or else the node's keyword.
    pub name: String,
}

/// What a [`Loss`] is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LossKind {
    /// A running node was dropped without a halt.
    Run,
    /// A `finally` was dropped without its cleanup.
    Finally,
    /// A `try` was dropped before its outro had ended.
    Outro,
    /// A node's lasting state was dropped, such as that a `once` had succeeded.
    Lasting,
    /// A blackboard field, a value parameter or a stored value was dropped.
    Value,
    /// A value was kept, but its type no longer has a place for some part of it.
    PartOfValue,
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { kind, path, name } = self;
        if !path.is_empty() {
            write!(f, "{path}: ")?;
        }
        match kind {
            LossKind::Run => write!(f, "a running `{name}` was dropped"),
            LossKind::Finally => f.write_str("the cleanup of a `finally` will never run"),
            LossKind::Outro => f.write_str("the outro of a `try` will never run to its end"),
            LossKind::Lasting => write!(f, "what a `{name}` remembered was dropped"),
            LossKind::Value => write!(f, "the value of `{name}` was dropped"),
            LossKind::PartOfValue => write!(f, "part of the value of `{name}` was dropped"),
        }
    }
}
