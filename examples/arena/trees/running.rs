//! How a creature gets from one place to another.

use bt_runtime::{Status, Task, behavior_tree};
use serde::{Deserialize, Serialize};

use crate::body::{Body, Deed};
use crate::point::Point;

behavior_tree! {
    /// Whatever interrupts a run waits until the creature has skidded to a stop.
    #[derive(Clone, Debug, PartialEq)]
    #[save(durable)]
    pub tree Run(me: &mut Body, to: Point) {
        clock = super;

        #[claims(legs)]
        try { task(StepTo(to)) } on_halt { action(me.note(Deed::Skids)), wait(200ms) }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct StepTo(Point);

impl Task<&mut Body> for StepTo {
    fn tick(&mut self, me: &mut Body) -> Status {
        if me.at == self.0 {
            return Status::Success;
        }
        me.at = me.at.step_towards(self.0);
        Status::Running
    }
}
