//! The loop's one step: sense, think, act.

use crate::creature::{Body, Senses};
use crate::world::World;

pub struct Simulation {
    pub world: World,
    pub senses: Senses,
    pub body: Body,
}

impl Simulation {
    pub fn new(world: World) -> Self {
        Self { senses: Senses::newborn(world.creature), body: Body::default(), world }
    }

    /// Runs one tick. `think` ticks a tree: the whole creature, or one behaviour under test.
    pub fn step<R>(&mut self, think: impl FnOnce(&Senses, &mut Body) -> R) {
        self.world.sense(&mut self.senses);
        think(&self.senses, &mut self.body);
        self.world.advance(&mut self.body);
    }
}
