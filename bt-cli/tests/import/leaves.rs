//! What the stubs of an imported module are filled in with. Each call is printed.

use std::fmt::Debug;

use bt_runtime::{Micros, Status, Task};

const TICK: Micros = Micros::from_millis(100);

/// On tick `t` a leaf answers with letter `t` of its script, which repeats.
fn answer(now: Micros, id: &str, call: &str, script: &str) -> Status {
    let letter = script.as_bytes()[(now.0 / TICK.0) as usize % script.len()];
    print!("{id}:{call}:{} ", char::from(letter));
    match letter {
        b'S' => Status::Success,
        b'F' => Status::Failure,
        _ => Status::Running,
    }
}

pub fn act(has_started: &mut bool, now: Micros, id: &str, script: &str) -> Status {
    answer(now, id, if std::mem::replace(has_started, true) { "tick" } else { "start" }, script)
}

pub fn halt(id: &str) {
    print!("{id}:halt ");
}

pub fn check(now: Micros, id: &str, script: &str) -> bool {
    answer(now, id, "check", script) == Status::Success
}

pub fn show(value: impl Debug) -> Status {
    print!("{value:?} ");
    Status::Success
}

/// Prints a line: each `t` of `moves` is a tick, which ends with its result, and each `h` a halt.
pub fn play<C: Default>(
    mut tree: impl for<'a> Task<&'a mut C>,
    moves: &str,
    clock: fn(&mut C) -> &mut Micros,
) {
    let mut context = C::default();
    for next in moves.chars() {
        if next == 'h' {
            tree.halt(&mut context);
            print!("H | ");
        } else {
            let status = format!("{:?}", tree.tick(&mut context));
            print!("{} | ", &status[..1]);
            *clock(&mut context) = *clock(&mut context) + TICK;
        }
    }
    println!();
}
