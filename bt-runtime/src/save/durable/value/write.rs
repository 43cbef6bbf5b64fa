//! Writes values. Structs become maps and variants go by name, as in JSON.

use alloc::string::ToString;
use alloc::vec::Vec;
use core::fmt;

use serde::ser::{self, Serialize, Serializer};

use super::{MAX_NESTING, Unfit, tag};
use crate::save::durable::bytes::{put_bytes, put_number};

type Done = Result<(), Unfit>;

#[derive(Default)]
pub struct Writer {
    pub bytes: Vec<u8>,
    nesting: u8,
}

impl Writer {
    fn tag(&mut self, tag: u8) -> Done {
        self.bytes.push(tag);
        Ok(())
    }

    fn open(&mut self, tag: u8) -> Result<&mut Self, Unfit> {
        self.nesting += 1;
        if self.nesting > MAX_NESTING {
            let limit = "a value in a durable save may nest at most 128 deep";
            return Err(ser::Error::custom(limit));
        }
        self.tag(tag).map(|()| self)
    }

    fn open_variant(&mut self, name: &str) -> Result<&mut Self, Unfit> {
        self.open(tag::MAP)?.serialize_str(name).map(|()| self)
    }

    fn close(&mut self, levels: u8) -> Done {
        self.nesting -= levels;
        (0..levels).try_for_each(|_| self.tag(tag::END))
    }
}

macro_rules! widened {
    ($wide:ident: $($method:ident: $type:ty),*) => {$(
        #[inline]
        fn $method(self, value: $type) -> Done {
            self.$wide(value.into())
        }
    )*};
}

impl Serializer for &mut Writer {
    type Ok = ();
    type Error = Unfit;
    type SerializeSeq = Self;
    type SerializeMap = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    widened!(serialize_i128: serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64);
    widened!(serialize_u128: serialize_u8: u8, serialize_u16: u16, serialize_u32: u32, serialize_u64: u64);

    fn serialize_u128(self, value: u128) -> Done {
        if value < 0x80 {
            return self.tag(tag::SMALL + value as u8);
        }
        self.tag(tag::UNSIGNED).map(|()| put_number(&mut self.bytes, value))
    }

    fn serialize_i128(self, value: i128) -> Done {
        match u128::try_from(value) {
            Ok(value) => self.serialize_u128(value),
            Err(_) => self.tag(tag::NEGATIVE).map(|()| put_number(&mut self.bytes, !value as u128)),
        }
    }

    fn serialize_bool(self, value: bool) -> Done {
        self.tag(if value { tag::TRUE } else { tag::FALSE })
    }

    fn serialize_f32(self, value: f32) -> Done {
        self.tag(tag::F32).map(|()| self.bytes.extend(value.to_le_bytes()))
    }

    fn serialize_f64(self, value: f64) -> Done {
        self.tag(tag::F64).map(|()| self.bytes.extend(value.to_le_bytes()))
    }

    fn serialize_char(self, value: char) -> Done {
        self.serialize_str(value.encode_utf8(&mut [0; 4]))
    }

    fn serialize_str(self, value: &str) -> Done {
        self.tag(tag::TEXT).map(|()| put_bytes(&mut self.bytes, value.as_bytes()))
    }

    fn collect_str<T: fmt::Display + ?Sized>(self, value: &T) -> Done {
        self.serialize_str(&value.to_string())
    }

    fn serialize_bytes(self, value: &[u8]) -> Done {
        self.tag(tag::BYTES).map(|()| put_bytes(&mut self.bytes, value))
    }

    fn serialize_none(self) -> Done {
        self.tag(tag::NONE)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Done {
        value.serialize(self.open(tag::SOME)?)?;
        self.nesting -= 1;
        Ok(())
    }

    fn serialize_unit(self) -> Done {
        self.tag(tag::UNIT)
    }

    fn serialize_unit_struct(self, _: &str) -> Done {
        self.serialize_unit()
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
        value.serialize(self.open_variant(variant)?)?;
        self.close(1)
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Self, Unfit> {
        self.open(tag::LIST)
    }

    fn serialize_tuple(self, _: usize) -> Result<Self, Unfit> {
        self.open(tag::LIST)
    }

    fn serialize_tuple_struct(self, _: &str, _: usize) -> Result<Self, Unfit> {
        self.open(tag::LIST)
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Self, Unfit> {
        self.open(tag::MAP)
    }

    fn serialize_struct(self, _: &str, _: usize) -> Result<Self, Unfit> {
        self.open(tag::MAP)
    }

    fn serialize_tuple_variant(
        self,
        _: &str,
        _: u32,
        variant: &str,
        _: usize,
    ) -> Result<Self, Unfit> {
        self.open_variant(variant)?.open(tag::LIST)
    }

    fn serialize_struct_variant(
        self,
        _: &str,
        _: u32,
        variant: &str,
        _: usize,
    ) -> Result<Self, Unfit> {
        self.open_variant(variant)?.open(tag::MAP)
    }

    /// serde's buffer for `tag` and `flatten` says so when it is read, and a type within one must be
    /// given what it then expects.
    fn is_human_readable(&self) -> bool {
        true
    }
}

macro_rules! compounds {
    ($($compound:ident closes $levels:literal: $($method:ident($($name:ident)?)),*;)*) => {$(
        impl ser::$compound for &mut Writer {
            type Ok = ();
            type Error = Unfit;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $($name: &'static str,)? value: &T) -> Done {
                $(self.serialize_str($name)?;)?
                value.serialize(&mut **self)
            })*

            fn end(self) -> Done {
                self.close($levels)
            }
        }
    )*};
}

compounds! {
    SerializeSeq closes 1: serialize_element();
    SerializeTuple closes 1: serialize_element();
    SerializeTupleStruct closes 1: serialize_field();
    SerializeTupleVariant closes 2: serialize_field();
    SerializeMap closes 1: serialize_key(), serialize_value();
    SerializeStruct closes 1: serialize_field(name);
    SerializeStructVariant closes 2: serialize_field(name);
}
