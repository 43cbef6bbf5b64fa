//! Expressions, stored values and clocks.

use std::time::Duration;

use bt_runtime::{Micros, Signal, behavior_tree};

use crate::stage::{Failure, Running, Success};

#[test]
fn a_return_leaves_only_its_expression() {
    macro_rules! bail {
        () => {
            return true
        };
    }
    behavior_tree! {
        tree T(n: &mut u32) {
            condition(if *n == 0 { return true; } false),
            condition(if *n == 0 { bail!(); } false),
            let a: u32 = { if *n == 0 { return 1; } 9 },
            let b: u32 = { if n.checked_add(a)? == 1 { return 2; } 9 },
            action(*n = a + b; if *n > 0 { return Success; } Failure),
            action(*n *= 10),
        }
    }
    let mut n = 0;
    assert_eq!((T::new().tick(&mut n), n), (Success, 30));
}

#[test]
fn a_let_mixes_options_and_results_and_leaves_closures_alone() {
    behavior_tree! {
        tree T(words: &[&str], out: &mut u32) {
            let first: u32 = words.first()?.parse::<u32>()?,
            let ref rest: Vec<u32> = words
                .iter()
                .map(|word| Ok(word.parse::<u32>()? * first))
                .collect::<Result<_, std::num::ParseIntError>>()?,
            wait_ticks(1),
            action(*out = rest.iter().sum()),
        }
    }
    let (mut tree, mut out) = (T::new(), 0);
    for words in [&[][..], &["x"], &["2", "x"]] {
        assert_eq!(tree.tick(words, &mut out), Failure);
    }
    assert_eq!(tree.tick(&["2", "3"], &mut out), Running);
    assert_eq!((tree.tick(&[], &mut out), out), (Success, 10));
}

#[test]
fn unwritten_leaves_compile() {
    behavior_tree! {
        tree T() { selector { condition(true), condition(todo!()), action(unimplemented!()) } }
    }
    assert_eq!(T::new().tick(), Success);
}

#[test]
fn a_match_copies_its_bindings_out_of_a_place() {
    enum Order {
        Say(String),
        Go { to: u32, run: bool },
    }
    behavior_tree! {
        tree T(order: &Order, out: &mut u32) {
            match *order {
                Order::Go { to: u32, run: true } => action(*out = 2 * to),
                Order::Go { to: goal: u32, .. } if goal < 10 => {
                    wait_ticks(1),
                    action(*out = goal),
                },
                Order::Say(_) | Order::Go { .. } => condition(matches!(order, Order::Say(s) if s == "hi")),
            }
        }
    }
    let (mut tree, mut out) = (T::new(), 0);
    assert_eq!((tree.tick(&Order::Go { to: 4, run: true }, &mut out), out), (Success, 8));
    assert_eq!(tree.tick(&Order::Go { to: 4, run: false }, &mut out), Running);
    assert_eq!((tree.tick(&Order::Say(String::new()), &mut out), out), (Success, 4));
    assert_eq!(tree.tick(&Order::Say("hi".to_owned()), &mut out), Success);
    assert_eq!(tree.tick(&Order::Go { to: 10, run: false }, &mut out), Failure);
}

#[test]
fn items_may_be_borrowed_mutably() {
    behavior_tree! {
        tree T(items: &mut [u32]) {
            all((index, item) in items.iter_mut().enumerate()) {
                condition(index < 2),
                subtree Bump(&mut *item),
            }
        }

        tree Bump(item: &mut u32) { action(*item += 1;) }
    }
    let mut items = [0; 4];
    assert_eq!((T::new().tick(&mut items), items), (Failure, [1, 1, 0, 0]));
}

#[test]
fn now_has_the_type_and_value_of_the_clock() {
    behavior_tree! {
        tree T(time: &Duration) {
            clock = *time;
            blackboard { exact: Duration, coarse: Micros }

            action(bb.exact = now),
            subtree Inner(&mut bb.coarse),
        }

        tree Inner(seen: &mut Micros) {
            clock = super;

            action(*seen = now)
        }
    }
    let (mut tree, time) = (T::new(), Duration::new(1, 2_003));
    tree.tick(&time);
    assert_eq!((tree.blackboard.exact, tree.blackboard.coarse), (time, Micros(1_000_002)));
}

#[test]
fn time_that_goes_backwards_is_none_passing() {
    behavior_tree! {
        tree T(time: &Micros) {
            clock = *time;

            wait(10us)
        }
    }
    let mut tree = T::new();
    assert_eq!(
        [100, 0, 109, 110].map(|time| tree.tick(&Micros(time))),
        [Running, Running, Running, Success]
    );
}

#[test]
fn a_signal_comes_from_another_thread() {
    behavior_tree! {
        tree T(signal: &Signal) { wait_for(signal) }
    }
    let (mut tree, signal) = (T::new(), Signal::new());
    signal.fire();
    assert_eq!([(); 2].map(|()| tree.tick(&signal)), [Running, Running]);
    std::thread::scope(|scope| scope.spawn(|| signal.fire()).join().unwrap());
    assert_eq!(tree.tick(&signal), Success);
}

#[test]
fn a_question_in_a_tasks_value_fails_the_node_and_dots_lend_every_reference() {
    struct Add(u32);
    impl bt_runtime::Task<(&str, &mut u32)> for Add {
        fn tick(&mut self, (text, sum): (&str, &mut u32)) -> bt_runtime::Status {
            *sum += self.0 + text.len() as u32;
            Success
        }
    }
    behavior_tree! {
        tree T(text: &str, sum: &mut u32) { task(Add(text.parse::<u32>()?), ..) }
    }
    let mut sum = 0;
    assert_eq!(["x", "40"].map(|text| T::new().tick(text, &mut sum)), [Failure, Success]);
    assert_eq!(sum, 42);
}
