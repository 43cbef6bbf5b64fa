use bt_runtime::behavior_tree;

use crate::robot::{DriveTo, Robot};

behavior_tree! {
    pub tree Rover(robot: &mut Robot) {
        clock = robot.time;
        blackboard { laps: u32 }

        priority {
            sequence { condition(robot.battery < 5), subtree Recharge(robot, dock: 0) },
            forever "patrol" { task(DriveTo(3)), task(DriveTo(1)), action(bb.laps += 1) },
        }
    }

    tree Recharge(robot: &mut Robot, dock: i32) {
        clock = super;

        task(DriveTo(dock)) "go home",
        wait(2s) "charge",
        action(robot.battery = 20),
    }
}

#[cfg(test)]
mod tests {
    use bt_runtime::{NodeState, testing::Trial};

    use super::*;

    #[test]
    fn a_low_battery_ends_the_patrol() {
        let mut robot = Robot { battery: 6, ..Robot::default() };
        let mut trial = Trial::new(Rover::new());
        trial.run_until(&["charge"], 10, |trial| {
            trial.tick(&mut robot);
            robot.advance();
        });
        trial.assert_history(&["patrol"], &[NodeState::Running, NodeState::Halted]);
        assert_eq!((robot.x, robot.speed), (0, 0));
    }
}
