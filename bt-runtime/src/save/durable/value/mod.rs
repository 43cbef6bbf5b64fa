//! The values in a durable save. Each says what it is, so that a changed type can take what still
//! fits. No serde format would do: most cannot skip a value, or lose `Some(None)` or NaN.

mod read;
mod write;

use alloc::string::{String, ToString};
use core::fmt;

use serde::de::{Deserialize, IgnoredAny};

use super::bytes::{Input, Result};
use crate::save::RestoreError;
pub use read::Reader;
pub use write::Writer;

/// The byte that a value starts with.
mod tag {
    pub const UNIT: u8 = 0;
    pub const FALSE: u8 = 1;
    pub const TRUE: u8 = 2;
    pub const UNSIGNED: u8 = 3;
    pub const NEGATIVE: u8 = 4;
    pub const F32: u8 = 5;
    pub const F64: u8 = 6;
    pub const TEXT: u8 = 7;
    pub const BYTES: u8 = 8;
    pub const NONE: u8 = 9;
    pub const SOME: u8 = 10;
    pub const LIST: u8 = 11;
    pub const MAP: u8 = 12;
    pub const END: u8 = 13;
    /// In no save. It stands for a value that a save lacks, and fits no type.
    pub const MISSING: u8 = 14;
    /// The numbers from 0 to 127 are added to this.
    pub const SMALL: u8 = 0x80;
}

/// How deeply options, lists and maps may nest, so that reading cannot run out of stack.
const MAX_NESTING: u8 = 128;

/// One whole value.
#[derive(Clone, Copy)]
pub struct Value<'a>(pub &'a [u8]);

impl<'a> Value<'a> {
    pub const MISSING: Self = Self(&[tag::MISSING]);

    pub fn split_off(input: &mut Input<'a>) -> Result<Self> {
        let mut reader = Reader::new(*input);
        IgnoredAny::deserialize(&mut reader).map_err(|_| RestoreError::Damaged)?;
        let (value, rest) = input.0.split_at(input.0.len() - reader.input.0.len());
        input.0 = rest;
        Ok(Self(value))
    }

    /// For the library's own values, whose types never change.
    pub fn read<T: Deserialize<'a>>(self) -> Result<T> {
        T::deserialize(&mut Reader::new(Input(self.0))).map_err(|_| RestoreError::Damaged)
    }

    /// Whether it is what lasting state starts as: 0, `false` or `None`.
    pub fn is_blank(self) -> bool {
        matches!(self.0, [tag::SMALL | tag::FALSE | tag::NONE])
    }
}

/// The values that have yet to be read.
pub struct Values<'a>(pub &'a [Value<'a>]);

impl<'a> Values<'a> {
    pub fn take(&mut self, count: usize) -> Result<&'a [Value<'a>]> {
        let (taken, rest) = self.0.split_at_checked(count).ok_or(RestoreError::Damaged)?;
        self.0 = rest;
        Ok(taken)
    }

    pub fn next(&mut self) -> Result<Value<'a>> {
        self.take(1).map(|taken| taken[0])
    }
}

/// A value cannot be written, or does not fit its type. Only the former is shown, so only that has a text.
#[derive(Debug, Default)]
pub struct Unfit(String);

impl fmt::Display for Unfit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl serde::ser::StdError for Unfit {}

impl serde::ser::Error for Unfit {
    fn custom<T: fmt::Display>(cause: T) -> Self {
        Self(cause.to_string())
    }
}

impl serde::de::Error for Unfit {
    fn custom<T: fmt::Display>(_: T) -> Self {
        Self::default()
    }
}

impl From<RestoreError> for Unfit {
    fn from(_: RestoreError) -> Self {
        Self::default()
    }
}
