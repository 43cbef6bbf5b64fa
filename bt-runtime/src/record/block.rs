//! The bytes of the format. `docs/formats.md` defines it.

use core::fmt::{self, Write};

use super::Sink;
use crate::checksum;

/// The signature, and the version.
pub const HEADER: &[u8] = b"\x89BTR\r\n\x1A\n\x02";

/// The longest text of a line, an error or a value.
const MAX_TEXT: usize = 1024;
const CUT: &str = "…";
const END_OF_TEXT: u8 = 0xFF;

#[derive(Clone, Copy)]
pub enum Tag {
    Tree = 1,
    Agent = 2,
    Tick = 3,
    #[cfg(feature = "std")]
    Paused = 4,
    #[cfg(feature = "std")]
    Resumed = 5,
    #[cfg(feature = "std")]
    Gone = 6,
    #[cfg(feature = "std")]
    Run = 7,
    #[cfg(feature = "std")]
    Replaced = 8,
}

/// A block that is being written. Dropping it ends it, so that a panic leaves no block open.
pub struct Block<'a, S: Sink> {
    pub sink: &'a mut S,
    hash: u32,
    /// Stays set if the sink panics. It is then left alone, since a second panic would abort.
    is_in_sink: bool,
}

impl<'a, S: Sink> Block<'a, S> {
    pub fn begin(sink: &'a mut S, tag: Tag) -> Self {
        let mut block = Self { sink, hash: checksum::START, is_in_sink: false };
        block.bytes(&[tag as u8]);
        block
    }

    pub fn sink_has_panicked(&self) -> bool {
        self.is_in_sink
    }

    pub fn bytes(&mut self, bytes: &[u8]) {
        self.hash = checksum::hash(self.hash, bytes);
        self.is_in_sink = true;
        self.sink.write(bytes);
        self.is_in_sink = false;
    }

    pub fn number(&mut self, mut number: u64) {
        while number >= 0x80 {
            self.bytes(&[number as u8 | 0x80]);
            number >>= 7;
        }
        self.bytes(&[number as u8]);
    }

    pub fn link(&mut self, node: Option<usize>) {
        self.number(node.map_or(0, |node| node as u64 + 1));
    }

    pub fn text(&mut self, text: &str) {
        self.bytes(text.as_bytes());
        self.bytes(&[END_OF_TEXT]);
    }

    pub fn formatted(&mut self, text: fmt::Arguments<'_>) {
        self.formatted_fits(text);
    }

    /// As [`Self::formatted`], and tells whether all of the text was written.
    pub fn formatted_fits(&mut self, text: fmt::Arguments<'_>) -> bool {
        let mut open = OpenText { block: self, is_whole: false };
        let fits = clip(text, MAX_TEXT, &mut |bytes| open.block.bytes(bytes));
        open.is_whole = true;
        fits
    }
}

/// Writes a block that holds only numbers.
#[cfg(feature = "std")]
pub fn append(bytes: &mut std::vec::Vec<u8>, tag: Tag, numbers: &[u64]) {
    let mut sink = |more: &[u8]| bytes.extend_from_slice(more);
    let mut block = Block::begin(&mut sink, tag);
    numbers.iter().for_each(|&number| block.number(number));
}

impl<S: Sink> Drop for Block<'_, S> {
    fn drop(&mut self) {
        if !self.sink_has_panicked() {
            self.sink.write(&self.hash.to_le_bytes());
        }
    }
}

/// Ends a text even if the user's code that formats it panics.
struct OpenText<'a, 'b, S: Sink> {
    block: &'a mut Block<'b, S>,
    is_whole: bool,
}

impl<S: Sink> Drop for OpenText<'_, '_, S> {
    fn drop(&mut self) {
        if self.is_whole {
            self.block.bytes(&[END_OF_TEXT]);
        } else if !self.block.sink_has_panicked() {
            self.block.text(CUT);
        }
    }
}

/// Formats at most `limit` bytes, and tells whether that was all.
pub fn clip(text: fmt::Arguments<'_>, limit: usize, write: &mut dyn FnMut(&[u8])) -> bool {
    struct Clipped<'a> {
        /// `None` once it has been cut.
        room: Option<usize>,
        write: &'a mut dyn FnMut(&[u8]),
    }

    impl Write for Clipped<'_> {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            let room = self.room.ok_or(fmt::Error)?;
            self.room = room.checked_sub(text.len());
            if self.room.is_some() {
                (self.write)(text.as_bytes());
                return Ok(());
            }
            let fits = (0..=room).rfind(|&len| text.is_char_boundary(len)).unwrap_or(0);
            (self.write)(&text.as_bytes()[..fits]);
            (self.write)(CUT.as_bytes());
            Err(fmt::Error)
        }
    }

    let mut clipped = Clipped { room: Some(limit), write };
    // Whatever was written before an error stands.
    let _ = clipped.write_fmt(text);
    clipped.room.is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_text_is_cut_between_characters() {
        let (mut text, mut len) = ([0; 2 * MAX_TEXT], 0);
        clip(format_args!("x{:é<2000}", ""), MAX_TEXT, &mut |bytes| {
            text[len..][..bytes.len()].copy_from_slice(bytes);
            len += bytes.len();
        });
        assert_eq!(len, MAX_TEXT - 1 + "…".len());
        assert!(core::str::from_utf8(&text[..len]).unwrap().ends_with("éé…"));
    }
}
