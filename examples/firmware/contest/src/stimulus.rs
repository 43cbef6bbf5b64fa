//! Erratic inputs. They reach paths that a real cell does not, such as every phase in one tick.

use charger::Reading;
use charger::limits::*;

use crate::World;

/// What the charger is to do next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Request {
    Tick,
    Halt,
}

/// A seeded source of inputs, each on one side or the other of a limit.
pub struct Stimulus {
    state: u32,
}

impl Stimulus {
    /// The seed must not be zero.
    pub const fn new(seed: u32) -> Self {
        Self { state: seed }
    }

    /// Changes the world's inputs.
    pub fn advance(&mut self, world: &mut World) -> Request {
        // Sums of these land on each deadline, and a microsecond short of it.
        const MICROS: [u32; 8] = [
            0,
            1,
            1_999_999,
            2_000_000,
            1_799_999_999,
            1_800_000_000,
            3_599_999_999,
            3_600_000_000,
        ];
        const MILLIVOLTS: [u16; 4] =
            [REVIVED_MILLIVOLTS - 1, REVIVED_MILLIVOLTS, FULL_MILLIVOLTS - 1, FULL_MILLIVOLTS];

        world.uptime.0 += u64::from(MICROS[self.draw() as usize % MICROS.len()]);
        world.cell = Reading {
            millivolts: MILLIVOLTS[self.draw() as usize % MILLIVOLTS.len()],
            milliamps: CHARGED_MILLIAMPS + u16::from(!self.one_in::<4>()),
            celsius: TOO_HOT_CELSIUS - i16::from(!self.one_in::<16>()),
        };
        world.pins.docked.high = !self.one_in::<16>();
        if self.one_in::<2>() {
            world.button.fire();
        }
        if self.one_in::<32>() { Request::Halt } else { Request::Tick }
    }

    fn one_in<const N: u32>(&mut self) -> bool {
        self.draw().is_multiple_of(N)
    }

    /// Xorshift. It needs no library routine, which a contestant could then use for free.
    fn draw(&mut self) -> u32 {
        self.state ^= self.state << 13;
        self.state ^= self.state >> 17;
        self.state ^= self.state << 5;
        self.state >> 16
    }
}
