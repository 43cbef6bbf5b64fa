//! Stand-ins for the buses and the chips on them. Each transfer takes time, and faults follow a script.

mod radio;
mod thermometer;

use embassy_time::Timer;

use crate::radio::Radio;
use crate::thermometer::Thermometer;

pub fn thermometer() -> Thermometer<thermometer::Bus> {
    Thermometer(thermometer::Bus::default())
}

pub fn radio() -> Radio<radio::Spi, radio::DonePin> {
    Radio { spi: radio::Spi, done: radio::DonePin }
}

fn transfer_time() -> Timer {
    Timer::after_millis(1)
}
