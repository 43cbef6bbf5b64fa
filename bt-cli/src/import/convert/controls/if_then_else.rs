/// Runs its first child to a result, and then the second if that was Success, or else the third.
#[derive(Default)]
pub struct IfThenElse {
    child: usize,
}

impl<Ctx> Control<Ctx> for IfThenElse {
    fn step(&mut self, _: Ctx, turn: Turn) -> Step {
        match turn.last {
            Last::Ticked(0, Status::Success) => self.child = 1,
            Last::Ticked(0, Status::Failure) => self.child = 2,
            Last::Ticked(_, status) => return Step::End(status),
            _ => {}
        }
        Step::Tick(self.child)
    }
}
