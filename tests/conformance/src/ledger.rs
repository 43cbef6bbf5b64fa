//! The journal of the random trees. It puts calls, the lives of task values and what an observer
//! hears into one order.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::rc::{Rc, Weak};

use bt_runtime::alarm::Alarm;
use bt_runtime::{Conflict, Node, Observer, Status, Task};

use crate::script::{self, Act, Call, Cue, Journal};

pub type World = script::World<Ledger>;

#[derive(Clone, Default)]
pub struct Ledger {
    entries: Rc<RefCell<Vec<Entry>>>,
    tasks_built: Rc<Cell<u32>>,
    /// Each [`Held`] has a weak reference to it.
    token: Rc<()>,
    /// How many calls from now one panics, instead of doing its work. At 0 none does.
    fuse: Rc<Cell<usize>>,
}

#[derive(Debug)]
pub(crate) enum Entry {
    Call(Call),
    /// The number tells apart all the task values of one agent.
    Task(u32, Life),
    Start(Node),
    Result(Node, Status),
    Halt {
        node: Node,
        cause: Option<Node>,
    },
    Pause(Node),
    Resume(Node),
    Log(String),
    Error(Option<String>),
    Conflict(Conflict),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Life {
    Built,
    Running,
    Finished,
    Halted,
    Dropped,
}

impl Ledger {
    fn push(&self, entry: Entry) {
        self.entries.borrow_mut().push(entry);
    }

    pub(crate) fn take(&self) -> Vec<Entry> {
        self.entries.take()
    }

    pub(crate) fn panic_after(&self, calls: usize) {
        self.fuse.set(calls);
    }

    pub(crate) fn held_values(&self) -> usize {
        Rc::weak_count(&self.token)
    }
}

impl Journal for Ledger {
    fn record(&mut self, call: Call) {
        self.push(Entry::Call(call));
        if self.fuse.replace(self.fuse.get().saturating_sub(1)) == 1 {
            // Unlike `panic!`, this prints nothing.
            std::panic::resume_unwind(Box::new(()));
        }
    }
}

impl Observer for Ledger {
    fn on_start(&mut self, node: Node) {
        self.push(Entry::Start(node));
    }

    fn on_result(&mut self, node: Node, status: Status) {
        self.push(Entry::Result(node, status));
    }

    fn on_halt(&mut self, node: Node, cause: Option<Node>) {
        self.push(Entry::Halt { node, cause });
    }

    fn on_branch_pause(&mut self, node: Node) {
        self.push(Entry::Pause(node));
    }

    fn on_branch_resume(&mut self, node: Node) {
        self.push(Entry::Resume(node));
    }

    fn on_log(&mut self, _: Node, text: fmt::Arguments<'_>) {
        self.push(Entry::Log(text.to_string()));
    }

    fn on_error(&mut self, _: Node, error: Option<&dyn fmt::Debug>) {
        self.push(Entry::Error(error.map(|error| format!("{error:?}"))));
    }

    fn on_conflict(&mut self, conflict: Conflict) {
        self.push(Entry::Conflict(conflict));
    }
}

/// An [`Act`] that reports each stage of its life, until it is restored from a save.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct Tracked {
    act: Act,
    serial: u32,
    #[serde(skip)]
    ledger: Ledger,
}

impl Tracked {
    pub fn new(world: &World, cue: Cue) -> Self {
        let ledger = world.journal.clone();
        let serial = ledger.tasks_built.replace(ledger.tasks_built.get() + 1);
        let tracked = Tracked { act: Act::new(cue), serial, ledger };
        tracked.report(Life::Built);
        tracked
    }

    fn report(&self, life: Life) {
        self.ledger.push(Entry::Task(self.serial, life));
    }
}

impl Task<&mut World> for Tracked {
    fn tick(&mut self, world: &mut World) -> Status {
        let status = self.act.tick(world);
        self.report(if status == Status::Running { Life::Running } else { Life::Finished });
        status
    }

    fn halt(&mut self, world: &mut World) {
        // Reported first, since a halt that panics has still been given.
        self.report(Life::Halted);
        self.act.halt(world);
    }

    fn on_branch_pause(&mut self, world: &mut World) {
        self.act.on_branch_pause(world);
    }

    fn on_branch_resume(&mut self, world: &mut World) {
        self.act.on_branch_resume(world);
    }

    /// Its answers change only with the world's inputs, so most such tasks ask for nothing.
    fn tick_with_alarm(&mut self, world: &mut World, alarm: &mut Alarm<'_>) -> Status {
        if self.act.cue.id.is_multiple_of(4) {
            alarm.poll();
        }
        self.tick(world)
    }
}

/// Counts its calls in a blackboard's field.
impl Task<(&mut World, &mut u32)> for Tracked {
    fn tick(&mut self, (world, count): (&mut World, &mut u32)) -> Status {
        *count += 1;
        self.tick(world)
    }

    fn halt(&mut self, (world, count): (&mut World, &mut u32)) {
        *count += 1;
        self.halt(world);
    }

    fn on_branch_pause(&mut self, (world, count): (&mut World, &mut u32)) {
        *count += 1;
        self.on_branch_pause(world);
    }

    fn on_branch_resume(&mut self, (world, count): (&mut World, &mut u32)) {
        *count += 1;
        self.on_branch_resume(world);
    }
}

impl Drop for Tracked {
    fn drop(&mut self) {
        self.report(Life::Dropped);
    }
}

/// A number that is neither `Copy` nor `Clone`, and is counted while it lives. A restored one is not.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct Held {
    value: u32,
    #[serde(skip)]
    _token: Weak<()>,
}

impl Held {
    pub fn new(value: u32, world: &World) -> Self {
        Held { value, _token: Rc::downgrade(&world.journal.token) }
    }

    pub fn get(&self) -> u32 {
        self.value
    }
}

impl World {
    pub fn held_items(&mut self, cue: Cue) -> Vec<Held> {
        self.items(cue).map(|value| Held::new(value, self)).collect()
    }
}
