//! The navigation tree.

use bt_runtime::{Micros, behavior_tree};

use crate::controls::{PipelineSequence, RateController, RecoveryNode, RoundRobin};
use crate::robot::{Cell, Fault, Robot};
use crate::server::{Motion, Server};

behavior_tree! {
    /// Drives to the goal. When that fails, it tries the next remedy and drives again.
    ///
    /// When it gives up, `fault` says why the last drive failed.
    pub tree Navigate(robot: &mut Robot, wrap_around: bool) {
        clock = robot.time;
        error = bb.fault;
        blackboard { fault: Option<Fault> }

        // `fresh` starts each trip at the first remedy, and each attempt with a plan.
        fresh {
            control(RecoveryNode::with_retries(6)) {
                fresh { subtree Drive(robot) },
                sequence {
                    condition(bb.fault?.may_pass()),
                    subtree Recover(robot, wrap_around: wrap_around),
                },
            }
        }
    }

    /// Follows the path, and meanwhile plans it again once a second.
    tree Drive(robot: &mut Robot) {
        clock = super;
        error: Fault = super;
        blackboard { replan_at: Micros }

        control(PipelineSequence::default()) {
            control(RateController::hertz(1), now, &mut bb.replan_at) {
                control(RecoveryNode::with_retries(1)) "plan" {
                    sequence { wait(200ms) "search", action(robot.plan()) },
                    action(robot.clear_costmap()),
                }
            },
            control(RecoveryNode::with_retries(1)) "follow" {
                subtree Move(robot, motion: Motion::Follow),
                action(robot.clear_costmap()),
            },
        }
    }

    /// One remedy on each entry. A new goal cuts it short.
    tree Recover(robot: &mut Robot, wrap_around: bool) {
        clock = super;
        // A place of its own, so that a remedy's fault does not replace the drive's.
        error = bb.fault;
        blackboard { next_remedy: usize, fault: Option<Fault> }

        fresh {
            reactive_selector {
                changed::<Cell>(robot.goal),
                control(RoundRobin::new(wrap_around), &mut bb.next_remedy) {
                    action(robot.clear_costmap()),
                    subtree Move(robot, motion: Motion::Spin),
                    subtree Move(robot, motion: Motion::Wait),
                    subtree Move(robot, motion: Motion::BackUp),
                },
            }
        }
    }

    /// One request to the server. Whatever interrupts it waits until the cancel is acknowledged.
    tree Move(robot: &mut Robot, motion: Motion) {
        clock = super;
        error: Fault = super;

        action(robot.request(motion)),
        try {
            action(robot.progress()?)
        } on_halt {
            action(robot.cancel()),
            // A server that has died must not hang the tree.
            timeout(1s) { wait_until(robot.server == Server::Idle) },
        },
    }
}
