use std::time::Duration;

use bt_runtime::{Status, Task};

#[derive(Default)]
pub struct Robot {
    pub time: Duration,
    pub x: i32,
    pub speed: i32,
    pub battery: i32,
}

impl Robot {
    /// Simulates one second.
    pub fn advance(&mut self) {
        self.time += Duration::from_secs(1);
        self.x += self.speed;
        self.battery -= self.speed.abs();
    }
}

pub struct DriveTo(pub i32);

impl Task<&mut Robot> for DriveTo {
    fn tick(&mut self, robot: &mut Robot) -> Status {
        robot.speed = (self.0 - robot.x).signum();
        if robot.speed == 0 { Status::Success } else { Status::Running }
    }

    fn halt(&mut self, robot: &mut Robot) {
        robot.speed = 0;
    }
}
