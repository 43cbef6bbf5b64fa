//! The checksum of a save: FNV-1a over serde's view of its values, so that any format can carry it.

use core::fmt::{self, Write};

use serde::ser::{self, Serialize, Serializer};

use crate::checksum::{START, hash};

#[derive(Clone, Copy)]
pub struct Digest {
    pub value: u32,
    /// Leaves out what a text format may not give back exactly: `f64`s, and how options nest.
    text: bool,
    /// It fails at a `Some` of what JSON writes as `null`, since that would come back as `None`.
    is_wary: bool,
    /// Nothing has been added since the start of a `Some`.
    starts_some: bool,
}

impl Digest {
    pub fn new(text: bool) -> Self {
        Self { value: START, text, is_wary: false, starts_some: false }
    }

    /// For a writer, which can turn to the exact digest where the one for text would hide a change.
    pub fn wary(text: bool) -> Self {
        Self { is_wary: text, ..Self::new(text) }
    }

    /// Says whether that worked. A value that cannot be serialized fails in the real serializer, with a
    /// better error.
    pub fn add<T: Serialize + ?Sized>(&mut self, value: &T) -> bool {
        value.serialize(self).is_ok()
    }

    /// A sum does not depend on order, which a map may not keep.
    pub fn add_field(&mut self, name: &str, value: &impl Serialize) -> bool {
        let mut field = self.afresh();
        let is_added = field.add(&(name, value));
        self.value = self.value.wrapping_add(field.value);
        is_added
    }

    /// The start of a blackboard's.
    pub fn of_no_fields(self) -> Self {
        Self { value: 0, ..self }
    }

    fn afresh(&self) -> Self {
        Self { value: START, starts_some: false, ..*self }
    }

    fn null(&self) -> Done {
        if self.is_wary && self.starts_some { Err(Unserializable) } else { Ok(()) }
    }

    fn compound(&mut self) -> Result<&mut Self, Unserializable> {
        self.starts_some = false;
        Ok(self)
    }

    fn bytes(&mut self, bytes: &[u8]) -> Result<(), Unserializable> {
        self.value = hash(self.value, bytes);
        Ok(())
    }

    fn named(&mut self, name: &str) -> Result<&mut Self, Unserializable> {
        self.serialize_str(name).and_then(|()| self.compound())
    }

    fn unordered(&mut self) -> Result<Unordered<'_>, Unserializable> {
        Ok(Unordered { entry: self.afresh(), outer: self, sum: 0 })
    }
}

/// The checksum of what a reader has read, in each way in which the writer may have made it.
///
/// serde's buffer for `tag`, `untagged` and `flatten` calls itself a text format, whatever the real
/// one is. So a reader of text must allow for a writer of either kind.
#[derive(Clone, Copy)]
pub struct Checksum([Option<Digest>; 2]);

impl Checksum {
    pub fn new(may_be_text: bool) -> Self {
        Self([Some(Digest::new(false)), may_be_text.then(|| Digest::new(true))])
    }

    /// The start of a blackboard's, which is a sum over its fields.
    pub fn of_no_fields(self) -> Self {
        Self(self.0.map(|digest| digest.map(Digest::of_no_fields)))
    }

    pub fn add(&mut self, value: &impl Serialize) {
        for digest in self.0.iter_mut().flatten() {
            digest.add(value);
        }
    }

    pub fn add_field(&mut self, name: &str, value: &impl Serialize) {
        for digest in self.0.iter_mut().flatten() {
            digest.add_field(name, value);
        }
    }

    pub fn agrees_with(&self, saved: Option<u32>) -> bool {
        self.0.iter().flatten().any(|digest| Some(digest.value) == saved)
    }
}

#[derive(Debug)]
pub struct Unserializable;

impl fmt::Display for Unserializable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value cannot be serialized")
    }
}

impl ser::StdError for Unserializable {}

impl ser::Error for Unserializable {
    fn custom<T: fmt::Display>(_: T) -> Self {
        Self
    }
}

type Done = Result<(), Unserializable>;

/// An integer counts the same at any width.
macro_rules! integers {
    ($($method:ident: $type:ty),*) => {$(
        fn $method(self, value: $type) -> Done {
            self.bytes(&(value as i128).to_le_bytes())
        }
    )*};
}

impl<'a> Serializer for &'a mut Digest {
    type Ok = ();
    type Error = Unserializable;
    type SerializeSeq = Unordered<'a>;
    type SerializeMap = Unordered<'a>;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    integers! {
        serialize_bool: bool, serialize_char: char,
        serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64,
        serialize_u8: u8, serialize_u16: u16, serialize_u32: u32, serialize_u64: u64,
        serialize_u128: u128
    }

    fn serialize_i128(self, value: i128) -> Done {
        self.bytes(&value.to_le_bytes())
    }

    fn serialize_f32(self, value: f32) -> Done {
        if self.text && !value.is_finite() { self.null() } else { self.bytes(&value.to_le_bytes()) }
    }

    fn serialize_f64(self, value: f64) -> Done {
        match self.text {
            true if value.is_finite() => Ok(()),
            true => self.null(),
            false => self.bytes(&value.to_le_bytes()),
        }
    }

    fn serialize_str(self, value: &str) -> Done {
        self.serialize_bytes(value.as_bytes())
    }

    fn collect_str<T: fmt::Display + ?Sized>(self, value: &T) -> Done {
        write!(self, "{value}").map_err(|_| Unserializable)?;
        self.serialize_bytes(&[])
    }

    fn serialize_bytes(self, value: &[u8]) -> Done {
        self.bytes(value)?;
        self.bytes(&[0xFF])
    }

    fn serialize_none(self) -> Done {
        if self.text { self.null() } else { self.bytes(&[0]) }
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Done {
        if !self.text {
            self.bytes(&[1])?;
        }
        self.starts_some = true;
        let added = value.serialize(&mut *self);
        self.starts_some = false;
        added
    }

    fn serialize_unit(self) -> Done {
        self.null()
    }

    fn serialize_unit_struct(self, _: &str) -> Done {
        self.null()
    }

    fn serialize_unit_variant(self, _: &str, _: u32, variant: &str) -> Done {
        self.serialize_str(variant)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Done {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &str,
        _: u32,
        variant: &str,
        value: &T,
    ) -> Done {
        value.serialize(self.named(variant)?)
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Unordered<'a>, Unserializable> {
        self.unordered()
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Unordered<'a>, Unserializable> {
        self.unordered()
    }

    fn serialize_tuple(self, _: usize) -> Result<Self, Unserializable> {
        self.compound()
    }

    fn serialize_tuple_struct(self, _: &str, _: usize) -> Result<Self, Unserializable> {
        self.compound()
    }

    fn serialize_struct(self, _: &str, _: usize) -> Result<Self, Unserializable> {
        self.compound()
    }

    fn serialize_tuple_variant(
        self,
        _: &str,
        _: u32,
        variant: &str,
        _: usize,
    ) -> Result<Self, Unserializable> {
        self.named(variant)
    }

    fn serialize_struct_variant(
        self,
        _: &str,
        _: u32,
        variant: &str,
        _: usize,
    ) -> Result<Self, Unserializable> {
        self.named(variant)
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

impl Write for Digest {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.value = hash(self.value, text.as_bytes());
        Ok(())
    }
}

macro_rules! in_order {
    ($($compound:ident::$method:ident($($name:ident)?)),*) => {$(
        impl ser::$compound for &mut Digest {
            type Ok = ();
            type Error = Unserializable;

            fn $method<T: Serialize + ?Sized>(&mut self, $($name: &'static str,)? value: &T) -> Done {
                $(self.serialize_str($name)?;)?
                value.serialize(&mut **self)
            }

            fn end(self) -> Done {
                Ok(())
            }
        }
    )*};
}

in_order! {
    SerializeTuple::serialize_element(),
    SerializeTupleStruct::serialize_field(),
    SerializeTupleVariant::serialize_field(),
    SerializeStruct::serialize_field(name),
    SerializeStructVariant::serialize_field(name)
}

pub struct Unordered<'a> {
    outer: &'a mut Digest,
    entry: Digest,
    sum: u32,
}

impl ser::SerializeSeq for Unordered<'_> {
    type Ok = ();
    type Error = Unserializable;

    fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Done {
        value.serialize(&mut self.entry)?;
        self.sum = self.sum.wrapping_add(core::mem::replace(&mut self.entry.value, START));
        Ok(())
    }

    fn end(self) -> Done {
        self.outer.bytes(&self.sum.to_le_bytes())
    }
}

impl ser::SerializeMap for Unordered<'_> {
    type Ok = ();
    type Error = Unserializable;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Done {
        key.serialize(&mut self.entry)
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Done {
        ser::SerializeSeq::serialize_element(self, value)
    }

    fn end(self) -> Done {
        ser::SerializeSeq::end(self)
    }
}
