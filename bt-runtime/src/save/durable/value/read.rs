//! Reads a value into any type that it fits.

use serde::de::value::{BorrowedStrDeserializer, MapAccessDeserializer, MapDeserializer};
use serde::de::{DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::{MAX_NESTING, Unfit, tag};
use crate::save::durable::bytes::{Input, require};

type Result<T> = core::result::Result<T, Unfit>;

pub struct Reader<'a> {
    pub input: Input<'a>,
    /// A type has had no place for some part of its value.
    pub has_skipped: bool,
    nesting: u8,
}

impl<'a> Reader<'a> {
    pub fn new(input: Input<'a>) -> Self {
        Self { input, has_skipped: false, nesting: 0 }
    }

    fn is_at(&self, tag: u8) -> bool {
        self.input.0.first() == Some(&tag)
    }

    fn eat(&mut self, tag: u8) -> bool {
        self.is_at(tag) && self.input.byte().is_ok()
    }

    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        require(self.nesting < MAX_NESTING)?;
        self.nesting += 1;
        let value = read(self);
        self.nesting -= 1;
        value
    }

    /// Reads the items of a list or a map, which the type must take to their end.
    fn items<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let value = self.nested(read)?;
        require(self.eat(tag::END))?;
        Ok(value)
    }

    /// For a type that is no `Option`: `Some` of a value fits where that value does.
    fn unwrapped(&mut self) -> &mut Self {
        while self.eat(tag::SOME) {}
        self
    }
}

macro_rules! as_any {
    ($($method:ident($($ignored:ty),*))*) => {$(
        fn $method<V: Visitor<'a>>(self, $(_: $ignored,)* visitor: V) -> Result<V::Value> {
            self.unwrapped().deserialize_any(visitor)
        }
    )*};
}

impl<'a> Deserializer<'a> for &mut Reader<'a> {
    type Error = Unfit;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        match self.input.byte()? {
            small @ tag::SMALL.. => visitor.visit_u64((small - tag::SMALL).into()),
            tag::UNIT => visitor.visit_unit(),
            tag::FALSE => visitor.visit_bool(false),
            tag::TRUE => visitor.visit_bool(true),
            tag::UNSIGNED => {
                let number: u128 = self.input.number()?;
                match number.try_into() {
                    Ok(narrow) => visitor.visit_u64(narrow),
                    Err(_) => visitor.visit_u128(number),
                }
            }
            tag::NEGATIVE => {
                let number = !self.input.number::<i128>()?;
                match number.try_into() {
                    Ok(narrow) => visitor.visit_i64(narrow),
                    Err(_) => visitor.visit_i128(number),
                }
            }
            tag::F32 => visitor.visit_f32(f32::from_le_bytes(self.input.array()?)),
            tag::F64 => visitor.visit_f64(f64::from_le_bytes(self.input.array()?)),
            tag::TEXT => visitor.visit_borrowed_str(self.input.text()?),
            tag::BYTES => visitor.visit_borrowed_bytes(self.input.bytes()?),
            tag::NONE => visitor.visit_none(),
            tag::SOME => self.nested(|reader| visitor.visit_some(reader)),
            tag::LIST => self.items(|reader| visitor.visit_seq(reader)),
            tag::MAP => self.items(|reader| visitor.visit_map(reader)),
            _ => Err(Unfit::default()),
        }
    }

    as_any! {
        deserialize_bool() deserialize_char() deserialize_f64()
        deserialize_i8() deserialize_i16() deserialize_i32() deserialize_i64() deserialize_i128()
        deserialize_u8() deserialize_u16() deserialize_u32() deserialize_u64() deserialize_u128()
        deserialize_str() deserialize_string() deserialize_identifier()
        deserialize_bytes() deserialize_byte_buf()
        deserialize_unit() deserialize_seq() deserialize_map()
        deserialize_tuple(usize) deserialize_tuple_struct(&'static str, usize)
    }

    /// serde would turn an `f64` that is too large into infinity.
    fn deserialize_f32<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        if !self.unwrapped().eat(tag::F64) {
            return self.deserialize_any(visitor);
        }
        let wide = f64::from_le_bytes(self.input.array()?);
        require((wide as f32).is_finite() == wide.is_finite())?;
        visitor.visit_f32(wide as f32)
    }

    /// A value that has become optional is `Some`.
    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        if self.is_at(tag::NONE) || self.is_at(tag::SOME) {
            return self.deserialize_any(visitor);
        }
        self.nested(|reader| visitor.visit_some(reader))
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(self, _: &str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    /// A struct may have lost its last field.
    fn deserialize_unit_struct<V: Visitor<'a>>(self, _: &str, visitor: V) -> Result<V::Value> {
        if self.unwrapped().is_at(tag::MAP) {
            self.deserialize_ignored_any(serde::de::IgnoredAny)?;
            return visitor.visit_unit();
        }
        self.deserialize_any(visitor)
    }

    /// A unit struct may have gained its first field.
    fn deserialize_struct<V: Visitor<'a>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value> {
        if self.unwrapped().eat(tag::UNIT) {
            return visitor.visit_map(MapDeserializer::new(core::iter::empty::<((), ())>()));
        }
        self.deserialize_any(visitor)
    }

    fn deserialize_enum<V: Visitor<'a>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value> {
        if self.unwrapped().eat(tag::TEXT) {
            return visitor.visit_enum(BorrowedStrDeserializer::new(self.input.text()?));
        }
        require(self.eat(tag::MAP))?;
        self.items(|reader| visitor.visit_enum(MapAccessDeserializer::new(reader)))
    }

    fn deserialize_ignored_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        self.has_skipped = true;
        self.deserialize_any(visitor)
    }
}

impl<'a> SeqAccess<'a> for Reader<'a> {
    type Error = Unfit;

    fn next_element_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        (!self.is_at(tag::END)).then(|| seed.deserialize(self)).transpose()
    }
}

impl<'a> MapAccess<'a> for Reader<'a> {
    type Error = Unfit;

    fn next_key_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.next_element_seed(seed)
    }

    fn next_value_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<S::Value> {
        seed.deserialize(self)
    }
}
