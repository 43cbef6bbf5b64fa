/// Runs all its children to their results, and then fails if `max_failures` or more have failed.
/// A negative number counts back from all of them, which is -1.
pub struct ParallelAll {
    max_failures: i64,
    failures: i64,
    has_ended: Vec<bool>,
}

impl ParallelAll {
    pub fn new(max_failures: i64) -> Self {
        Self {
            max_failures,
            failures: 0,
            has_ended: Vec::new(),
        }
    }
}

impl<Ctx> Control<Ctx> for ParallelAll {
    fn step(&mut self, _: Ctx, turn: Turn) -> Step {
        self.has_ended.resize(turn.children, false);
        let mut next = 0;
        if let Last::Ticked(child, status) = turn.last {
            self.has_ended[child] = status != Status::Running;
            self.failures += i64::from(status == Status::Failure);
            next = child + 1;
        }
        let limit = match self.max_failures {
            back @ ..0 => turn.children as i64 + 1 + back,
            count => count,
        };
        match (next..turn.children).find(|child| !self.has_ended[*child]) {
            Some(child) => Step::Tick(child),
            None if self.has_ended.contains(&false) => Step::End(Status::Running),
            None if self.failures >= limit => Step::End(Status::Failure),
            None => Step::End(Status::Success),
        }
    }
}
