//! What the charger drives and what it measures.

use bt_runtime::Ending;
use embedded_hal::digital::OutputPin;

/// The charger's pins. Each has its own type, as in most HALs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pins<Relay, Fast, Lamp, Dock> {
    /// Output: connects the supply to the cell.
    pub relay: Relay,
    /// Output: raises the current limit from a trickle to the full rate.
    pub fast: Fast,
    /// Output: lit if the last charge failed.
    pub fault_lamp: Lamp,
    /// Input: high while a cell is in the dock. It bounces when the relay closes.
    pub docked: Dock,
}

impl<Relay: OutputPin, Fast: OutputPin, Lamp: OutputPin, Dock> Pins<Relay, Fast, Lamp, Dock> {
    /// Cuts the current, and shows how the charge ended.
    pub fn shut_down(&mut self, ending: Ending) {
        // One broken pin must not keep the others from being set.
        let relay = self.relay.set_low();
        let fast = self.fast.set_low();
        let fault = ending == Ending::Failure || relay.is_err() || fast.is_err();
        self.fault_lamp.set_state(fault.into()).ok();
    }
}

/// One sample of the cell. embedded-hal 1.0 has no ADC trait, so the caller takes it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reading {
    pub millivolts: u16,
    pub milliamps: u16,
    pub celsius: i16,
}
