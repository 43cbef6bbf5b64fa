//! What is done to a tree, and what comes of it.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Status {
    Success,
    Failure,
    Running,
}

impl Status {
    pub(crate) fn from_letter(letter: char) -> Self {
        match letter {
            'S' => Status::Success,
            'F' | 'E' => Status::Failure,
            'R' => Status::Running,
            _ => panic!("`{letter}` is not a status"),
        }
    }
}

impl From<bool> for Status {
    fn from(succeeded: bool) -> Self {
        if succeeded { Status::Success } else { Status::Failure }
    }
}

/// One thing that the tree's owner does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Move {
    Tick,
    Halt,
    /// Fires the context's event with the tick's number.
    FireAlarm,
    FireSignal,
}

/// What one [`Move`] led to.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outcome {
    /// A tick's result.
    pub status: Option<Status>,
    /// The calls to the context, in order.
    pub calls: Vec<String>,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}]", self.calls.join(" "))?;
        self.status.map_or(Ok(()), |status| write!(f, " -> {status:?}"))
    }
}

/// Checks two runs of `moves`, and describes the first move on which they differ.
pub fn compare(moves: &[Move], expected: &[Outcome], actual: &[Outcome]) -> Result<(), String> {
    assert!(expected.len() == moves.len() && actual.len() == moves.len());
    let Some(at) = (0..moves.len()).find(|&at| expected[at] != actual[at]) else {
        return Ok(());
    };
    let before: String = (at.saturating_sub(3)..at)
        .map(|earlier| format!("  {}: {}\n", describe(moves, earlier), expected[earlier]))
        .collect();
    Err(format!(
        "{before}  {} differs\n    expected {}\n    actual   {}",
        describe(moves, at),
        expected[at],
        actual[at]
    ))
}

/// Names `moves[at]` by the tick number that the scripts see.
pub fn describe(moves: &[Move], at: usize) -> String {
    let tick = moves[..at].iter().filter(|&&earlier| earlier == Move::Tick).count();
    match moves[at] {
        Move::Tick => format!("tick {tick}"),
        other => format!("{other:?} before tick {tick}"),
    }
}
