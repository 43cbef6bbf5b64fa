//! Reads a save, whole or for its blackboard. Nothing is given out until its checksum agrees. The
//! content of a durable one goes on to its tree's `Opener`.

use core::fmt;
use core::marker::PhantomData;

use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::digest::Checksum;
#[cfg(feature = "alloc")]
use super::durable::Content;
use super::parts::{Run, SavedAlone};
use super::rest::{FIELDS_AND_SPARES, Listed};
use super::sources::{Entry, List};
use super::{CONTENT, DURABLE_VERSION, FIELDS, RestoreError, VERSION};
use crate::engine::{Stateless, Subtree};

/// A tree's `Deserialize`.
pub fn deserialize<'de, T: SavedAlone, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<T, D::Error> {
    Found::<T>::read(deserializer, Wanted::Tree)?.tree().map_err(de::Error::custom)
}

#[cfg(feature = "alloc")]
pub fn migrated<'de, T: SavedAlone, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<super::Migrated<T>, D::Error> {
    Found::<T>::read(deserializer, Wanted::Tree)?.migrated().map_err(de::Error::custom)
}

pub fn whole<'de, T: SavedAlone, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Result<T, RestoreError>, D::Error> {
    Ok(Found::<T>::read(deserializer, Wanted::TreeOrReason)?.tree())
}

pub fn blackboard<'de, T: SavedAlone, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<T::Blackboard, D::Error> {
    let mut save = Found::<T>::read(deserializer, Wanted::Blackboard)?;
    #[cfg(feature = "alloc")]
    if let Some((opener, content)) = T::OPENER.zip(save.durable_content()) {
        return (opener.blackboard)(&content.0).map_err(de::Error::custom);
    }
    save.checked_blackboard().map_err(de::Error::custom)
}

type State<T> = (<T as Subtree>::Arguments, <T as Subtree>::Lasting, Run<T>);

#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    /// Anything else is an error, after which nothing more is read.
    Tree,
    TreeOrReason,
    Blackboard,
}

/// The index of `state` in [`FIELDS`]. The fields before it are enough for the blackboard.
const STATE: usize = 4;

/// What a durable tree asks a format for: the fields of either form.
const EITHER_FORM: &[&str] =
    &[FIELDS[0], FIELDS[1], FIELDS[2], FIELDS[3], FIELDS[4], FIELDS[5], CONTENT];

/// No tree is durable, so none reads this.
#[cfg(not(feature = "alloc"))]
type Content = IgnoredAny;

/// The fields of a save that have been read so far.
struct Found<T: SavedAlone> {
    wanted: Wanted,
    /// Of nothing yet.
    start: Checksum,
    refusal: Option<RestoreError>,
    is_same_shape: bool,
    /// Both the tree and the save are.
    is_durable: bool,
    content: Option<Content>,
    /// Each with the checksum of what was read; for the blackboard, none if a field was skipped.
    blackboard: Option<(T::Blackboard, Option<Checksum>)>,
    state: Option<(State<T>, Checksum)>,
    blackboard_check: Option<u32>,
    check: Option<u32>,
}

impl<T: SavedAlone> Found<T> {
    #[cfg(feature = "alloc")]
    const MAY_BE_DURABLE: bool = T::OPENER.is_some();
    #[cfg(not(feature = "alloc"))]
    const MAY_BE_DURABLE: bool = false;
    const NAMES: &[&str] = if Self::MAY_BE_DURABLE { EITHER_FORM } else { FIELDS };

    fn read<'de, D: Deserializer<'de>>(deserializer: D, wanted: Wanted) -> Result<Self, D::Error> {
        let is_text = deserializer.is_human_readable();
        let nothing = Self {
            wanted,
            start: Checksum::new(is_text),
            refusal: None,
            is_same_shape: false,
            is_durable: false,
            content: None,
            blackboard: None,
            state: None,
            blackboard_check: None,
            check: None,
        };
        let fields =
            if is_text || wanted == Wanted::Tree { Self::NAMES } else { FIELDS_AND_SPARES };
        deserializer.deserialize_struct("Save", fields, nothing)
    }

    /// The fields from this index on are not needed.
    fn needed(&self) -> usize {
        match self.refusal {
            Some(_) => 0,
            None if self.is_durable => 1,
            None if self.wanted == Wanted::Blackboard => STATE,
            None => FIELDS.len(),
        }
    }

    fn blackboard_agrees(&self) -> bool {
        match &self.blackboard {
            Some((_, Some(sum))) => sum.agrees_with(self.blackboard_check),
            Some((_, None)) => self.wanted == Wanted::Blackboard,
            None => false,
        }
    }

    /// If so, the types were those that were saved, and the input is at the end of the save.
    fn state_agrees(&self) -> bool {
        self.state.as_ref().is_some_and(|(_, sum)| sum.agrees_with(self.check))
    }

    fn checked_blackboard(&mut self) -> Result<T::Blackboard, RestoreError> {
        let agrees = self.blackboard_agrees();
        match (self.refusal, self.blackboard.take()) {
            (Some(refusal), _) => Err(refusal),
            (_, Some((blackboard, _))) if agrees => Ok(blackboard),
            _ => Err(RestoreError::Damaged),
        }
    }

    #[cfg(feature = "alloc")]
    fn durable_content(&self) -> Option<&Content> {
        self.content.as_ref().filter(|_| self.is_durable)
    }

    #[cfg(feature = "alloc")]
    fn migrated(self) -> Result<super::Migrated<T>, RestoreError> {
        match (T::OPENER, self.durable_content()) {
            (Some(opener), Some(content)) => (opener.tree)(&content.0),
            (Some(opener), None) => (opener.adopt)(self.plain_tree()?),
            (None, _) => {
                Ok(super::Migrated { tree: self.plain_tree()?, losses: Default::default() })
            }
        }
    }

    fn tree(self) -> Result<T, RestoreError> {
        #[cfg(feature = "alloc")]
        if Self::MAY_BE_DURABLE {
            return self.migrated().map(|migrated| migrated.tree);
        }
        self.plain_tree()
    }

    fn plain_tree(mut self) -> Result<T, RestoreError> {
        let (blackboard, agrees) = (self.checked_blackboard()?, self.state_agrees());
        let ((arguments, lasting, run), _) =
            self.state.filter(|_| agrees).ok_or(RestoreError::Damaged)?;
        Ok(T::assemble(blackboard, arguments, lasting, run))
    }

    fn take<'de, A: SeqAccess<'de>>(
        &mut self,
        index: usize,
        fields: &mut Listed<A>,
    ) -> Result<(), A::Error> {
        let field = fields.next(Field { save: self, index })?;
        field.ok_or_else(|| de::Error::missing_field(FIELDS[index]))
    }

    /// Leaves the input at the end of the save, or else with nothing left to misread.
    fn leave<'de, A: SeqAccess<'de>>(&mut self, mut fields: Listed<A>) -> Result<(), A::Error> {
        let Err(error) = fields.skip_rest() else { return Ok(()) };
        if self.wanted == Wanted::Tree {
            return Ok(());
        }
        // The state of a tree of the same shape can be passed by reading it.
        let is_passed = self.wanted == Wanted::Blackboard
            && self.is_same_shape
            && self.refusal.is_none()
            && (STATE..FIELDS.len()).all(|index| self.take(index, &mut fields).is_ok())
            && self.state_agrees();
        if is_passed { Ok(()) } else { fields.use_up_input(error) }
    }
}

impl<'de, T: SavedAlone> Visitor<'de> for Found<T> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a saved behavior tree")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, fields: A) -> Result<Self, A::Error> {
        let (mut fields, mut index) = (Listed::new(fields), 0);
        while index < self.needed() {
            self.take(index, &mut fields)?;
            index += 1;
        }
        if Self::MAY_BE_DURABLE && self.is_durable {
            let content = fields.next(PhantomData)?;
            self.content = Some(content.ok_or_else(|| de::Error::missing_field(CONTENT))?);
        } else if !self.state_agrees() {
            self.leave(fields)?;
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut fields: A) -> Result<Self, A::Error> {
        let mut seen = [false; FIELDS.len()];
        while let Some(index) = fields.next_key_seed(Name(Self::NAMES))? {
            if Self::MAY_BE_DURABLE && index == Some(FIELDS.len()) {
                if self.content.replace(fields.next_value()?).is_some() {
                    return Err(de::Error::duplicate_field(CONTENT));
                }
                continue;
            }
            match index.filter(|&index| index < self.needed()) {
                Some(index) if core::mem::replace(&mut seen[index], true) => {
                    return Err(de::Error::duplicate_field(FIELDS[index]));
                }
                Some(index) => fields.next_value_seed(Field { save: &mut self, index })?,
                None => drop(fields.next_value::<IgnoredAny>()?),
            }
        }
        match seen[..self.needed()].iter().position(|seen| !seen) {
            Some(index) => Err(de::Error::missing_field(FIELDS[index])),
            None if self.is_durable && self.content.is_none() => {
                Err(de::Error::missing_field(CONTENT))
            }
            None => Ok(self),
        }
    }
}

/// Reads a name, and finds it in a list.
struct Name(&'static [&'static str]);

impl<'de> DeserializeSeed<'de> for Name {
    type Value = Option<usize>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl Visitor<'_> for Name {
    type Value = Option<usize>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name of a field")
    }

    fn visit_str<E>(self, name: &str) -> Result<Self::Value, E> {
        Ok(self.0.iter().position(|known| *known == name))
    }
}

/// Reads one of [`FIELDS`].
struct Field<'a, T: SavedAlone> {
    save: &'a mut Found<T>,
    index: usize,
}

impl<'de, T: SavedAlone> DeserializeSeed<'de> for Field<'_, T> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        let (name, save) = (FIELDS[self.index], &mut *self.save);
        let number = match name {
            "blackboard" => return deserializer.deserialize_map(self),
            "state" => return deserializer.deserialize_seq(self),
            _ => de::Deserialize::deserialize(deserializer)?,
        };
        match name {
            "version" if number == DURABLE_VERSION && Found::<T>::MAY_BE_DURABLE => {
                save.is_durable = true
            }
            "version" if number != VERSION => save.refusal = Some(RestoreError::Version(number)),
            "shape" if number == T::SHAPE => save.is_same_shape = true,
            "shape" if save.wanted != Wanted::Blackboard => {
                save.refusal = Some(RestoreError::Shape)
            }
            "blackboard_check" => save.blackboard_check = Some(number),
            "check" => save.check = Some(number),
            _ => {}
        }
        Ok(())
    }
}

impl<'de, T: SavedAlone> Visitor<'de> for Field<'_, T> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the {} of a saved behavior tree", FIELDS[self.index])
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<(), A::Error> {
        let (mut blackboard, mut skipped) = (T::new_blackboard(), false);
        let mut entry =
            Entry { map, name: "", check: self.save.start.of_no_fields(), input: PhantomData };
        while let Some(field) = entry.map.next_key_seed(Name(T::FIELDS))? {
            if let Some(field) = field {
                entry.name = T::FIELDS[field];
                T::take_field(&mut blackboard, field, &mut entry)?;
            } else {
                entry.map.next_value::<IgnoredAny>()?;
                skipped = true;
            }
        }
        self.save.blackboard = Some((blackboard, (!skipped).then_some(entry.check)));
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, values: A) -> Result<(), A::Error> {
        // A durable tree restarts later, when it can list what that drops.
        let (check, restarts) = (self.save.start, !Found::<T>::MAY_BE_DURABLE);
        let mut list = List { values, check, restarts, unread: None, input: PhantomData };
        let (arguments, lasting) = (T::take_arguments(&mut list)?, T::take_lasting(&mut list)?);
        let state = (arguments, lasting, T::take_run::<Stateless, 0, _>(&mut list)?);
        if list.values.next_element::<IgnoredAny>()?.is_some() {
            return Err(de::Error::custom("this save is damaged: its state has too many values"));
        }
        self.save.state = Some((state, list.check));
        Ok(())
    }
}
