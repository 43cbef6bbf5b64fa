/// Nav2's node: gives Running, without starting its child, until a period after the child last
/// succeeded. It is lent the time, and the time at which the child is next due.
pub struct RateController {
    period: Micros,
}

impl RateController {
    pub fn hertz(rate: f64) -> Self {
        let period = Micros((1e6 / rate) as u64);
        Self { period }
    }
}

impl Control<(Micros, &mut Micros)> for RateController {
    fn step(&mut self, (now, due): (Micros, &mut Micros), turn: Turn) -> Step {
        match turn.last {
            // Only a success moves `due`, so a child that has started is ticked to its end.
            Last::Began if now >= *due => Step::Tick(0),
            Last::Ticked(_, Status::Success) => {
                *due = now + self.period;
                Step::End(Status::Success)
            }
            Last::Ticked(_, status) => Step::End(status),
            _ => Step::End(Status::Running),
        }
    }
}
