//! A robot's trip under a tree with the shape of Nav2's navigate-with-recovery: it replans at 1 Hz
//! while it follows the path, and tries one remedy after another when it is stuck.

mod controls;
mod robot;
#[cfg(test)]
mod tests;
mod tree;

use std::time::Duration;

use bt_runtime::{Micros, Status};

use robot::{Cell, DOOR, Robot};
use tree::Navigate;

const CRATE: Cell = (5, 2);
const DOOR_OPENS: Micros = Micros::from_secs(11);

/// Ticks the tree to its result. `disturb` changes the world before each tick.
fn travel(tree: &mut Navigate, robot: &mut Robot, mut disturb: impl FnMut(&mut Robot)) -> Status {
    loop {
        disturb(robot);
        match tree.tick(robot) {
            Status::Running => robot.pass_time(),
            result => return result,
        }
    }
}

fn crate_and_shut_door(robot: &mut Robot) {
    robot.obstacles = [CRATE].into();
    if robot.time < DOOR_OPENS {
        robot.obstacles.insert(DOOR);
    }
}

fn main() {
    let seconds = |time: Micros| Duration::from(time).as_secs_f32();
    println!(
        "A crate stands at {CRATE:?}, and the door at {DOOR:?} is shut for {} s.\n",
        seconds(DOOR_OPENS)
    );
    let mut robot = Robot::new();
    let result = travel(&mut Navigate::new(), &mut robot, crate_and_shut_door);
    for &(time, (x, y), deed) in &robot.log {
        println!("{:4.1} s  ({x:2}, {y})  {deed}", seconds(time));
    }
    println!("\n{result:?}");
}
