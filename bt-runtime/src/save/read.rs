//! Reads a save, whole or for its blackboard. Nothing is given out until its checksum agrees.

use core::fmt;
use core::marker::PhantomData;

use serde::de::{
    self, DeserializeOwned, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess,
    Visitor,
};
use serde::ser::Serialize;

use super::digest::Digest;
use super::parts::{Nodes, Run, SavedAlone, Source};
use super::{FIELDS, RestoreError, VERSION};
use crate::engine::{Stateless, Subtree};

/// A tree's `Deserialize`.
pub fn deserialize<'de, T: SavedAlone, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<T, D::Error> {
    whole(deserializer)?.map_err(de::Error::custom)
}

pub fn whole<'de, T: SavedAlone, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Result<T, RestoreError>, D::Error> {
    let mut save = Found::<T>::read(deserializer, true)?;
    Ok(save.checked_blackboard().and_then(|blackboard| match save.state {
        Some(((arguments, lasting, run), check)) if Some(check) == save.check => {
            Ok(T::assemble(blackboard, arguments, lasting, run))
        }
        _ => Err(RestoreError::Damaged),
    }))
}

pub fn blackboard<'de, T: SavedAlone, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<T::Blackboard, D::Error> {
    Found::<T>::read(deserializer, false)?.checked_blackboard().map_err(de::Error::custom)
}

type State<T> = (<T as Subtree>::Arguments, <T as Subtree>::Lasting, Run<T>);

/// The fields of a save that have been read so far.
struct Found<T: SavedAlone> {
    whole: bool,
    digest: Digest,
    /// How many have been.
    count: usize,
    refusal: Option<RestoreError>,
    /// Each with the checksum of what was read; for the blackboard, none if a field was skipped.
    blackboard: Option<(T::Blackboard, Option<u32>)>,
    state: Option<(State<T>, u32)>,
    blackboard_check: Option<u32>,
    check: Option<u32>,
}

impl<T: SavedAlone> Found<T> {
    fn read<'de, D: Deserializer<'de>>(deserializer: D, whole: bool) -> Result<Self, D::Error> {
        let digest = Digest::new(deserializer.is_human_readable());
        let (blackboard, state, blackboard_check, check) = (None, None, None, None);
        let nothing = Self {
            whole,
            digest,
            count: 0,
            refusal: None,
            blackboard,
            state,
            blackboard_check,
            check,
        };
        deserializer.deserialize_struct("Save", FIELDS, nothing)
    }

    /// The fields from this index on are not needed.
    fn needed(&self) -> usize {
        match self.refusal {
            Some(_) => 0,
            None if self.whole => FIELDS.len(),
            None => 4,
        }
    }

    fn checked_blackboard(&mut self) -> Result<T::Blackboard, RestoreError> {
        let complete = self.count == self.needed();
        match (self.refusal, self.blackboard.take()) {
            (Some(refusal), _) => Err(refusal),
            (_, Some((blackboard, None))) if complete && !self.whole => Ok(blackboard),
            (_, Some((blackboard, check))) if complete && check == self.blackboard_check => {
                Ok(blackboard)
            }
            _ => Err(RestoreError::Damaged),
        }
    }
}

impl<'de, T: SavedAlone> Visitor<'de> for Found<T> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a saved behavior tree")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut fields: A) -> Result<Self, A::Error> {
        while self.count < self.needed() {
            let index = self.count;
            if fields.next_element_seed(Field { save: &mut self, index })?.is_none() {
                return Err(de::Error::missing_field(FIELDS[index]));
            }
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut fields: A) -> Result<Self, A::Error> {
        let mut seen = [false; FIELDS.len()];
        while let Some(index) = fields.next_key_seed(Name(FIELDS))? {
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
        save.count += 1;
        let number = match name {
            "blackboard" => return deserializer.deserialize_map(self),
            "state" => return deserializer.deserialize_seq(self),
            _ => de::Deserialize::deserialize(deserializer)?,
        };
        match name {
            "version" if number != VERSION => save.refusal = Some(RestoreError::Version(number)),
            "shape" if save.whole && number != T::SHAPE => save.refusal = Some(RestoreError::Shape),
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
            Entry { map, name: "", digest: self.save.digest, check: 0, input: PhantomData };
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
        let mut list = List { values, digest: self.save.digest, unread: None, input: PhantomData };
        let (arguments, lasting) = (T::take_arguments(&mut list)?, T::take_lasting(&mut list)?);
        let state = (arguments, lasting, T::take_run::<Stateless, _>(&mut list)?);
        if list.values.next_element::<IgnoredAny>()?.is_some() {
            return Err(de::Error::custom("this save is damaged: its state has too many values"));
        }
        self.save.state = Some((state, list.digest.value));
        Ok(())
    }
}

/// The value of one blackboard field.
struct Entry<'de, A> {
    map: A,
    name: &'static str,
    digest: Digest,
    check: u32,
    input: PhantomData<&'de ()>,
}

impl<'de, A: MapAccess<'de>> Source for Entry<'de, A> {
    type Error = A::Error;

    fn take<T: Serialize + DeserializeOwned>(&mut self) -> Result<T, A::Error> {
        let value = self.map.next_value()?;
        self.check = self.check.wrapping_add(self.digest.of(&(self.name, &value)));
        Ok(value)
    }
}

struct List<'de, A> {
    values: A,
    digest: Digest,
    unread: Option<i32>,
    input: PhantomData<&'de ()>,
}

impl<'de, A: SeqAccess<'de>> Source for List<'de, A> {
    type Error = A::Error;

    fn take<T: Serialize + DeserializeOwned>(&mut self) -> Result<T, A::Error> {
        let ended = || de::Error::custom("this save is damaged: its state ends too soon");
        let value = self.values.next_element()?.ok_or_else(ended)?;
        self.digest.add(&value);
        Ok(value)
    }
}

impl<'de, A: SeqAccess<'de>> Nodes for List<'de, A> {
    fn node(&mut self) -> Result<i32, A::Error> {
        self.unread.take().map_or_else(|| self.take(), Ok)
    }

    fn unread(&mut self, node: i32) {
        self.unread = Some(node);
    }
}
