//! `?` in tests and actions, and the place that `error` names.

use std::fmt::{Debug, Write};
use std::future::{Ready, ready};
use std::task::Poll;

use bt_runtime::job::Job;
use bt_runtime::{FutureTask, Node, Observer, behavior_tree, job};

use crate::stage::{Failure, Running, Success};

#[derive(Clone, Copy, Debug, PartialEq)]
struct Jam(u8);

#[derive(Debug, PartialEq)]
enum Fault {
    Motor(Jam),
    Text,
}

impl From<Jam> for Fault {
    fn from(jam: Jam) -> Self {
        Self::Motor(jam)
    }
}

impl From<std::num::ParseIntError> for Fault {
    fn from(_: std::num::ParseIntError) -> Self {
        Self::Text
    }
}

/// Neither `Debug` nor convertible to anything.
struct Opaque;

#[derive(Default)]
struct Heard(Vec<String>);

impl Observer for Heard {
    fn on_error(&mut self, _: Node, error: Option<&dyn Debug>) {
        self.0.push(error.map_or("?".into(), |error| format!("{error:?}")));
    }
}

fn read(level: u8) -> Result<u8, Jam> {
    if level < 100 { Ok(level) } else { Err(Jam(level)) }
}

fn is_even(level: u8) -> Result<bool, Fault> {
    Ok(level.is_multiple_of(2))
}

macro_rules! ensure {
    ($test:expr) => {
        if !$test {
            return Err(Fault::Text);
        }
    };
}

#[test]
fn a_question_fails_a_test_or_an_action_of_any_type() {
    behavior_tree! {
        tree Mixed(level: &Option<u8>, out: &mut String) {
            guard(read((*level)?)? > 1) {
                action(write!(out, "{}", read((*level)? + 50)?).unwrap();),
                action(Err::<(), _>(Opaque).or(if out.len() > 2 { Err(Opaque) } else { Ok(()) })?; Running),
            }
        }
    }
    let (mut tree, mut heard, mut out) = (Mixed::new(), Heard::default(), String::new());
    let statuses = [None, Some(200), Some(60), Some(2), Some(2)].map(|level| {
        tree.halt(&level, &mut out);
        tree.tick_observed(&mut heard, &level, &mut out)
    });
    assert_eq!(statuses, [Failure, Failure, Failure, Running, Failure]);
    assert_eq!(
        (heard.0, out.as_str()),
        (["Jam(200)", "Jam(110)", "?"].map(String::from).into(), "5252")
    );
}

#[test]
fn a_result_takes_the_error_through_from_as_it_always_has() {
    behavior_tree! {
        tree Plain(level: &u8) {
            condition(is_even(read(*level)?)),
            action(ensure!(read(*level)? > 2); Ok::<_, Fault>(())),
            condition(Ok::<_, Fault>(Poll::Ready(read(*level + 90))?.is_ready())),
            condition(is_even(level.checked_sub(6)?)),
        }
    }
    let mut heard = Heard::default();
    let statuses = [200, 2, 10, 4, 6].map(|level| Plain::new().tick_observed(&mut heard, &level));
    assert_eq!(statuses, [Failure, Failure, Failure, Failure, Success]);
    assert_eq!(heard.0, ["Motor(Jam(200))", "Text", "Motor(Jam(100))"]);
}

#[test]
fn every_source_of_an_error_is_stored() {
    behavior_tree! {
        tree Sources(source: &u8, motor: &mut impl Job<u8, Output = Result<(), Jam>>) {
            error = bb.fault;
            blackboard { fault: Option<Fault> }

            match *source {
                0 => condition(read(100).map(|_| true)),
                1 => action(read(101)?;),
                2 => { let n: u8 = "x".parse()?, action(n > 0) },
                3 => await(motor, 103),
                4 => await(motor, read(104)?),
                5 => task::<FutureTask<Ready<Result<(), Jam>>>>(FutureTask::new(ready(Err(Jam(105))))),
                _ => condition(None::<bool>?),
            }
        }
    }
    job!(motor = |level| ready(read(level).map(drop)));
    let faults = [0, 1, 2, 3, 4, 5, 6].map(|source| {
        let mut tree = Sources::new();
        assert_eq!(tree.tick(&source, &mut motor), Failure);
        tree.blackboard.fault
    });
    let jam = |level| Some(Fault::Motor(Jam(level)));
    assert_eq!(faults, [jam(100), jam(101), Some(Fault::Text), jam(103), jam(104), jam(105), None]);
}

#[test]
fn a_subtree_hands_its_error_to_a_place_that_it_has_been_lent() {
    struct Robot {
        level: u8,
        fault: Option<Fault>,
        seen: Vec<Option<Fault>>,
    }

    impl Robot {
        fn set(&mut self, level: u8) {
            self.level = level;
        }
    }

    behavior_tree! {
        tree Motor(robot: &mut Robot) {
            error: Jam = super;

            selector { action(robot.set(read(robot.level)?)), slot recover },
            slot idle,
            action(read(150)?;),
        }

        tree Top(robot: &mut Robot) {
            error = robot.fault;

            subtree Motor(robot) {
                recover(robot) => action(robot.seen.push(robot.fault.take())),
                idle => condition(read(1)? > 0),
            }
        }
    }
    let mut robot = Robot { level: 120, fault: None, seen: Vec::new() };
    assert_eq!(Top::new().tick(&mut robot), Failure);
    assert_eq!((robot.seen, robot.fault), (vec![Some(Jam(120).into())], Some(Jam(150).into())));
}

#[test]
fn an_action_with_a_question_and_a_semicolon_may_stand_in_a_subtree_under_all() {
    behavior_tree! {
        tree Note(out: &mut String, level: u8) { action(write!(out, "{}", read(level)?)?;) }

        tree Notes(out: &mut String) {
            all(level in [1, 2, 100, 3]) { subtree Note(out, level: level) }
        }
    }
    let mut out = String::new();
    assert_eq!((Notes::new().tick(&mut out), out.as_str()), (Failure, "12"));
}
