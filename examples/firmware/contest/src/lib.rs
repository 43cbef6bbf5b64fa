//! The charger's tree and a hand-written rival behind one interface, and seeded inputs for both.

#![no_std]

mod hand;
mod stimulus;

use bt_runtime::{Micros, Signal, Status};
use charger::plant::Wires;
use charger::{Charger, Reading};

pub use hand::HandCharger;
pub use stimulus::{Request, Stimulus};

/// The seed of the measured run.
pub const MEASURED_SEED: u32 = 1;
/// The number of ticks and halts in the measured run.
pub const MEASURED_STEPS: usize = 2_000;

/// Everything that a charger reads and writes.
#[derive(Debug, Default)]
pub struct World {
    pub pins: Wires,
    pub cell: Reading,
    pub button: Signal,
    pub uptime: Micros,
}

/// A charger to be measured.
pub trait Contestant {
    fn tick(&mut self, world: &mut World) -> Status;
    fn halt(&mut self, world: &mut World);
}

impl Contestant for Charger {
    #[inline]
    fn tick(&mut self, world: &mut World) -> Status {
        self.tick(&mut world.pins, &world.cell, &world.button, &world.uptime)
    }

    #[inline]
    fn halt(&mut self, world: &mut World) {
        self.halt(&mut world.pins, &world.cell, &world.button, &world.uptime);
    }
}

impl Contestant for HandCharger {
    #[inline]
    fn tick(&mut self, world: &mut World) -> Status {
        self.tick(&mut world.pins, &world.cell, &world.button, &world.uptime)
    }

    #[inline]
    fn halt(&mut self, world: &mut World) {
        self.halt(&mut world.pins);
    }
}
