//! The mixed workload in bonsai-bt.

use bonsai_bt::{Invert, Select, Sequence, WhenAll};
use bt_runtime::{Micros, Status};

use super::*;
use crate::bonsai::{Behavior, Tree, bonsai_machine, condition, guard, task};
use crate::harness::Machine;
use crate::leaves::Context;

fn branches() -> [Behavior; 4] {
    let flee = Sequence(vec![
        condition(CanEscape::holds),
        task::<Startle>(),
        task::<Turn>(),
        task::<Sprint>(),
    ]);
    let flank = WhenAll(vec![
        Sequence(vec![task::<Circle>(), task::<Close>()]),
        Sequence(vec![task::<Aim>(), task::<Spit>()]),
    ]);
    let attack = Select(vec![
        Sequence(vec![condition(InReach::holds), task::<Lunge>(), task::<Bite>()]),
        Sequence(vec![Invert(Box::new(condition(Cornered::holds))), flank]),
        task::<Growl>(),
    ]);
    let fight = Sequence(vec![condition(Healthy::holds), attack, task::<Recover>()]);
    let forage = Sequence(vec![
        condition(Hungry::holds),
        task::<Search>(),
        guard(SmellsFood::holds, Sequence(vec![task::<Approach>(), task::<Dig>()])),
        Select(vec![condition(Sated::holds), task::<Eat>()]),
    ]);
    let patrol = Sequence(vec![
        task::<Rise>(),
        WhenAll(vec![task::<Walk>(), task::<Look>()]),
        Invert(Box::new(condition(Lost::holds))),
        task::<Rest>(),
    ]);
    [guard(Threatened::holds, flee), guard(SensesPrey::holds, fight), forage, patrol]
}

bonsai_machine!(Selector, Select(branches().into()));

pub type Reactive = Preempting<false>;
pub type Priority = Preempting<true>;

/// bonsai-bt has no node for these roots: its memoryless selector also restarts the running child,
/// so a long task would never finish. Each branch is therefore a tree of its own, and the root is
/// this loop.
pub struct Preempting<const ANY_TASK_PREEMPTS: bool> {
    branches: [Tree; 4],
    running: Option<usize>,
}

impl<const ANY_TASK_PREEMPTS: bool> Machine for Preempting<ANY_TASK_PREEMPTS> {
    fn new() -> Self {
        Self { branches: branches().map(Tree::new), running: None }
    }

    #[inline(always)]
    fn tick(&mut self, cx: &mut Context, _: Micros) -> Status {
        for index in 0..self.branches.len() {
            self.running.take_if(|running| *running == index);
            let mut ran_task = false;
            let status = self.branches[index].tick_noting_tasks(cx, || ran_task = true);
            let preempts = status != Status::Failure || (ANY_TASK_PREEMPTS && ran_task);
            if preempts && let Some(lower) = self.running.take() {
                self.branches[lower].reset();
            }
            if status != Status::Failure {
                self.running = (status == Status::Running).then_some(index);
                return status;
            }
        }
        Status::Failure
    }
}
