//! Nav2's control nodes. None of them knows about the robot.

use bt_runtime::Status::{Failure, Running, Success};
use bt_runtime::{Control, Last, Micros, Step, Turn};

const WORK: usize = 0;
const RECOVERY: usize = 1;

/// Runs its first child, and after each failure runs the second and tries again.
///
/// It fails when the recovery fails, or when the retries are used up.
pub struct RecoveryNode {
    retries: u32,
    child: usize,
}

impl RecoveryNode {
    pub fn with_retries(retries: u32) -> Self {
        Self { retries, child: WORK }
    }
}

impl<Ctx> Control<Ctx> for RecoveryNode {
    fn step(&mut self, _: Ctx, turn: Turn) -> Step {
        match turn.last {
            Last::Began => {}
            Last::Ticked(WORK, Failure) if self.retries > 0 => {
                self.retries -= 1;
                self.child = RECOVERY;
            }
            Last::Ticked(RECOVERY, Success) => self.child = WORK,
            Last::Ticked(_, status) => return Step::End(status),
            // Refused: the child has had its tick, so it starts on the next.
            _ => return Step::End(Running),
        }
        Step::Tick(self.child)
    }
}

/// A sequence that goes on ticking the earlier children while a later one runs.
///
/// It fails when any child fails, and succeeds when the last one succeeds.
#[derive(Default)]
pub struct PipelineSequence {
    furthest: usize,
}

impl<Ctx> Control<Ctx> for PipelineSequence {
    fn step(&mut self, _: Ctx, turn: Turn) -> Step {
        match turn.last {
            Last::Ticked(_, Failure) => Step::End(Failure),
            Last::Ticked(child, Running) if child >= self.furthest => {
                self.furthest = child;
                Step::End(Running)
            }
            Last::Ticked(child, _) if child + 1 == turn.children => Step::End(Success),
            Last::Ticked(child, _) => Step::Tick(child + 1),
            _ => Step::Tick(0),
        }
    }
}

/// Gives Running, without starting its child, until a period after the child last succeeded.
///
/// It ends with each result of the child, so it is lent the time at which the next run is due.
pub struct RateController {
    period: Micros,
}

impl RateController {
    pub fn hertz(rate: u64) -> Self {
        Self { period: Micros(1_000_000 / rate) }
    }
}

impl Control<(Micros, &mut Micros)> for RateController {
    fn step(&mut self, (now, due): (Micros, &mut Micros), turn: Turn) -> Step {
        match turn.last {
            // Only a success moves `due`, so a child that has started is ticked to its end.
            Last::Began if now >= *due => Step::Tick(0),
            Last::Ticked(_, Success) => {
                *due = now + self.period;
                Step::End(Success)
            }
            Last::Ticked(_, status) => Step::End(status),
            _ => Step::End(Running),
        }
    }
}

/// Runs the child after the one that ended last, and goes on to the next if that fails.
///
/// It fails when no child is left. With `wrap_around`, which Nav2 has off by default, the first
/// child follows the last, and it fails when all have failed in a row. It is lent its place, which
/// outlasts its endings.
pub struct RoundRobin {
    wrap_around: bool,
    failures: usize,
}

impl RoundRobin {
    pub fn new(wrap_around: bool) -> Self {
        Self { wrap_around, failures: 0 }
    }
}

impl Control<&mut usize> for RoundRobin {
    fn step(&mut self, next: &mut usize, turn: Turn) -> Step {
        match turn.last {
            Last::Began => {}
            Last::Ticked(child, Success) => {
                *next = child + 1;
                return Step::End(Success);
            }
            Last::Ticked(child, Failure) => {
                *next = child + 1;
                self.failures += 1;
            }
            _ => return Step::End(Running),
        }
        if self.wrap_around {
            *next %= turn.children;
        }
        let is_any_left = *next < turn.children && self.failures < turn.children;
        if is_any_left { Step::Tick(*next) } else { Step::End(Failure) }
    }
}
