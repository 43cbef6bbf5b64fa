//! Odd trees that the release compiles, and that a stricter check or a larger state would refuse.

use std::slice::Iter;

use bt_runtime::Status::{Running, Success};
use bt_runtime::behavior_tree;

#[test]
fn a_let_may_borrow_in_the_body_of_a_slot() {
    behavior_tree! {
        tree Base(alert: &bool) {
            priority { sequence { condition(*alert), slot work }, wait_until(false) }
        }

        tree Greeter(alert: &bool, names: &[String], out: &mut String) {
            subtree Base(alert) {
                work => selector {
                    condition(names.is_empty()),
                    sequence {
                        let name: &str = names.first()?.as_str(),
                        action(out.push_str(name);),
                    },
                }
            }
        }
    }

    let (mut tree, names, mut out) = (Greeter::new(), ["Ada".to_owned()], String::new());
    assert_eq!([false, true].map(|alert| tree.tick(&alert, &names, &mut out)), [Running, Success]);
    assert_eq!(out, "Ada");
}

#[test]
fn a_let_may_borrow_above_a_finally_that_ends_at_once() {
    behavior_tree! {
        tree Counter(items: &[u8], counts: &mut Vec<usize>) {
            wait_ticks(1),
            let ref rest: Iter<'_, u8> = items[1..].iter(),
            finally(counts.push(rest.len())) { action(counts.push(0);) },
        }
    }

    let (mut tree, mut counts) = (Counter::new(), Vec::new());
    assert_eq!([(); 2].map(|()| tree.tick(&[1, 2, 3], &mut counts)), [Running, Success]);
    assert_eq!(counts, [0, 2]);
}

#[test]
#[should_panic = "given up"]
#[allow(unreachable_code, unused_variables, unused_assignments)]
fn a_stored_value_may_be_assigned_where_no_run_gets() {
    fn give_up() -> ! {
        panic!("given up")
    }

    behavior_tree! {
        tree Quitter(tries: u8) { action(give_up(); tries = 0;) }
    }

    Quitter::new(3).tick();
}
