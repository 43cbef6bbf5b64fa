//! Subtrees that are compiled into their caller, and those that would mean something else there.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use bt_runtime::{Node, ObservedTask, Observer, Status, Task, behavior_tree};

use crate::stage::{Play, Running, Stage, Success};

/// The same trees in one invocation, and each in its own, where none can be merged.
macro_rules! together_and_apart {
    ($({ $($tree:tt)* })*) => {
        mod together {
            use super::*;
            behavior_tree! { $($($tree)*)* }
        }

        mod apart {
            use super::*;
            $(behavior_tree! { $($tree)* })*
        }
    };
}

together_and_apart! {
    {
        pub tree Day(stage: &mut Stage) {
            subtree Kept(stage, times: 1),
            priority { subtree Alarm(stage), subtree Chores(stage) },
        }
    }
    { pub tree Kept(stage: &mut Stage, times: u32) { repeat(times) { action(stage.note("kept");) } } }
    { pub tree Alarm(stage: &mut Stage) { guard(stage.check(), hard) { task(Play::new(stage, "run", "RS")) } } }
    {
        pub tree Chores(stage: &mut Stage) {
            uninterruptible { subtree Sweep(stage), parallel { subtree Sweep(stage), wait_ticks(9) } }
        }
    }
    { pub tree Sweep(stage: &mut Stage) { once { wait_ticks(1) } } }
    { pub tree Twice(stage: &mut Stage) { subtree Pause(stage), subtree Pause(stage) } }
    { pub tree Pause(stage: &mut Stage) { wait_until(stage.check()), wait_until(stage.check()) } }
}

#[derive(Default)]
struct Diary(Vec<String>);

impl Observer for Diary {
    fn on_start(&mut self, node: Node) {
        self.0.push(format!("start {} {node}", node.id()));
    }

    fn on_result(&mut self, node: Node, status: Status) {
        self.0.push(format!("{status:?} {}", node.id()));
    }

    fn on_halt(&mut self, node: Node, cause: Option<Node>) {
        self.0.push(format!("halt {} by {:?}", node.id(), cause.map(Node::id)));
    }
}

fn diary(mut tree: impl for<'a> ObservedTask<&'a mut Stage>) -> Vec<String> {
    let (mut diary, mut stage) = (Diary::default(), Stage::default());
    for tick in 0..8 {
        stage.flag = (3..5).contains(&tick);
        let status = tree.tick_observed(&mut diary, &mut stage);
        diary.0.push(format!("{status:?} {}", stage.calls()));
        diary.0.extend(tree.stacks().map(|stack| stack.to_string()));
    }
    diary.0
}

#[test]
fn a_merged_subtree_has_no_tag_of_its_own() {
    assert_eq!((size_of::<together::Twice>(), size_of::<apart::Twice>()), (1, 2));
}

#[test]
fn observers_and_stacks_name_the_same_nodes() {
    let merged = diary(together::Day::new());
    assert!(merged.iter().any(|line| line.starts_with("halt")), "{merged:?}");
    assert_eq!(merged, diary(apart::Day::new()));
}

const fn limit() -> u32 {
    7
}

struct Count;

impl Task<&mut u32> for Count {
    fn tick(&mut self, count: &mut u32) -> Status {
        *count += 1;
        Success
    }
}

behavior_tree! {
    tree Names(first: &mut u32, second: &mut u32, limit: u32) {
        subtree ReadsAnItem(first),
        subtree TakesTheSecond(second),
        subtree Swapped(second, first),
        subtree HasAStatic(second),
        subtree HasAStatic(second),
        subtree NamesItself(first),
        condition(limit == 0),
        wait_ticks(1),
    }

    tree ReadsAnItem(first: &mut u32) { action(*first += limit();) }

    tree TakesTheSecond(second: &mut u32) { task(Count) }

    tree Swapped(first: &mut u32, second: &mut u32) { action(*first += 10; *second += 100;) }

    tree NamesItself(first: &mut u32) { action(*first += 1000 * size_of::<Self>() as u32;) }

    tree HasAStatic(second: &mut u32) {
        action(static CALLS: AtomicU32 = AtomicU32::new(0); *second += 100 * CALLS.fetch_add(1, Relaxed);)
    }
}

#[test]
fn a_subtree_keeps_its_own_names_and_context() {
    let (mut first, mut second) = (0, 0);
    assert_eq!(Names::new(0).tick(&mut first, &mut second), Running);
    assert_eq!((first, second), (107 + 1000 * size_of::<NamesItself>() as u32, 111));
}

/// The two `count`s are different names.
macro_rules! with_a_caller {
    ($($callee:tt)*) => {
        behavior_tree! {
            tree Hygienic(count: &mut u32) { subtree Callee(count) }
            $($callee)*
        }
    };
}

with_a_caller!(tree Callee(count: &mut u32) { action(*count += 1;) });

#[test]
fn a_parameter_of_another_macro_is_still_found() {
    let mut count = 0;
    assert_eq!((Hygienic::new().tick(&mut count), count), (Success, 1));
}
