//! What a `priority` sees of its higher children: which are hard, and the tests in slots.

use bt_runtime::{Task, behavior_tree};

use crate::stage::{Failure, Play, Running, Stage, Success};

behavior_tree! {
    tree Stop(s: &mut Stage) { guard(s.check(), hard) { task(Play::new(s, "stop", "R")) } }

    tree Protected(s: &mut Stage) { uninterruptible { task(Play::new(s, "motor", "R")) } }

    tree Base(s: &mut Stage) { priority { slot special, subtree Protected(s) } }

    tree Forwarder(s: &mut Stage) {
        subtree Base(s) { special(s) => log("passed on") { slot own } }
    }
}

#[track_caller]
fn assert_stops(mut tree: impl for<'a> Task<&'a mut Stage>) {
    let (tree, s) = (&mut tree, &mut Stage::default());
    s.expect(tree, Running, "check, new motor, motor");
    s.expect(tree, Running, "check, motor");
    s.flag = true;
    s.expect(tree, Running, "check, halt motor, new stop, stop");
}

#[test]
fn a_hard_child_is_not_put_off() {
    behavior_tree! {
        tree Plain(s: &mut Stage) {
            priority {
                guard(s.check(), hard) { task(Play::new(s, "stop", "R")) },
                uninterruptible { task(Play::new(s, "motor", "R")) },
            }
        }

        tree Wrapped(s: &mut Stage) {
            priority { log("stop") { subtree Stop(s) }, subtree Protected(s) }
        }

        tree InSlot(s: &mut Stage) { subtree Base(s) { special(s) => subtree Stop(s) } }

        tree Forwarded(s: &mut Stage) { subtree Forwarder(s) { own(s) => subtree Stop(s) } }
    }
    assert_stops(Plain::new());
    assert_stops(Wrapped::new());
    assert_stops(InSlot::new());
    assert_stops(Forwarded::new());
}

#[test]
fn any_other_child_is_put_off() {
    behavior_tree! {
        tree Soft(s: &mut Stage) {
            subtree Base(s) { special(s) => guard(s.check()) { action(()) } }
        }

        tree Buried(s: &mut Stage) {
            priority { sequence { subtree Stop(s) }, subtree Protected(s) }
        }

        tree Reactive(s: &mut Stage) { reactive_selector { subtree Stop(s), subtree Protected(s) } }
    }
    fn assert_put_off(mut tree: impl for<'a> Task<&'a mut Stage>) {
        let (tree, s) = (&mut tree, &mut Stage::default());
        s.expect(tree, Running, "check, new motor, motor");
        s.flag = true;
        s.expect(tree, Running, "motor");
    }
    assert_put_off(Soft::new());
    assert_put_off(Buried::new());
    assert_put_off(Reactive::new());
}

#[test]
fn a_wide_priority_skips_only_its_own_soft_children() {
    macro_rules! wide {
        ([$($soft:tt)*] $s:ident $doubling:tt $($more:tt)*) => {
            wide!([$($soft)* $($soft)*] $s $($more)*);
        };
        ([$($soft:tt)*] $s:ident) => {
            behavior_tree! {
                tree Wide($s: &mut Stage) {
                    priority {
                        $($soft)*
                        guard($s.flag, hard) { priority { $($soft)* subtree Stop($s), wait_ticks(9) } },
                        $($soft)*
                        subtree Protected($s),
                    }
                }
            }
        };
    }
    wide!([condition(s.note("soft"); false),] s 2 4 8 16 32 64 128);
    let (tree, s, soft) = (&mut Wide::new(), &mut Stage::default(), "soft, ".repeat(128));
    s.expect(tree, Running, &format!("{soft}{soft}new motor, motor"));
    s.expect(tree, Running, "motor");
    s.flag = true;
    s.expect(tree, Running, &format!("{soft}check, halt motor, new stop, stop"));
}

#[test]
fn a_body_that_fails_on_tests_leaves_the_running_child_alone() {
    behavior_tree! {
        tree Creature(s: &mut Stage) {
            priority { sequence { condition(true), slot special }, task(Play::new(s, "idle", "R")) }
        }

        tree Middle(s: &mut Stage) { subtree Creature(s) { special(s) => slot own } }

        tree Archer(s: &mut Stage) {
            subtree Middle(s) {
                own(s) => guard(s.check()) {
                    let name: &'static str = "shoot",
                    task(Play::new(s, name, "RS")),
                }
            }
        }
    }
    let (tree, s) = (&mut Archer::new(), &mut Stage::default());
    s.expect(tree, Running, "check, new idle, idle");
    s.expect(tree, Running, "check, idle");
    s.flag = true;
    s.expect(tree, Running, "check, halt idle, new shoot, shoot");
    s.expect(tree, Success, "check, shoot");
}

#[test]
fn a_callers_priority_sees_the_tests_in_the_body_that_it_gives() {
    behavior_tree! {
        tree Twice(s: &mut Stage) { repeat(2) { slot body } }

        tree T(s: &mut Stage) {
            priority {
                subtree Twice(s) { body(s) => { condition(s.check()), action(s.note("act")) } },
                task(Play::new(s, "idle", "RRF")),
            }
        }
    }
    let (tree, s) = (&mut T::new(), &mut Stage::default());
    s.expect(tree, Running, "check, new idle, idle");
    s.expect(tree, Running, "check, idle");
    s.flag = true;
    s.expect(tree, Running, "check, halt idle, act");
    s.flag = false;
    s.expect(tree, Failure, "check, new idle, idle");
}

#[test]
fn the_tests_in_a_slot_are_seen_beside_a_borrowing_let_that_no_probe_keeps() {
    behavior_tree! {
        tree Host() { priority { slot special, wait_ticks(2) } }

        tree Reader(text: &str, read: &mut usize) {
            subtree Host() {
                special => sequence {
                    sequence { let word: &str = text.trim(), condition(!word.is_empty()) },
                    action(*read += 1;),
                    let word: &str = text.trim(),
                    action(*read += word.len();),
                }
            }
        }
    }

    let (mut tree, mut read) = (Reader::new(), 0);
    assert_eq!([" "; 3].map(|text| tree.tick(text, &mut read)), [Running, Running, Success]);
    assert_eq!([" ", " go "].map(|text| tree.tick(text, &mut read)), [Running, Success]);
    assert_eq!(read, 3);
}
