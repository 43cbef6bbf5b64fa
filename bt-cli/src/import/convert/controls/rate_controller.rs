/// Nav2's node: starts its child at once, and from then on no sooner than a period after that or
/// after the child's last success. It gives Running meanwhile. It is lent the time, and when the
/// child is next due.
pub struct RateController {
    period: Micros,
    child_runs: bool,
}

impl RateController {
    pub fn hertz(rate: f64) -> Self {
        Self {
            period: Micros((1e6 / rate) as u64),
            child_runs: false,
        }
    }
}

impl Control<(Micros, &mut Option<Micros>)> for RateController {
    fn step(&mut self, (now, due): (Micros, &mut Option<Micros>), turn: Turn) -> Step {
        match turn.last {
            Last::Began if self.child_runs || due.is_none_or(|due| now >= due) => {
                due.get_or_insert(now + self.period);
                Step::Tick(0)
            }
            Last::Ticked(_, status) => {
                self.child_runs = status == Status::Running;
                if status == Status::Success {
                    *due = Some(now + self.period);
                }
                Step::End(status)
            }
            _ => Step::End(Status::Running),
        }
    }

    fn halt(&mut self, (_, due): (Micros, &mut Option<Micros>)) {
        *due = None;
    }
}
