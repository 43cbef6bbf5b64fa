//! Trees that a `macro_rules!` writes.

use std::fmt::Arguments;

use bt_runtime::{Ending, Event, Micros, Node, Observer, Status, Task, Tree, behavior_tree};

use crate::stage::{Failure, Running, Success};

struct Lines(Vec<String>);

impl Observer for Lines {
    fn on_log(&mut self, _: Node, text: Arguments<'_>) {
        self.0.push(text.to_string());
    }
}

/// Notes its own number, and the one that it is lent.
struct Note(u32);

impl Task<(&mut Vec<u32>, u32)> for Note {
    fn tick(&mut self, (out, lent): (&mut Vec<u32>, u32)) -> Status {
        out.extend([self.0, lent]);
        Success
    }
}

#[test]
#[expect(clippy::nonminimal_bool, reason = "the fragment must have an operator")]
fn a_fragment_keeps_its_precedence_in_every_kind_of_test() {
    macro_rules! trees {
        ($either:expr) => {
            behavior_tree! {
                tree Armed(armed: &bool) { guard(*armed && $either) { action(()) } }

                tree Others(armed: &bool) {
                    selector {
                        condition(*armed && $either),
                        action(*armed && $either),
                        if *armed && $either { action(()) },
                        match () { _ if *armed && $either => action(()), _ => condition(false) },
                        any(_ in 0..u8::from(*armed && $either)) { action(()) },
                        wait_until(*armed && $either),
                    }
                }
            }
        };
    }
    trees!(false || true);
    assert_eq!([false, true].map(|armed| Armed::new().tick(&armed)), [Failure, Success]);
    assert_eq!([false, true].map(|armed| Others::new().tick(&armed)), [Running, Success]);
    assert_eq!(Armed::INFO.nodes()[0].source(), "guard(*armed && (false || true))");
}

#[test]
fn a_fragment_keeps_its_precedence_in_every_kind_of_value() {
    macro_rules! trees {
        ($sum:expr) => {
            behavior_tree! {
                tree Push(out: &mut Vec<u32>, lent: &u32, value: u32) {
                    action(out.extend([*lent, value]))
                }

                tree Values(out: &mut Vec<u32>, array: [u8; $sum * 2]) {
                    clock = Micros($sum * 2);
                    blackboard { first: u32 = $sum * 2, array: [u8; $sum * 2] }

                    let stored: u32 = $sum * 2,
                    let asked: u32 = Some($sum * 2)?,
                    action(out.extend([$sum * 2, bb.first, stored, asked, now.0 as u32])),
                    action(out.extend([array.len() as u32, bb.array.len() as u32])),
                    task(Note($sum * 2), out, $sum * 2),
                    subtree Push(out, &($sum * 2), value: $sum * 2),
                    for item: u32 in [$sum * 2] { action(out.push(item)) },
                    match $sum * 2 { n: u32 => action(out.push(n)) },
                    utility { 5.5 => action(()), ($sum * 2) as f32 => action(out.push(6)) },
                    finally(out.push($sum * 2)) { log("{}", $sum * 2) },
                }

                tree Counts(time: &Micros, pulses: &[Event; 7]) {
                    clock = *time;
                    random = 0;

                    wait_ticks($sum * 2),
                    repeat($sum * 2) { action(()) },
                    random { $sum * 0 => condition(false), 1 => wait(Micros($sum * 2)) },
                    fired(pulses[$sum * 2]),
                }
            }
        };
    }
    trees!(1 + 2);
    let (mut out, mut lines) = (Vec::new(), Lines(Vec::new()));
    assert_eq!(Values::new([0; 6]).tick_observed(&mut lines, &mut out), Success);
    assert_eq!((out, lines.0), (vec![6; 15], vec!["6".to_owned()]));

    let (mut tree, mut pulses) = (Counts::new(), [(); 7].map(|()| Event::new()));
    pulses[6].fire(());
    let mut statuses = (0..).map(|time| (time, tree.tick(&Micros(time), &pulses)));
    assert_eq!(statuses.find(|(_, status)| *status != Running), Some((6 + 5 + 6, Success)));
}

#[test]
#[expect(clippy::needless_bool, reason = "the fragment must end in a block")]
fn other_fragments_mean_what_they_do_in_rust() {
    macro_rules! trees {
        ($minus:expr, $closure:expr, $block:expr, $pattern:pat, $low:literal, $cleanup:expr) => {
            behavior_tree! {
                tree T(out: &mut Vec<i32>) {
                    finally($cleanup) {
                        action(out.extend([$minus.abs(), $closure(1)])),
                        condition($block && out.len() == 2),
                        match 2 { n: i32 @ $pattern => action(out.push(n)), _ => condition(false) },
                        match -1 { $low..=0 => action(()), _ => condition(false) },
                    }
                }
            }
        };
    }
    thread_local!(static ENDED: std::cell::Cell<Option<Ending>> = const { std::cell::Cell::new(None) });
    trees!(-2_i32, |n: i32| n + 1, if true { true } else { false }, 1 | 2, -3, |it| ENDED
        .set(Some(it)));
    let mut out = Vec::new();
    assert_eq!((T::new().tick(&mut out), out), (Success, vec![2, 2, 2]));
    assert_eq!(ENDED.get(), Some(Ending::Success));
}

macro_rules! agent {
    ($name:ident, $test:expr, $($nodes:tt)*) => {
        behavior_tree! {
            tree $name(time: &Micros) {
                clock = *time;
                blackboard { count: u64, seen: Micros }

                guard(bb.count < 100 && $test) { action(bb.count += now.0), $($nodes)* }
            }
        }
    };
}

#[test]
fn forwarded_nodes_see_the_blackboard_and_the_time() {
    behavior_tree! {
        tree Double(count: &mut u64) { action(*count *= 2) }
    }
    agent!(
        T,
        now.0 > bb.count,
        let unit: &'static str = "us",
        subtree Double(&mut bb.count),
        log("{now:?} {unit}"),
        finally(bb.seen = now) { wait_ticks(9) },
    );
    let (mut tree, mut lines) = (T::new(), Lines(Vec::new()));
    assert_eq!(tree.tick_observed(&mut lines, &Micros(3)), Running);
    assert_eq!(tree.tick(&Micros(5)), Failure);
    assert_eq!((tree.blackboard.count, tree.blackboard.seen), (6, Micros(5)));
    assert_eq!(lines.0, [format!("{:?} us", Micros(3))]);
}

#[test]
fn forwarded_nodes_keep_their_own_meanings_of_those_names() {
    fn now() -> u64 {
        10
    }
    behavior_tree! {
        tree Lend(count: &mut u64) { slot body }
    }
    agent!(Calls, true, action(bb.count += now()));
    agent!(Stores, true, let now: u64 = 20, action(bb.count += now));
    agent!(Receives, true, subtree Lend(&mut 7) { body(bb) => condition(*bb == 7) });
    let (mut calls, mut stores) = (Calls::new(), Stores::new());
    let time = &Micros(1);
    assert_eq!([calls.tick(time), stores.tick(time), Receives::new().tick(time)], [Success; 3]);
    assert_eq!([calls.blackboard.count, stores.blackboard.count], [11, 21]);
}
