use bt_runtime::{Micros, Signal, behavior_tree};
use embedded_hal::digital::{InputPin, OutputPin};

use crate::{Pins, Reading};
use limits::*;

/// Where each phase ends.
pub mod limits {
    /// Below this, a cell takes only a trickle.
    pub const REVIVED_MILLIVOLTS: u16 = 3_000;
    /// The supply holds this voltage, so from here the current falls.
    pub const FULL_MILLIVOLTS: u16 = 4_200;
    /// A cell that draws no more than this at full voltage is charged.
    pub const CHARGED_MILLIAMPS: u16 = 100;
    /// Charging stops at once at this temperature.
    pub const TOO_HOT_CELSIUS: i16 = 45;
}

behavior_tree! {
    /// Charges one cell for each press of the button.
    #[derive(Clone, Hash)]
    pub const tree Charger(
        pins: &mut Pins<impl OutputPin, impl OutputPin, impl OutputPin, impl InputPin>,
        cell: &Reading,
        button: &Signal,
        uptime: &Micros,
    ) {
        clock = *uptime;

        wait_for(button) "standby",
        finally(|ending| pins.shut_down(ending)) "shutdown" {
            guard(cell.celsius < TOO_HOT_CELSIUS, hard) "cool enough" {
                guard(pins.docked.is_high()) "still docked" {
                    action(pins.relay.set_high()),
                    // The dock's contact bounces now, so only the hard guard is checked.
                    uninterruptible { wait(2s) "relay settling" },
                    timeout(30min) {
                        wait_until(cell.millivolts >= REVIVED_MILLIVOLTS) "precharge"
                    },
                    action(pins.fast.set_high()),
                    timeout(2h) {
                        wait_until(cell.millivolts >= FULL_MILLIVOLTS) "constant current"
                    },
                    timeout(1h) {
                        wait_until(cell.milliamps <= CHARGED_MILLIAMPS) "constant voltage"
                    },
                }
            }
        },
    }
}
