//! The format's numbers, links and texts.

/// Why bytes could not be read.
#[derive(Debug)]
pub enum Fault {
    /// More bytes may mend it.
    Incomplete,
    Damaged(String),
}

pub type Parsed<T> = Result<T, Fault>;

pub fn damaged<T>(cause: impl Into<String>) -> Parsed<T> {
    Err(Fault::Damaged(cause.into()))
}

/// A writer cuts after 1,024 bytes; this leaves room to end a character and add `…`.
const MAX_CUT_TEXT: usize = 1024 + 3 + '…'.len_utf8();
const END_OF_TEXT: u8 = 0xFF;

#[derive(Clone)]
pub struct Cursor<'a> {
    rest: &'a [u8],
}

impl<'a> Cursor<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes }
    }

    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    /// The bytes that were read after `earlier` was cloned from this cursor.
    pub fn since(&self, earlier: &Self) -> &'a [u8] {
        &earlier.rest[..earlier.rest.len() - self.rest.len()]
    }

    pub fn array<const N: usize>(&mut self) -> Parsed<[u8; N]> {
        let (bytes, rest) = self.rest.split_first_chunk().ok_or(Fault::Incomplete)?;
        self.rest = rest;
        Ok(*bytes)
    }

    pub fn byte(&mut self) -> Parsed<u8> {
        self.array().map(|[byte]| byte)
    }

    pub fn number(&mut self) -> Parsed<u64> {
        let mut number = 0;
        for shift in (0..64).step_by(7) {
            let byte = self.byte()?;
            if shift == 63 && byte > 1 {
                break;
            }
            number |= u64::from(byte & 0x7F) << shift;
            if byte < 0x80 {
                return Ok(number);
            }
        }
        damaged("a number has more than 64 bits")
    }

    /// The length of a list of `what`.
    pub fn count(&mut self, what: &str, limit: u32) -> Parsed<u32> {
        match self.number()? {
            count if count <= limit.into() => Ok(count as u32),
            count => damaged(format!("it lists {count} {what}, and the limit is {limit}")),
        }
    }

    /// The id of one of a tree's `nodes`.
    pub fn node(&mut self, nodes: u32) -> Parsed<u32> {
        index(self.number()?, nodes, "node")
    }

    pub fn link(&mut self, nodes: u32) -> Parsed<Option<u32>> {
        self.number()?.checked_sub(1).map(|id| index(id, nodes, "node")).transpose()
    }

    pub fn text(&mut self) -> Parsed<&'a str> {
        self.text_within(usize::MAX)
    }

    /// The text of a line, an error or a value.
    pub fn cut_text(&mut self) -> Parsed<&'a str> {
        self.text_within(MAX_CUT_TEXT)
    }

    fn text_within(&mut self, limit: usize) -> Parsed<&'a str> {
        // The first fault is the one named, however much of the text has arrived.
        let allowed = &self.rest[..self.rest.len().min(limit.saturating_add(1))];
        let end = allowed.iter().position(|&byte| byte == END_OF_TEXT);
        match (std::str::from_utf8(&allowed[..end.unwrap_or(allowed.len())]), end) {
            (Ok(text), Some(end)) => {
                self.rest = &self.rest[end + 1..];
                Ok(text)
            }
            (Err(error), _) if end.is_some() || error.error_len().is_some() => {
                damaged("a text is not UTF-8")
            }
            _ if allowed.len() > limit => damaged("a text is longer than 1,024 bytes"),
            _ => Err(Fault::Incomplete),
        }
    }
}

/// Checks that `number` names one of a tree's `count` nodes or fields.
pub fn index(number: u64, count: u32, what: &str) -> Parsed<u32> {
    if number >= count.into() {
        return damaged(format!("it names {what} {number} of a tree that has {count}"));
    }
    Ok(number as u32)
}
