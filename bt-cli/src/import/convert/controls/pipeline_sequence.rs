/// Nav2's node: a sequence that goes on ticking the earlier children while a later one runs.
#[derive(Default)]
pub struct PipelineSequence {
    furthest: usize,
}

impl<Ctx> Control<Ctx> for PipelineSequence {
    fn step(&mut self, _: Ctx, turn: Turn) -> Step {
        match turn.last {
            Last::Ticked(_, Status::Failure) => Step::End(Status::Failure),
            Last::Ticked(child, Status::Running) if child >= self.furthest => {
                self.furthest = child;
                Step::End(Status::Running)
            }
            Last::Ticked(child, _) if child + 1 == turn.children => Step::End(Status::Success),
            Last::Ticked(child, _) => Step::Tick(child + 1),
            _ => Step::Tick(0),
        }
    }
}
