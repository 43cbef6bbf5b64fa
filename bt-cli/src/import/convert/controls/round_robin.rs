/// Nav2's node: runs the child after the one that ended last, and the next if that fails. It is
/// lent its place, which a success keeps and a failure or a halt resets.
///
/// With `wrap_around` it fails when all children have failed in a row. Without, it fails when the
/// last child ends, even in Success.
pub struct RoundRobin {
    wrap_around: bool,
    failures: usize,
}

impl RoundRobin {
    pub fn new(wrap_around: bool) -> Self {
        Self {
            wrap_around,
            failures: 0,
        }
    }
}

impl Control<&mut usize> for RoundRobin {
    fn step(&mut self, next: &mut usize, turn: Turn) -> Step {
        let (child, status) = match turn.last {
            Last::Began => return Step::Tick(*next),
            Last::Ticked(child, status) if status != Status::Running => (child, status),
            _ => return Step::End(Status::Running),
        };
        *next = (child + 1) % turn.children;
        self.failures += usize::from(status == Status::Failure);
        if self.failures == turn.children || (*next == 0 && !self.wrap_around) {
            *next = 0;
            Step::End(Status::Failure)
        } else if status == Status::Success {
            Step::End(Status::Success)
        } else {
            Step::Tick(*next)
        }
    }

    fn halt(&mut self, next: &mut usize) {
        *next = 0;
    }
}
