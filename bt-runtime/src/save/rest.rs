//! Gets past the part of a save that is not restored, so that what follows it is not misread.
//!
//! A format such as postcard or bincode cannot skip a value whose type is unknown. There the rest
//! of the input is used up instead, which makes any later read an error.

use core::fmt;

use serde::de::{DeserializeSeed, Deserializer, IgnoredAny, SeqAccess, Visitor};

use super::FIELDS;

/// The fields of a save, and two that no save has. A format without lengths of its own offers as
/// many values as it is given names, and using up its input takes one to try skipping and one more.
pub const FIELDS_AND_SPARES: &[&str] =
    &[FIELDS[0], FIELDS[1], FIELDS[2], FIELDS[3], FIELDS[4], FIELDS[5], "__skip", "__rest"];

/// The fields of a save in a format that lists them without names, and how many have been asked for.
pub struct Listed<A> {
    fields: A,
    asked: usize,
}

impl<'de, A: SeqAccess<'de>> Listed<A> {
    pub fn new(fields: A) -> Self {
        Self { fields, asked: 0 }
    }

    pub fn next<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, A::Error> {
        self.asked += 1;
        self.fields.next_element_seed(seed)
    }

    pub fn skip_rest(&mut self) -> Result<(), A::Error> {
        while self.next(core::marker::PhantomData::<IgnoredAny>)?.is_some() {}
        Ok(())
    }

    /// For when skipping has failed with `error`. If the format turns out to know where the save
    /// ends, it could have skipped, and that error is real.
    pub fn use_up_input(&mut self, error: A::Error) -> Result<(), A::Error> {
        while self.asked < FIELDS_AND_SPARES.len() {
            if self.next(Everything)?.is_none() {
                return Err(error);
            }
        }
        Ok(())
    }
}

/// Reads bytes until there are no more.
struct Everything;

impl<'de> DeserializeSeed<'de> for Everything {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        let _end_of_input = Bytes { levels: 8 }.deserialize(deserializer);
        Ok(())
    }
}

/// Reads 256 to the power of `levels` bytes, as nested tuples. One long tuple would make some
/// formats allocate for its whole length.
#[derive(Clone, Copy)]
struct Bytes {
    levels: u8,
}

impl<'de> DeserializeSeed<'de> for Bytes {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        match self.levels.checked_sub(1) {
            Some(levels) => deserializer.deserialize_tuple(256, Self { levels }),
            None => serde::Deserialize::deserialize(deserializer).map(|_: u8| ()),
        }
    }
}

impl<'de> Visitor<'de> for Bytes {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the rest of the input")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut parts: A) -> Result<(), A::Error> {
        while parts.next_element_seed(self)?.is_some() {}
        Ok(())
    }
}
