//! The numbers and texts that a durable save is made of.

use alloc::vec::Vec;

use crate::save::RestoreError;

pub type Result<T> = core::result::Result<T, RestoreError>;

pub fn put_number(out: &mut Vec<u8>, number: impl Into<u128>) {
    let mut number = number.into();
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

pub fn put_bytes(out: &mut Vec<u8>, bytes: &[u8]) {
    put_number(out, bytes.len() as u64);
    out.extend_from_slice(bytes);
}

/// Gives `Damaged` unless something holds.
pub fn require(holds: bool) -> Result<()> {
    if holds { Ok(()) } else { Err(RestoreError::Damaged) }
}

/// The bytes that have yet to be read.
#[derive(Clone, Copy)]
pub struct Input<'a>(pub &'a [u8]);

impl<'a> Input<'a> {
    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let (array, rest) = self.0.split_first_chunk().ok_or(RestoreError::Damaged)?;
        self.0 = rest;
        Ok(*array)
    }

    pub fn byte(&mut self) -> Result<u8> {
        self.array().map(|[byte]| byte)
    }

    pub fn number<T: TryFrom<u128>>(&mut self) -> Result<T> {
        let mut number = 0;
        for shift in (0..u128::BITS).step_by(7) {
            let byte = self.byte()?;
            number |= u128::from(byte & 0x7F) << shift;
            if byte < 0x80 {
                return number.try_into().map_err(|_| RestoreError::Damaged);
            }
        }
        Err(RestoreError::Damaged)
    }

    pub fn bytes(&mut self) -> Result<&'a [u8]> {
        let len = self.number()?;
        let (bytes, rest) = self.0.split_at_checked(len).ok_or(RestoreError::Damaged)?;
        self.0 = rest;
        Ok(bytes)
    }

    pub fn text(&mut self) -> Result<&'a str> {
        core::str::from_utf8(self.bytes()?).map_err(|_| RestoreError::Damaged)
    }

    /// A count, and that many texts.
    pub fn names(&mut self) -> Result<Vec<&'a str>> {
        (0..self.number::<usize>()?).map(|_| self.text()).collect()
    }
}
