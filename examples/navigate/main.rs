//! A robot's trip under a tree with the shape of Nav2's navigate-with-recovery: it replans at 1 Hz
//! while it follows the path, and tries one remedy after another when it is stuck. It waits for each
//! cancel to be acknowledged, and says why it failed.

mod controls;
mod robot;
mod server;
#[cfg(test)]
mod tests;
mod tree;

use std::time::Duration;

use bt_runtime::{Micros, Status};

use robot::{Cell, DOOR, Fault, Robot};
use tree::Navigate;

const CRATE: Cell = (5, 2);
const DOOR_OPENS: Micros = Micros::from_secs(11);
/// As in Nav2 by default, each remedy is tried once.
const WRAP_AROUND: bool = false;

/// Ticks the tree to its result. `disturb` changes the world before each tick.
fn travel(
    tree: &mut Navigate,
    robot: &mut Robot,
    mut disturb: impl FnMut(&mut Robot),
) -> Result<(), Fault> {
    loop {
        disturb(robot);
        match tree.tick(robot) {
            Status::Running => robot.pass_time(),
            Status::Success => return Ok(()),
            Status::Failure => {
                return Err(tree.blackboard.fault.take().expect("a drive has failed"));
            }
        }
    }
}

fn crate_and_shut_door(robot: &mut Robot) {
    robot.obstacles = [CRATE].into();
    if robot.time < DOOR_OPENS {
        robot.obstacles.insert(DOOR);
    }
}

fn shut_door(robot: &mut Robot) {
    robot.obstacles.insert(DOOR);
}

fn main() {
    let seconds = |time: Micros| Duration::from(time).as_secs_f32();
    let tell = |result: Result<(), Fault>| match result {
        Ok(()) => println!("It has arrived."),
        Err(fault) => println!("It gives up, because it {fault}."),
    };
    let mut tree = Navigate::new(WRAP_AROUND);

    println!(
        "A crate stands at {CRATE:?}, and the door at {DOOR:?} is shut for {} s.\n",
        seconds(DOOR_OPENS)
    );
    let mut robot = Robot::new();
    let result = travel(&mut tree, &mut robot, crate_and_shut_door);
    for &(time, (x, y), deed) in &robot.log {
        println!("{:4.1} s  ({x:2}, {y})  {deed}", seconds(time));
    }
    tell(result);

    println!("\nOn another trip, the door stays shut.");
    tell(travel(&mut tree, &mut Robot::new(), shut_door));
}
