/// Nav2's node: runs its first child, and after each failure runs the second and tries again. It
/// fails when the second fails, or when the retries are used up.
pub struct RecoveryNode {
    retries: u32,
    child: usize,
}

impl RecoveryNode {
    pub fn with_retries(retries: u32) -> Self {
        Self { retries, child: 0 }
    }
}

impl<Ctx> Control<Ctx> for RecoveryNode {
    fn step(&mut self, _: Ctx, turn: Turn) -> Step {
        match turn.last {
            Last::Began => {}
            Last::Ticked(0, Status::Failure) if self.retries > 0 => {
                self.retries -= 1;
                self.child = 1;
            }
            Last::Ticked(1, Status::Success) => self.child = 0,
            Last::Ticked(_, status) => return Step::End(status),
            // The child has had its tick, so it starts on the next.
            _ => return Step::End(Status::Running),
        }
        Step::Tick(self.child)
    }
}
