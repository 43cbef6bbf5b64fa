//! What a search gives.

use core::fmt;
use core::time::Duration;
use std::boxed::Box;
use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::string::String;
use std::vec::Vec;
use std::{env, format, fs, process};

use crate::testing::{Coverage, Trial};
use crate::{Micros, Tree};

/// Every state was visited, and every claim holds. It displays as the claims, the number of states,
/// and the nodes that no run reaches.
#[derive(Clone, Debug)]
pub struct Proof {
    pub(super) claims: Vec<String>,
    pub(super) states: usize,
    pub(super) coverage: Coverage,
}

impl Proof {
    /// How many states were visited.
    pub fn states(&self) -> usize {
        self.states
    }

    /// Of all runs together, so no run reaches what it lists as unreached.
    pub fn coverage(&self) -> &Coverage {
        &self.coverage
    }
}

impl fmt::Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.claims.iter().try_for_each(|claim| writeln!(f, "Proved: {claim}"))?;
        write!(f, "{} states; {}", self.states, self.coverage)
    }
}

/// Why a search gave no [`Proof`].
#[non_exhaustive]
pub enum Unproven<T, W> {
    /// A claim is false.
    Broken(Box<Counterexample<T, W>>),
    /// There are more states than the search's bound.
    #[non_exhaustive]
    Bound {
        /// How many it visited.
        states: usize,
        /// No run of this many steps breaks a claim.
        steps: usize,
        /// An expression reads `now`, so that states at different times had to count as different.
        reads_now: bool,
    },
    /// No run triggers a response, so the claim says nothing.
    #[non_exhaustive]
    NeverTriggered {
        /// The claim.
        claim: String,
    },
}

impl<T: Tree, W> fmt::Display for Unproven<T, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Broken(run) => run.fmt(f),
            Self::Bound { states, steps, reads_now } => {
                let advice = match reads_now {
                    true => {
                        "An expression reads `now`, so no two steps lead to the same state. \
                             Use `wait`, `timeout` or `cooldown` in its place."
                    }
                    false => {
                        "Look for a count or a time that keeps growing in the world or the \
                              blackboard, lengthen the period, or raise the bound."
                    }
                };
                write!(
                    f,
                    "Not proved: the search stopped at its bound of {states} states. \
                     No run of up to {steps} steps breaks a claim.\n{advice}"
                )
            }
            Self::NeverTriggered { claim } => {
                write!(f, "Not proved: {claim}\nIts trigger holds in no run, so it says nothing.")
            }
        }
    }
}

/// As `Display`, so that `unwrap` prints the run.
impl<T: Tree, W> fmt::Debug for Unproven<T, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl<T: Tree, W> core::error::Error for Unproven<T, W> {}

/// A run that breaks a claim, in as few steps as any does. It displays as the claim, the choices of
/// each step, and the trial.
pub struct Counterexample<T, W> {
    /// The claim that it breaks.
    pub claim: String,
    /// The tree at its end, with the history of the whole run.
    pub trial: Trial<T>,
    /// The world at its end.
    pub world: W,
    /// The contents of a `.btr` file, which `cargo bt view` opens.
    pub recording: Vec<u8>,
    /// The time and the choices of each step.
    pub(super) steps: Vec<(Micros, String)>,
}

impl<T: Tree, W> Counterexample<T, W> {
    /// Says how to open the recording, or why it could not be written.
    pub(super) fn write_temporary(&self) -> String {
        match self.write_new_file(0) {
            Ok(path) => format!("To step through it: cargo bt view {}", path.display()),
            Err(error) => format!("No recording was written to the temporary directory: {error}"),
        }
    }

    fn write_new_file(&self, number: u32) -> io::Result<PathBuf> {
        let name = format!("{}-{}-{number}.btr", T::INFO.name(), process::id());
        let path = env::temp_dir().join(name);
        match fs::File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                self.write_new_file(number + 1)
            }
            file => file?.write_all(&self.recording).map(|()| path),
        }
    }
}

impl<T: Tree, W> fmt::Display for Counterexample<T, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Broken: {}\n", self.claim)?;
        let mut first = 1;
        for alike in self.steps.chunk_by(|a, b| a.1 == b.1) {
            let (last, (time, choices)) = (first + alike.len() - 1, &alike[alike.len() - 1]);
            let (time, colon) = (Duration::from(*time), if choices.is_empty() { "" } else { ": " });
            match alike.len() {
                1 => writeln!(f, "step {first}, at {time:?}{colon}{choices}")?,
                _ => writeln!(f, "steps {first} to {last}, until {time:?}{colon}{choices}")?,
            }
            first = last + 1;
        }
        write!(f, "{}{}", if self.steps.is_empty() { "" } else { "\n" }, self.trial)
    }
}

impl<T: Tree, W> fmt::Debug for Counterexample<T, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
