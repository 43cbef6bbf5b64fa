/// Ticks its first child on every tick. Success runs the second child and Failure the third, if
/// there is one, after the other of the two is halted.
pub struct WhileDoElse;

impl<Ctx> Control<Ctx> for WhileDoElse {
    fn step(&mut self, _: Ctx, turn: Turn) -> Step {
        let has_else = turn.children == 3;
        match turn.last {
            Last::Began => Step::Tick(0),
            Last::Ticked(0, Status::Success) if has_else => Step::Halt(2),
            Last::Ticked(0, Status::Failure) if has_else => Step::Halt(1),
            Last::Ticked(0, Status::Success) | Last::Halted(2) => Step::Tick(1),
            Last::Halted(_) => Step::Tick(2),
            Last::Ticked(_, status) => Step::End(status),
            _ => Step::End(Status::Running),
        }
    }
}
