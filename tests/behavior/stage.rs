//! A context that records what is done to it, and a task that follows a script.

use std::collections::HashMap;

use bt_runtime::{Micros, Status, Task};

pub use Status::{Failure, Running, Success};

#[derive(Default)]
pub struct Stage {
    pub now: Micros,
    pub flag: bool,
    calls: Vec<String>,
    ticks: HashMap<&'static str, usize>,
}

impl Stage {
    pub fn note(&mut self, call: &str) {
        self.calls.push(call.to_owned());
    }

    pub fn check(&mut self) -> bool {
        self.note("check");
        self.flag
    }

    /// The calls since this was last asked.
    pub fn calls(&mut self) -> String {
        std::mem::take(&mut self.calls).join(", ")
    }

    /// Ticks a tree, and asserts on its status and on the calls that it made.
    #[track_caller]
    pub fn expect(
        &mut self,
        tree: &mut impl for<'a> Task<&'a mut Self>,
        status: Status,
        calls: &str,
    ) {
        assert_eq!((tree.tick(self), self.calls().as_str()), (status, calls));
    }

    pub fn at(&mut self, millis: u64) -> &mut Self {
        self.now = Micros::from_millis(millis);
        self
    }
}

/// Gives the script's `S`, `F` and `R` on successive calls under its name, and then repeats the last.
#[derive(Clone, Debug)]
pub struct Play(&'static str, &'static str);

impl Play {
    pub fn new(stage: &mut Stage, name: &'static str, script: &'static str) -> Self {
        stage.note(&format!("new {name}"));
        Self(name, script)
    }
}

impl Task<&mut Stage> for Play {
    fn tick(&mut self, stage: &mut Stage) -> Status {
        stage.note(self.0);
        let ticks = stage.ticks.entry(self.0).or_default();
        *ticks += 1;
        match self.1.as_bytes()[(*ticks).min(self.1.len()) - 1] {
            b'S' => Success,
            b'F' => Failure,
            _ => Running,
        }
    }

    fn halt(&mut self, stage: &mut Stage) {
        stage.note(&format!("halt {}", self.0));
    }
}
