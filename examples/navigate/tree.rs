//! The navigation tree, and the task that follows a path.

use bt_runtime::{Micros, Status, Task, behavior_tree};

use crate::controls::{PipelineSequence, RateController, RecoveryNode, RoundRobin};
use crate::robot::{Cell, Deed, Robot};

behavior_tree! {
    /// Drives to the goal. When that fails, it tries the next remedy and drives again.
    pub tree Navigate(robot: &mut Robot) {
        clock = robot.time;

        // `fresh` starts each trip at the first remedy, and each attempt with a plan.
        fresh {
            control(RecoveryNode::with_retries(6)) {
                fresh { subtree Drive(robot) },
                subtree Recover(robot),
            }
        }
    }

    /// Follows the path, and meanwhile plans it again once a second.
    tree Drive(robot: &mut Robot) {
        clock = super;
        blackboard { replan_at: Micros }

        control(PipelineSequence::default()) {
            control(RateController::hertz(1), now, &mut bb.replan_at) {
                control(RecoveryNode::with_retries(1)) "plan" {
                    sequence { wait(200ms) "search", action(robot.plan()) },
                    action(robot.clear_costmap()),
                }
            },
            control(RecoveryNode::with_retries(1)) "follow" {
                task(FollowPath::new(robot)),
                action(robot.clear_costmap()),
            },
        }
    }

    /// One remedy on each entry. A new goal cuts it short.
    tree Recover(robot: &mut Robot) {
        clock = super;
        blackboard { next_remedy: usize }

        fresh {
            reactive_selector {
                changed::<Cell>(robot.goal),
                control(RoundRobin::default(), &mut bb.next_remedy) {
                    action(robot.clear_costmap()),
                    sequence { action(robot.note(Deed::Spins)), wait(1s) },
                    sequence { action(robot.note(Deed::Waits)), wait(5s) },
                    sequence { action(robot.back_up()), wait(500ms) },
                },
            }
        }
    }
}

const TIME_PER_CELL: Micros = Micros::from_millis(400);
const PATIENCE: Micros = Micros::from_secs(2);

/// Drives along whichever path is the latest. It fails if it gets nowhere for too long.
struct FollowPath {
    moved_at: Micros,
}

impl FollowPath {
    fn new(robot: &Robot) -> Self {
        Self { moved_at: robot.time }
    }
}

impl Task<&mut Robot> for FollowPath {
    fn tick(&mut self, robot: &mut Robot) -> Status {
        if robot.time - self.moved_at >= TIME_PER_CELL && robot.advance() {
            self.moved_at = robot.time;
        }
        let status = if robot.at == robot.goal {
            robot.note(Deed::Arrives);
            Status::Success
        } else if robot.time - self.moved_at >= PATIENCE {
            robot.note(Deed::Stalls);
            Status::Failure
        } else {
            Status::Running
        };
        robot.motors_on = status == Status::Running;
        status
    }

    fn halt(&mut self, robot: &mut Robot) {
        robot.motors_on = false;
        robot.note(Deed::Brakes);
    }
}
