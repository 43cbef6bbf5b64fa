//! A simulated supply and 1,000 mAh cell, for the tests and the emulated boards.

use core::convert::Infallible;

use embedded_hal::digital::{ErrorType, InputPin, OutputPin};

use crate::limits::FULL_MILLIVOLTS;
use crate::{Pins, Reading};

const TRICKLE_MILLIAMPS: u32 = 100;
const FAST_MILLIAMPS: u32 = 1_000;
const CELL_MILLIOHMS: u32 = 150;
const ROOM_CELSIUS: i16 = 25;
const MILLIS_PER_HOUR: u32 = 3_600_000;

/// A simulated pin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Wire {
    pub high: bool,
}

impl ErrorType for Wire {
    type Error = Infallible;
}

impl OutputPin for Wire {
    fn set_low(&mut self) -> Result<(), Infallible> {
        self.high = false;
        Ok(())
    }

    fn set_high(&mut self) -> Result<(), Infallible> {
        self.high = true;
        Ok(())
    }
}

impl InputPin for Wire {
    fn is_high(&mut self) -> Result<bool, Infallible> {
        Ok(self.high)
    }

    fn is_low(&mut self) -> Result<bool, Infallible> {
        Ok(!self.high)
    }
}

/// The charger's pins, all simulated.
pub type Wires = Pins<Wire, Wire, Wire, Wire>;

/// How a cell responds to current.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Health {
    Good,
    /// Stores nothing.
    Dead,
    /// Warms by a degree for each 20 mAh.
    RunsHot,
}

/// A cell on the charger's supply.
#[derive(Debug)]
pub struct Battery {
    health: Health,
    milliamp_millis: u32,
}

impl Battery {
    /// A cell with no charge left.
    pub const fn flat(health: Health) -> Self {
        Self { health, milliamp_millis: 0 }
    }

    /// The charge that it holds.
    pub fn milliamp_hours(&self) -> u32 {
        self.milliamp_millis / MILLIS_PER_HOUR
    }

    /// Lets `millis` go by with the pins as they are, and measures the cell.
    pub fn step(&mut self, pins: &Wires, millis: u32) -> Reading {
        let limit = match (pins.relay.high && pins.docked.high, pins.fast.high) {
            (false, _) => 0,
            (true, false) => TRICKLE_MILLIAMPS,
            (true, true) => FAST_MILLIAMPS,
        };
        let resting = self.resting_millivolts();
        let headroom = u32::from(FULL_MILLIVOLTS).saturating_sub(resting);
        let milliamps = limit.min(headroom * 1_000 / CELL_MILLIOHMS);
        if self.health != Health::Dead {
            self.milliamp_millis += milliamps * millis;
        }
        let warming = if self.health == Health::RunsHot { self.milliamp_hours() / 20 } else { 0 };
        Reading {
            millivolts: (resting + (milliamps * CELL_MILLIOHMS).div_ceil(1_000)) as u16,
            milliamps: milliamps as u16,
            celsius: ROOM_CELSIUS + warming as i16,
        }
    }

    fn resting_millivolts(&self) -> u32 {
        match self.milliamp_hours() {
            charge @ ..20 => 2_600 + charge * 20,
            charge => 3_000 + (charge - 20) * 1_200 / 980,
        }
    }
}
