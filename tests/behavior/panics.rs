//! After a panic, a halt ends all that had started. `bt-conformance` tries this on random trees.

use std::panic::{AssertUnwindSafe, catch_unwind};

use bt_runtime::{Task, behavior_tree};

use crate::stage::{Play, Running, Stage};

/// The calls of a tick that panics once the flag is set, and of the halt after it.
fn panic_and_halt(mut tree: impl for<'a> Task<&'a mut Stage>) -> String {
    let mut s = Stage::default();
    assert_eq!(tree.tick(&mut s), Running);
    s.calls();
    s.flag = true;
    assert!(catch_unwind(AssertUnwindSafe(|| tree.tick(&mut s))).is_err());
    tree.halt(&mut s);
    s.calls()
}

behavior_tree! {
    tree Weld(s: &mut Stage) {
        finally(s.note("torch off")) {
            parallel { task(Play::new(s, "motor", "R")), action(assert!(!s.flag)) }
        }
    }
}

#[test]
fn under_a_reactive_node() {
    behavior_tree! {
        tree T(s: &mut Stage) {
            reactive_selector { guard(s.flag) { subtree Weld(s) }, task(Play::new(s, "idle", "R")) }
        }
    }
    assert_eq!(panic_and_halt(T::new()), "new motor, motor, halt motor, torch off, halt idle");
}

#[test]
fn while_a_reactive_node_halts_the_child_that_lost() {
    behavior_tree! {
        tree T(s: &mut Stage) {
            reactive_selector {
                guard(s.flag) { task(Play::new(s, "winner", "R")) },
                finally(s.note("outer")) { finally(assert!(!s.flag)) { wait_ticks(9) } },
            }
        }
    }
    assert_eq!(panic_and_halt(T::new()), "new winner, winner, halt winner, outer");
}

#[test]
fn a_second_panic_while_unwinding_does_not_abort() {
    behavior_tree! {
        tree T(s: &mut Stage) {
            reactive_selector {
                guard(s.flag) { finally(assert!(!s.flag)) { subtree Weld(s) } },
                wait_ticks(9),
            }
        }
    }
    assert_eq!(panic_and_halt(T::new()), "new motor, motor, halt motor, torch off");
}

#[test]
fn under_a_finally_whose_child_never_runs_for_long() {
    behavior_tree! {
        tree T(s: &mut Stage) {
            wait_ticks(1),
            finally(|ending| s.note(&format!("{ending:?}"))) { action(assert!(!s.flag);) },
        }
    }
    assert_eq!(panic_and_halt(T::new()), "Halted");
}

#[test]
fn very_deep() {
    macro_rules! deep {
        ([$($inner:tt)*] $s:ident $eight:tt $($more:tt)*) => {
            deep!([retry(2) { retry(2) { retry(2) { retry(2) {
                retry(2) { retry(2) { retry(2) { retry(2) { $($inner)* } } } }
            } } } }] $s $($more)*);
        };
        ([$($inner:tt)*] $s:ident) => { behavior_tree! { tree Deep($s: &mut Stage) { $($inner)* } } };
    }
    deep!([wait_ticks(1), subtree Weld(s)] s 8 16 24 32 40 48 56 64 72 80 88 96 104);
    assert_eq!(panic_and_halt(Deep::new()), "new motor, motor, halt motor, torch off");
}
