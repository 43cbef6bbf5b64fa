//! Runs the shared leaves under bonsai-bt.

use std::cell::Cell;

use bonsai_bt::{Action, ActionArgs, BT, Event, Race};
use bt_runtime::{Status, Task};

use crate::leaves::{Context, Endless, Work};

pub type Behavior = bonsai_bt::Behavior<Leaf>;

/// Room for the largest task. All zeros until the task starts.
type TaskState = Cell<[u32; 4]>;

/// bonsai-bt clones an action each time that it enters one and then lends it immutably, so a
/// `Cell` in the action is state that is fresh on entry.
#[derive(Clone)]
pub enum Leaf {
    Condition(fn(&mut Context) -> bool),
    /// A condition that is Running while it holds.
    Watch(fn(&mut Context) -> bool),
    Task(fn(&TaskState, &mut Context) -> Status, TaskState),
}

pub fn condition(holds: fn(&mut Context) -> bool) -> Behavior {
    Action(Leaf::Condition(holds))
}

pub fn watch(holds: fn(&mut Context) -> bool) -> Behavior {
    Action(Leaf::Watch(holds))
}

/// A memoryless sequence would restart the child on every tick, so a guard is a race.
pub fn guard(holds: fn(&mut Context) -> bool, child: Behavior) -> Behavior {
    Race(vec![watch(holds), child])
}

pub fn task<T: StoredTask>() -> Behavior {
    Action(Leaf::Task(T::tick_stored, TaskState::default()))
}

/// A task that can keep its state in a [`Leaf`].
pub trait StoredTask {
    fn tick_stored(state: &TaskState, cx: &mut Context) -> Status;
}

impl<const ID: u32> StoredTask for Endless<ID> {
    fn tick_stored(_: &TaskState, cx: &mut Context) -> Status {
        Self.tick(cx)
    }
}

impl<const ID: u32, const WORDS: usize, const MAY_FAIL: bool> StoredTask
    for Work<ID, WORDS, MAY_FAIL>
{
    fn tick_stored(state: &TaskState, cx: &mut Context) -> Status {
        let mut words = state.get();
        let mut work = match words[0] {
            0 => Self::new(cx),
            _ => Self { words: std::array::from_fn(|index| words[index]) },
        };
        let status = work.tick(cx);
        words[..WORDS].copy_from_slice(&work.words);
        state.set(words);
        status
    }
}

/// A bonsai-bt tree that starts afresh after each result.
pub struct Tree(BT<Leaf, ()>);

impl Tree {
    pub fn new(behavior: Behavior) -> Self {
        Self(BT::new(behavior, ()))
    }

    #[inline(always)]
    pub fn tick(&mut self, cx: &mut Context) -> Status {
        self.tick_noting_tasks(cx, || ())
    }

    /// Ticks the tree, and calls `on_task` before each task.
    #[inline(always)]
    pub fn tick_noting_tasks(&mut self, cx: &mut Context, mut on_task: impl FnMut()) -> Status {
        use bonsai_bt::Status::{Failure, Running, Success};

        let mut run_leaf = |args: ActionArgs<Event, Leaf>, _: &mut ()| {
            let status = match args.action {
                Leaf::Condition(holds) if holds(cx) => Success,
                Leaf::Watch(holds) if holds(cx) => Running,
                Leaf::Condition(_) | Leaf::Watch(_) => Failure,
                Leaf::Task(tick, state) => {
                    on_task();
                    match tick(state, cx) {
                        Status::Success => Success,
                        Status::Failure => Failure,
                        Status::Running => Running,
                    }
                }
            };
            (status, 0.0)
        };
        let ticked = self.0.tick(&Event::zero_dt_args(), &mut run_leaf);
        let result = match ticked.expect("a finished tree is reset at once").0 {
            Running => return Status::Running,
            Success => Status::Success,
            Failure => Status::Failure,
        };
        self.reset();
        result
    }

    pub fn reset(&mut self) {
        self.0.reset_bt();
    }
}

/// Declares a contestant that runs one bonsai-bt behavior.
macro_rules! bonsai_machine {
    ($name:ident, $behavior:expr) => {
        pub struct $name($crate::bonsai::Tree);

        impl $crate::harness::Machine for $name {
            fn new() -> Self {
                Self($crate::bonsai::Tree::new($behavior))
            }

            #[inline(always)]
            fn tick(
                &mut self,
                cx: &mut $crate::leaves::Context,
                _: bt_runtime::Micros,
            ) -> bt_runtime::Status {
                self.0.tick(cx)
            }
        }
    };
}
pub(crate) use bonsai_machine;
