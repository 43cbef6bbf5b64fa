//! Splits bytes, however they arrive, into a header and blocks.

use std::fmt;

use super::Recording;
use super::cursor::{Cursor, Fault, Parsed};

const MAGIC: &[u8; 8] = b"\x89BTR\r\n\x1A\n";
const VERSION: u64 = 2;
const MAX_BLOCK_MIB: usize = 16;
/// For trees and agents: a few bytes declare an agent, whose state is as large as its tree.
const MAX_STANDING_MIB: usize = 384;
/// A capture of a UART may begin with whatever the machine prints as it boots.
const MAX_PREAMBLE: usize = 1 << 20;

/// Why a recording cannot be read, or read any further.
#[derive(Clone, Debug, PartialEq)]
pub enum Problem {
    Empty,
    NotARecording,
    Newer { version: u64 },
    CutShort { at: u64 },
    Damaged { at: u64, cause: String },
    TooLarge { at: u64 },
}

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Empty => write!(out, "it is empty"),
            Self::NotARecording => write!(out, "it is not a behavior tree recording"),
            Self::Newer { version } => write!(
                out,
                "it has format version {version}, and this cargo bt reads up to version \
                 {VERSION}; install a newer one"
            ),
            Self::CutShort { at } => write!(out, "it is cut short at byte {at}"),
            Self::Damaged { at, cause } => write!(out, "it is damaged at byte {at} ({cause})"),
            Self::TooLarge { at } => write!(
                out,
                "by byte {at} its trees and agents take more than the limit of \
                 {MAX_STANDING_MIB} MiB"
            ),
        }
    }
}

impl std::error::Error for Problem {}

#[derive(Default)]
pub struct Reader {
    recording: Recording,
    /// Only for a live connection.
    history_limit: Option<usize>,
    /// The next block tells whether the recording goes on, or another begins.
    is_rejoining: bool,
    /// The start of a block that is not yet whole.
    pending: Vec<u8>,
    /// The bytes before `pending`.
    offset: u64,
    problem: Option<Problem>,
}

impl Reader {
    /// A reader that drops the oldest ticks when they take more than about `bytes`.
    pub fn with_history_limit(bytes: usize) -> Self {
        Self { history_limit: Some(bytes), ..Self::default() }
    }

    /// Prepares for a new connection. The recording stays until that turns out to be another run.
    pub fn rejoin(&mut self) {
        let (recording, history_limit) = (std::mem::take(&mut self.recording), self.history_limit);
        *self = Self { recording, history_limit, is_rejoining: true, ..Self::default() };
    }

    pub fn is_rejoining(&self) -> bool {
        self.is_rejoining
    }

    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    /// Whether the bytes began with a header of a known version.
    pub fn has_header(&self) -> bool {
        self.offset > 0
    }

    /// Takes the next bytes. After a problem it keeps what came before, and reads no more.
    pub fn feed(&mut self, bytes: &[u8]) -> Result<(), Problem> {
        if self.problem.is_none() {
            let mut pending = std::mem::take(&mut self.pending);
            pending.extend_from_slice(bytes);
            match self.read_whole_blocks(&pending) {
                Ok(read) => {
                    pending.drain(..read);
                    self.pending = pending;
                }
                Err(problem) => self.problem = Some(problem),
            }
        }
        self.problem.clone().map_or(Ok(()), Err)
    }

    /// What is wrong with the recording if it ends here.
    pub fn finish(&self) -> Result<(), Problem> {
        match &self.problem {
            Some(problem) => Err(problem.clone()),
            None if !self.has_header() && !self.may_hold_header() => Err(Problem::NotARecording),
            None if !self.pending.is_empty() => {
                Err(Problem::CutShort { at: self.offset + self.pending.len() as u64 })
            }
            None if !self.has_header() => Err(Problem::Empty),
            None => Ok(()),
        }
    }

    fn may_hold_header(&self) -> bool {
        MAGIC.starts_with(&self.pending) || find_magic(&self.pending).is_some()
    }

    /// Gives the number of bytes that it read.
    fn read_whole_blocks(&mut self, bytes: &[u8]) -> Result<usize, Problem> {
        let mut read = 0;
        while let Some(length) = match self.has_header() {
            true => self.read_block(&bytes[read..])?,
            false if self.history_limit.is_some() => read_header(bytes, 0)?,
            false => read_header(bytes, MAX_PREAMBLE)?,
        } {
            read += length;
            self.offset += length as u64;
        }
        Ok(read)
    }

    /// Gives its length, or `None` if it is not yet whole.
    fn read_block(&mut self, bytes: &[u8]) -> Result<Option<usize>, Problem> {
        let at = self.offset;
        let allowed = &bytes[..bytes.len().min(MAX_BLOCK_MIB << 20)];
        let mut cursor = Cursor::new(allowed);
        match self.take_block(&mut cursor) {
            Ok(()) => {}
            Err(Fault::Incomplete) if allowed.len() == bytes.len() => return Ok(None),
            Err(Fault::Incomplete) => {
                let cause = format!("a block is longer than {MAX_BLOCK_MIB} MiB");
                return Err(Problem::Damaged { at, cause });
            }
            Err(Fault::Damaged(cause)) => return Err(Problem::Damaged { at, cause }),
        }
        let weight = self.recording.weight;
        let trimmable = self.history_limit.map_or(0, |_| weight.departed);
        if weight.standing - trimmable > MAX_STANDING_MIB << 20 {
            return Err(Problem::TooLarge { at });
        }
        if let Some(limit) = self.history_limit {
            self.recording.trim_history(limit);
        }
        Ok(Some(allowed.len() - cursor.rest().len()))
    }

    fn take_block(&mut self, cursor: &mut Cursor) -> Parsed<()> {
        if !self.is_rejoining {
            return self.recording.read_block(cursor);
        }
        let mut fresh = Recording::default();
        fresh.read_block(cursor)?;
        self.is_rejoining = false;
        match fresh.run() {
            Some(run) if self.recording.run() == Some(run) => self.recording.rejoin(),
            _ => self.recording = fresh,
        }
        Ok(())
    }
}

fn find_magic(bytes: &[u8]) -> Option<usize> {
    bytes.windows(MAGIC.len()).position(|window| window == MAGIC)
}

/// Gives its length with up to `preamble` bytes before it, or `None` if it is not yet whole.
fn read_header(bytes: &[u8], preamble: usize) -> Result<Option<usize>, Problem> {
    let room = preamble + MAGIC.len();
    let Some(start) = find_magic(&bytes[..bytes.len().min(room)]) else {
        return if bytes.len() < room { Ok(None) } else { Err(Problem::NotARecording) };
    };
    let end = start + MAGIC.len();
    let mut cursor = Cursor::new(&bytes[end..]);
    let damaged = |cause| Err(Problem::Damaged { at: end as u64, cause });
    match cursor.number() {
        Ok(1..=VERSION) => Ok(Some(bytes.len() - cursor.rest().len())),
        Ok(0) => damaged("there is no version 0".into()),
        Ok(version) => Err(Problem::Newer { version }),
        Err(Fault::Incomplete) => Ok(None),
        Err(Fault::Damaged(cause)) => damaged(cause),
    }
}
