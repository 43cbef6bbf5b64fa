//! Scripts, and the record of a call.

use core::fmt;

use bt_runtime::{Ending, Last};

const LONGEST_SCRIPT: usize = 24;

/// An id and a script of one-letter answers, which repeats.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct Cue {
    pub id: u32,
    pub(super) shift: Option<u32>,
    letters: [u8; LONGEST_SCRIPT],
    length: u8,
}

pub fn cue(id: u32, script: &str) -> Cue {
    let mut letters = [0; LONGEST_SCRIPT];
    letters[..script.len()].copy_from_slice(script.as_bytes());
    Cue { id, shift: None, letters, length: script.len() as u8 }
}

impl Cue {
    /// Moves the script on by a value, which is recorded with each call.
    pub fn shift(self, by: u32) -> Self {
        Cue { shift: Some(by), ..self }
    }

    pub(super) fn letter(&self, position: u32) -> char {
        let at = (position + self.shift.unwrap_or(0)) % u32::from(self.length);
        self.letters[at as usize].into()
    }
}

/// Where the context puts its calls.
pub trait Journal {
    fn record(&mut self, call: Call);
}

/// It displays as the traces write it.
#[derive(Clone, Copy, Debug)]
pub struct Call {
    pub id: u32,
    pub shift: Option<u32>,
    pub deed: Deed,
}

/// A `char` is the answer that was given.
#[derive(Clone, Copy, Debug)]
pub enum Deed {
    Start(char),
    Tick(char),
    Halt,
    Pause,
    Resume,
    Check(char),
    Read(char),
    Act(char),
    Finally(Option<Ending>),
    Step {
        children: usize,
        last: Last,
        answer: char,
    },
    HaltControl,
    PauseControl,
    ResumeControl,
    Ask,
    Poll(char),
    Cancel,
    /// A reading of a clock or a seed.
    Source,
}

impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut write = |prefix: char, what: fmt::Arguments<'_>| match self.shift {
            Some(shift) => write!(f, "{prefix}{}+{shift}:{what}", self.id),
            None => write!(f, "{prefix}{}:{what}", self.id),
        };
        match self.deed {
            Deed::Start(answer) => write('a', format_args!("start:{answer}")),
            Deed::Tick(answer) => write('a', format_args!("tick:{answer}")),
            Deed::Halt => write('a', format_args!("halt")),
            Deed::Pause => write('a', format_args!("pause")),
            Deed::Resume => write('a', format_args!("resume")),
            Deed::Check(answer) => write('c', format_args!("check:{answer}")),
            Deed::Read(answer) => write('r', format_args!("read:{answer}")),
            Deed::Act(answer) => write('x', format_args!("act:{answer}")),
            Deed::Finally(None) => write('f', format_args!("finally")),
            Deed::Finally(Some(ending)) => write('f', format_args!("finally:{ending:?}")),
            Deed::Step { children, last, answer } => {
                write('k', format_args!("step({children}, {last:?}):{answer}"))
            }
            Deed::HaltControl => write('k', format_args!("halt")),
            Deed::PauseControl => write('k', format_args!("pause")),
            Deed::ResumeControl => write('k', format_args!("resume")),
            Deed::Ask => write('j', format_args!("ask")),
            Deed::Poll(answer) => write('j', format_args!("poll:{answer}")),
            Deed::Cancel => write('j', format_args!("cancel")),
            Deed::Source => write('s', format_args!("source")),
        }
    }
}
