//! A tree that can panic in each place where a node runs the user's code.

use std::cell::Cell;
use std::fmt;
use std::panic::resume_unwind;
use std::rc::Rc;

use bt_runtime::{Control, Last, Signal, Status, Step, Task, Turn, behavior_tree};

/// Panics at the chosen call. Each call gives the label of the node that makes it.
#[derive(Clone)]
pub struct Fuse(Rc<Calls>);

struct Calls {
    fatal: u32,
    count: Cell<u32>,
    culprit: Cell<&'static str>,
}

impl Fuse {
    pub fn new(fatal: u32) -> Self {
        Self(Rc::new(Calls { fatal, count: Cell::new(0), culprit: Cell::new("") }))
    }

    pub fn culprit(&self) -> &'static str {
        self.0.culprit.get()
    }

    fn call(&self, label: &'static str) -> u32 {
        let count = self.0.count.get() + 1;
        self.0.count.set(count);
        if count == self.0.fatal {
            self.0.culprit.set(label);
            // Unlike `panic!`, this prints nothing.
            resume_unwind(Box::new(()));
        }
        count
    }

    pub fn pass<T>(&self, label: &'static str, value: T) -> T {
        self.call(label);
        value
    }

    fn one_in(&self, calls: u32, label: &'static str) -> bool {
        self.call(label).is_multiple_of(calls)
    }
}

/// Prints its label, and only then calls the fuse: a panic leaves a text half written.
pub struct Text(pub Fuse, pub &'static str);

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.pass(self.1, f.write_str(self.1))
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Runs until it is halted.
struct Toil(&'static str);

impl Task<&Fuse> for Toil {
    fn tick(&mut self, fuse: &Fuse) -> Status {
        fuse.pass(self.0, Status::Running)
    }

    fn halt(&mut self, fuse: &Fuse) {
        fuse.call(self.0);
    }
}

impl Control<&Fuse> for Toil {
    fn step(&mut self, fuse: &Fuse, turn: Turn) -> Step {
        fuse.call(self.0);
        if let Last::Ticked(..) = turn.last { Step::End(Status::Running) } else { Step::Tick(0) }
    }

    fn halt(&mut self, fuse: &Fuse) {
        fuse.call(self.0);
    }
}

static NEVER: Signal = Signal::new();

pub const CULPRITS: [&str; 21] = [
    "root",
    "alarm",
    "guard",
    "guarded",
    "control",
    "steered",
    "utility",
    "chosen",
    "until",
    "event",
    "call",
    "finally",
    "slotted",
    "called",
    "log",
    "for",
    "error",
    "if",
    "count",
    "match",
    "challenger",
];

behavior_tree! {
    pub tree Fragile(f: &Fuse) {
        blackboard { field: Option<Text> }

        priority "root" {
            sequence {
                condition(f.one_in(7, "alarm")) "alarm",
                task(Toil("challenger")) "challenger",
            },
            parallel {
                guard(f.pass("guard", true)) "guard" { task(Toil("guarded")) "guarded" },
                control(Toil("control")) "control" { task(Toil("steered")) "steered" },
                utility(margin = 0.5) "utility" {
                    f.pass("utility", 1.0) => task(Toil("chosen")) "chosen"
                },
                wait_until(f.pass("until", false)) "until",
                wait_for(f.pass("event", &NEVER)) "event",
                subtree Tidy(f.pass("call", f)) "call" { work => task(Toil("slotted")) "slotted" },
                forever {
                    log("{}", Text(f.clone(), "log")) "log" {
                        for _item: u8 in f.pass("for", [1, 2]) "for" {
                            force_success { action(Err::<(), _>(Text(f.clone(), "error"))) "error" }
                        }
                    },
                    if f.pass("if", true) "if" { wait_ticks(f.pass("count", 0)) "count" },
                    match f.pass("match", 0) "match" { _ => wait_ticks(1) },
                },
            },
        }
    }

    tree Tidy(f: &Fuse) {
        finally(f.call("finally");) "finally" {
            race { slot work, wait_until(f.one_in(3, "called")) "called" }
        }
    }
}
