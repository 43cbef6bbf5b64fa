//! Replays recorded cases with no allocator, comparing each call as it is made.

#![no_std]

pub mod platform;
#[path = "../../../conformance/src/script/mod.rs"]
pub mod script;

use core::fmt::{self, Write};

use bt_runtime::Task;
use script::{Call, Deed, Journal};

mod cases {
    use bt_runtime::behavior_tree;

    use crate::script::{Act, Polled, cue};
    use crate::{Case, World};

    include!(concat!(env!("OUT_DIR"), "/cases.rs"));
}

pub use cases::{ALTERED, RECORDED};

type World = script::World<Expected>;
type AnyTree = dyn for<'w> Task<&'w mut World>;
type Borrower<'a> = &'a mut dyn FnMut(&mut AnyTree);

pub struct Case {
    id: &'static str,
    /// A line for each tick or halt: its calls, and then its status or `Halted`.
    transcript: &'static str,
    /// Lends a new tree, which has to live on the stack.
    with_tree: fn(Borrower<'_>),
}

/// Panics at the first difference from a transcript.
pub fn replay(cases: &[Case]) {
    for case in cases {
        (case.with_tree)(&mut |tree| follow(case, tree));
    }
    platform::print(format_args!("{} cases match\n", cases.len()));
}

fn follow(case: &Case, tree: &mut AnyTree) {
    let mut world = World::default();
    for (index, line) in case.transcript.split_inclusive('\n').enumerate() {
        world.journal = Expected { case: case.id, line: index + 1, rest: line };
        if line.ends_with("Halted\n") {
            tree.halt(&mut world);
            world.journal.expect(format_args!("Halted\n"));
        } else {
            let status = tree.tick(&mut world);
            world.journal.expect(format_args!("{status:?}\n"));
            world.tick += 1;
        }
    }
}

/// What is still to come of one line of a transcript.
#[derive(Default)]
pub struct Expected {
    case: &'static str,
    line: usize,
    rest: &'static str,
}

impl Expected {
    fn expect(&mut self, actual: fmt::Arguments<'_>) {
        let Self { case, line, rest } = *self;
        if self.write_fmt(actual).is_err() {
            panic!("{case} differs in move {line}\nexpected {rest}actual   {actual}");
        }
    }
}

/// Writing uses up the expected text, and fails if it is not that text.
impl Write for Expected {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.rest = self.rest.strip_prefix(text).ok_or(fmt::Error)?;
        Ok(())
    }
}

impl Journal for Expected {
    fn record(&mut self, call: Call) {
        // The traces leave out readings of the clock.
        if !matches!(call.deed, Deed::Source) {
            self.expect(format_args!("{call} "));
        }
    }
}
