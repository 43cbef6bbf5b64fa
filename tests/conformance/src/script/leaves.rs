//! A scripted task and a scripted control.

use bt_runtime::{Control, Status, Step, Task, Turn};

use super::world::{digit, status};
use super::{Cue, Deed, Journal, World};

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Act {
    pub cue: Cue,
    started: bool,
}

impl Act {
    pub fn new(cue: Cue) -> Self {
        Act { cue, started: false }
    }
}

impl<J: Journal> Task<&mut World<J>> for Act {
    fn tick(&mut self, world: &mut World<J>) -> Status {
        let deed = if self.started { Deed::Tick } else { Deed::Start };
        self.started = true;
        status(world.answer(self.cue, deed))
    }

    fn halt(&mut self, world: &mut World<J>) {
        world.record(self.cue, Deed::Halt);
    }

    fn on_branch_pause(&mut self, world: &mut World<J>) {
        world.record(self.cue, Deed::Pause);
    }

    fn on_branch_resume(&mut self, world: &mut World<J>) {
        world.record(self.cue, Deed::Resume);
    }
}

/// Gives the next letter of its script at each step, whatever has happened.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Director {
    cue: Cue,
    steps: u32,
}

impl Director {
    pub fn new(cue: Cue) -> Self {
        Director { cue, steps: 0 }
    }
}

impl<J: Journal> Control<&mut World<J>> for Director {
    fn step(&mut self, world: &mut World<J>, turn: Turn) -> Step {
        let answer = self.cue.letter(self.steps);
        self.steps += 1;
        world.record(self.cue, Deed::Step { children: turn.children, last: turn.last, answer });
        match answer {
            '0'..='9' => Step::Tick(digit(answer) as usize),
            'a'..='j' => Step::Halt(answer as usize - 'a' as usize),
            'x' => Step::Halt(turn.children - 1),
            'y' => Step::Tick(turn.children - 1),
            'z' => Step::Tick(usize::MAX),
            _ => Step::End(status(answer)),
        }
    }

    fn halt(&mut self, world: &mut World<J>) {
        world.record(self.cue, Deed::HaltControl);
    }

    fn on_branch_pause(&mut self, world: &mut World<J>) {
        world.record(self.cue, Deed::PauseControl);
    }

    fn on_branch_resume(&mut self, world: &mut World<J>) {
        world.record(self.cue, Deed::ResumeControl);
    }
}

/// Counts its calls in a blackboard's field.
impl<J: Journal> Control<(&mut World<J>, &mut u32)> for Director {
    fn step(&mut self, (world, count): (&mut World<J>, &mut u32), turn: Turn) -> Step {
        *count += 1;
        self.step(world, turn)
    }

    fn halt(&mut self, (world, count): (&mut World<J>, &mut u32)) {
        *count += 1;
        self.halt(world);
    }

    fn on_branch_pause(&mut self, (world, count): (&mut World<J>, &mut u32)) {
        *count += 1;
        self.on_branch_pause(world);
    }

    fn on_branch_resume(&mut self, (world, count): (&mut World<J>, &mut u32)) {
        *count += 1;
        self.on_branch_resume(world);
    }
}

/// Leaves a tree's `tick_with_alarm` out of a trait object, where it would be compiled for nothing.
pub struct Polled<T>(pub T);

impl<Ctx, T: Task<Ctx>> Task<Ctx> for Polled<T> {
    fn tick(&mut self, ctx: Ctx) -> Status {
        self.0.tick(ctx)
    }

    fn halt(&mut self, ctx: Ctx) {
        self.0.halt(ctx);
    }
}
