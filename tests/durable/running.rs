//! Where a run goes on after a patch.

use bt_runtime::{Control, Last, Status, Step, Task, Tree, Turn};
use serde::{Deserialize, Serialize};

use crate::{World, patched, versions};

/// Ticks the old tree, patches it, and compares what the new one then does and what was lost.
macro_rules! cases {
    ($($name:ident($w:ident): $old:tt $ticks:literal ticks => $new:tt $later:literal ticks do $calls:literal, losing $losses:tt;)*) => {$(
        mod $name {
            use super::*;

            versions!({ tree T($w: &mut World) $old } => { tree T($w: &mut World) $new });

            #[test]
            fn holds() {
                let (mut tree, mut world) = (old::T::new(), World::default());
                world.run(&mut tree, $ticks);
                let (mut tree, losses) = patched::<new::T>(&tree);
                assert_eq!(world.run(&mut tree, $later), $calls);
                let expected: &[&str] = &$losses;
                assert_eq!(losses, expected);
            }
        }
    )*};
}

#[derive(Serialize, Deserialize)]
pub struct Heal(u8);

#[derive(Serialize, Deserialize)]
pub struct Explode(u8);

impl Task<&mut World> for Heal {
    fn tick(&mut self, world: &mut World) -> Status {
        world.does("heal")
    }
}

impl Task<&mut World> for Explode {
    fn tick(&mut self, world: &mut World) -> Status {
        self.0 += 1;
        world.does(if self.0 == 1 { "arm" } else { "explode" })
    }
}

/// Runs its first child.
#[derive(Serialize, Deserialize)]
pub struct First;

impl Control<&mut World> for First {
    fn step(&mut self, _: &mut World, turn: Turn) -> Step {
        if let Last::Ticked(_, status) = turn.last { Step::End(status) } else { Step::Tick(0) }
    }
}

cases! {
    nodes_are_added_and_removed_around_it(w):
    { action(w.did("a")), action(w.did("b")), wait_ticks(3), action(w.did("c")) } 2 ticks =>
    { log("new"), action(w.did("b")), action(w.did("x")), wait_ticks(3), action(w.did("y")), action(w.does("c")) }
    2 ticks do "y c", losing [];

    a_log_beside_an_only_child_makes_a_sequence(w):
    { repeat(2) { wait_ticks(2) }, action(w.does("end")) } 4 ticks =>
    { repeat(2) { log("pass"), log("waiting") { wait_ticks(2) } }, action(w.does("end")) }
    2 ticks do "end", losing [];

    a_node_beside_an_only_child_makes_one_too(w):
    { repeat(1) { wait_ticks(2) }, action(w.does("end")) } 2 ticks =>
    { repeat(1) { action(w.did("x")), wait_ticks(2), action(w.did("y")) }, action(w.does("end")) }
    1 ticks do "y end", losing [];

    its_expression_and_a_label_change(w):
    { action(w.did("a")), sequence "old" { action(w.did("b")), wait_ticks(2), action(w.does("c")) } } 2 ticks =>
    { action(w.did("a")), sequence "new" { action(w.did("b")), wait_ticks(90), action(w.does("c")) } }
    1 ticks do "c", losing [];

    it_is_edited_while_its_neighbours_are_swapped(w):
    { action(w.did("a")), wait_ticks(2), action(w.did("b")), action(w.did("c")) } 2 ticks =>
    { action(w.did("a")), wait_ticks(90), action(w.did("c")), action(w.did("b")) }
    1 ticks do "c b", losing [];

    one_of_two_nested_loops_beside_it_is_removed(w):
    { clock = bt_runtime::Micros(0); race { repeat(9) { repeat(1) { wait(1s) } }, cooldown(1s) { action(w.does("a")) } } } 1 ticks =>
    { clock = bt_runtime::Micros(0); race { repeat(9) { wait(1s) }, cooldown(2s) { action(w.does("b")) } } }
    1 ticks do "b", losing ["a running `wait` was dropped"];

    a_running_action_now_ends_at_once(w):
    { action(w.did("a")), action(w.does("b")) } 1 ticks =>
    { action(w.did("a")), action(w.does("b");) }
    1 ticks do "b", losing [];

    one_of_two_equal_nodes_is_removed(w):
    { wait_ticks(2), action(w.did("a")), wait_ticks(2), action(w.does("b")) } 4 ticks =>
    { action(w.did("a")), wait_ticks(2), action(w.does("b")) }
    1 ticks do "b", losing [];

    the_running_one_of_two_equal_nodes_is_removed(w):
    { wait_ticks(2), action(w.did("a")), wait_ticks(2), action(w.does("b")) } 2 ticks =>
    { action(w.did("a")), wait_ticks(2), action(w.does("b")) }
    1 ticks do "a", losing ["a running `wait_ticks` was dropped"];

    branches_are_swapped_and_followed_by_label(w):
    { selector { sequence "heal" { wait_ticks(2), action(w.does("heal")) }, sequence "explode" { wait_ticks(2), action(w.does("explode")) } } } 2 ticks =>
    { selector { sequence "explode" { wait_ticks(2), action(w.does("boom")) }, sequence "heal" { wait_ticks(2), action(w.does("mend")) } } }
    1 ticks do "mend", losing [];

    branches_are_swapped_and_followed_by_text(w):
    { if !w.flag { wait_ticks(2), action(w.does("heal")) } else { wait_ticks(2), action(w.does("explode")) } } 2 ticks =>
    { if w.flag { wait_ticks(2), action(w.does("explode")) } else { wait_ticks(2), action(w.does("heal")) } }
    1 ticks do "heal", losing [];

    arms_are_swapped_with_what_they_bound(w):
    { match (1, 2) { (a: u8, b: u8) if !w.flag => { wait_ticks(1), action(w.does(["", "a", "b"][usize::from(a.min(b + 9))])) }, _ => wait_ticks(1) } } 1 ticks =>
    { match (7, 7) { (0, _) => wait_ticks(1), (b: u8, a: u8) => { wait_ticks(1), action(w.does(["", "a", "b"][usize::from(a.min(b + 9))])) } } }
    1 ticks do "a", losing [];

    a_branch_is_replaced_by_one_with_the_same_wait(w):
    { selector { sequence "heal" { action(w.did("heal")), wait_ticks(2) }, action(w.did("idle")) } } 1 ticks =>
    { selector { sequence "explode" { action(w.did("arm")), wait_ticks(2) }, action(w.did("idle")) } }
    1 ticks do "arm", losing ["heal: a running `wait_ticks` was dropped"];

    the_running_node_is_moved_to_another_branch(w):
    { selector { sequence { action(w.did("heal")), wait_ticks(2) }, sequence { action(w.did("arm")), action(w.does("explode")) } } } 1 ticks =>
    { selector { sequence { action(w.does("heal")) }, sequence { action(w.did("arm")), wait_ticks(2), action(w.does("explode")) } } }
    3 ticks do "heal heal heal", losing ["a running `wait_ticks` was dropped"];

    a_task_of_another_type_is_another_node(w):
    { action(w.did("a")), task(Heal(5)) } 1 ticks =>
    { action(w.did("a")), task(Explode(0)) }
    1 ticks do "a arm", losing ["a running `task` was dropped"];

    only_the_nearest_ancestor_starts_again(w):
    { action(w.did("loot")), repeat(3) { sequence "b" { action(w.did("b")), wait_ticks(2) } }, action(w.does("end")) } 4 ticks =>
    { action(w.did("loot")), repeat(3) { sequence "b" { action(w.did("b");) } }, action(w.does("end")) }
    2 ticks do "b b end", losing ["b: a running `wait_ticks` was dropped"];

    a_finally_that_is_gone_is_listed(w):
    { sequence "cast" { finally(w.did("release")) "token" { try { wait_ticks(9) "charge" } on_halt { wait_ticks(1) } } } } 1 ticks =>
    { sequence "cast" { action(w.does("new")) } }
    1 ticks do "new", losing [
        "cast/token: the cleanup of a `finally` will never run",
        "cast/token: the outro of a `try` will never run to its end",
        "cast/token/charge: a running `wait_ticks` was dropped"
    ];

    a_finally_stays_when_its_child_is_replaced(w):
    { action(w.did("take")), finally(w.did("release")) { wait_ticks(9) } } 1 ticks =>
    { action(w.did("take")), finally(w.did("release")) { action(w.did("new")) } }
    1 ticks do "new release", losing ["a running `wait_ticks` was dropped"];

    an_outro_is_replaced_while_it_runs(w):
    { guard(!w.flag) { try { action(w.flag = true; w.does("body")) } on_halt { wait_ticks(9) } } } 3 ticks =>
    { guard(!w.flag) { try { action(w.flag = true; w.does("body")) } on_halt { action(w.did("outro")) } } }
    3 ticks do "outro", losing ["a running `wait_ticks` was dropped"];

    a_let_is_renamed_and_another_is_removed(w):
    { let a: usize = 0, let b: usize = 1 + usize::from(w.flag), action(w.flag = true), wait_ticks(1), action(w.does(["x", "kept", "y"][a + b])) } 1 ticks =>
    { let c: usize = 1 + usize::from(w.flag), action(w.flag = true), wait_ticks(1), action(w.does(["x", "kept", "y"][c])) }
    1 ticks do "kept", losing ["the value of `a` was dropped"];

    a_new_let_has_no_value(w):
    { action(w.did("loot")), sequence { action(w.did("a")), wait_ticks(2) } } 1 ticks =>
    { action(w.did("loot")), sequence { action(w.did("a")), let n: u32 = 2, wait_ticks(2), wait_ticks(n) } }
    1 ticks do "a", losing ["a running `wait_ticks` was dropped"];

    a_stored_value_no_longer_fits(w):
    { action(w.did("loot")), sequence { action(w.did("a")), let n: u32 = 300, wait_ticks(n) } } 1 ticks =>
    { action(w.did("loot")), sequence { action(w.did("a")), let n: u8 = 3, wait_ticks(n.into()) } }
    1 ticks do "a", losing ["a running `wait_ticks` was dropped"];

    a_parallel_keeps_its_other_branches(w):
    { parallel { action(w.did("done")), wait_until(w.flag), sequence { action(w.did("a")), action(w.does("b")) } } } 1 ticks =>
    { parallel { sequence { action(w.did("a")), action(w.does("b")) }, action(w.did("new")), force_success { action(w.did("done")) } } }
    2 ticks do "b new b", losing ["a running `wait_until` was dropped"];

    a_parallel_counts_towards_its_new_threshold(w):
    { parallel(success = 2) { action(w.did("done")), wait_ticks(2), wait_ticks(3) }, action(w.does("end")) } 1 ticks =>
    { parallel(success = 3) { action(w.did("done")), wait_ticks(2), wait_ticks(3), action(w.does("x")) }, action(w.does("end")) }
    3 ticks do "x x end", losing [];

    a_control_starts_again_if_its_running_child_has_moved(w):
    { control(First) { action(w.does("a")), action(w.does("b")) } } 1 ticks =>
    { control(First) { action(w.does("b")), action(w.does("a")) } }
    1 ticks do "b", losing ["a running `action` was dropped"];

    a_paused_branch_resumes_when_its_interrupter_is_gone(w):
    { clock = bt_runtime::Micros(w.calls.len() as u64); priority(resume) { guard(w.flag) { wait_ticks(9) }, sequence { action(w.flag = true; w.did("a")), race { wait(2us), action(w.does("b")) }, action(w.does("c")) } } } 3 ticks =>
    { clock = bt_runtime::Micros(w.calls.len() as u64); priority(resume) { sequence { action(w.flag = true; w.did("a")), race { wait(2us), action(w.does("b")) }, action(w.does("c")) } } }
    2 ticks do "c c", losing ["a running `wait_ticks` was dropped"];
}

mod subtrees {
    use super::*;

    versions!({
        tree T(w: &mut World) {
            action(w.did("loot")),
            subtree Frame(w, turns: 2) { work(w) => { wait_ticks(2), action(w.does("work")) }, rest(w) => action(w.does("rest")) },
        }
        tree Frame(w: &mut World, turns: u8) { action(w.did("frame")), repeat(turns.into()) { slot work }, slot rest }
    } => {
        tree T(w: &mut World) {
            action(w.did("loot")),
            subtree Scaffold(w, turns: 9) { rest(w) => action(w.does("rest")), work(w) => { wait_ticks(2), action(w.does("work")) } } ,
        }
        tree Scaffold(w: &mut World, turns: u16) { log("in"), action(w.did("frame")), repeat(turns.into()) { slot work }, slot rest }
        tree Exchanged(w: &mut World) {
            action(w.did("loot")),
            subtree Scaffold(w, turns: 9) { work(w) => action(w.does("rest")), rest(w) => { wait_ticks(2), action(w.does("work")) } } ,
        }
        tree Other(w: &mut World) { action(w.did("loot")), subtree Bomb(w) }
        tree Bomb(w: &mut World) { action(w.did("arm")), repeat(2) { wait_ticks(2) } }
    });

    fn saved() -> (old::T, World) {
        let (mut tree, mut world) = (old::T::new(), World::default());
        assert_eq!(world.run(&mut tree, 2), "loot frame");
        (tree, world)
    }

    #[test]
    fn a_body_goes_on_in_a_subtree_that_is_renamed() {
        let (tree, mut world) = saved();
        assert_eq!(world.run(&mut crate::whole::<new::T>(&tree), 1), "work");
    }

    #[test]
    fn a_body_that_now_fills_another_slot_is_not_resumed() {
        let (tree, mut world) = saved();
        let (mut tree, losses) = patched::<new::Exchanged>(&tree);
        assert_eq!(
            (world.run(&mut tree, 1), losses),
            ("rest".into(), vec!["Frame: a running `wait_ticks` was dropped".into()])
        );
    }

    #[test]
    fn another_subtree_is_not_resumed() {
        let (tree, mut world) = saved();
        let (mut tree, _) = patched::<new::Other>(&tree);
        assert_eq!(tree.stacks().count(), 0);
        assert_eq!(world.run(&mut tree, 1), "loot arm");
    }
}
