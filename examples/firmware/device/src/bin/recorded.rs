//! Records one charge, for `cargo bt view`. Standard output stands in for a UART.

#![no_std]
#![no_main]

use bt_runtime::record::{Recorder, Track};
use bt_runtime::{Micros, Signal, Status};
use charger::Charger;
use charger::plant::{Battery, Health, Wires};
use semihosting::io::{Write, stdout};
use semihosting::process;

const TICK_MILLIS: u32 = 700;

#[cortex_m_rt::entry]
fn main() -> ! {
    let mut uart = stdout().unwrap();
    let mut recorder = Recorder::new(|bytes: &[u8]| uart.write_all(bytes).unwrap());
    let (mut charger, mut track) = (Charger::new(), Track::new("charger"));

    let (mut battery, mut pins) = (Battery::flat(Health::Good), Wires::default());
    let (button, mut now) = (Signal::new(), Micros(0));
    pins.docked.high = true;
    loop {
        let cell = battery.step(&pins, TICK_MILLIS);
        match recorder.tick(&mut track, &mut charger, (&mut pins, &cell, &button, &now)) {
            Status::Running if button.count() == 0 => button.fire(),
            Status::Running => now += Micros::from_millis(TICK_MILLIS.into()),
            status => process::exit((status != Status::Success).into()),
        }
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    process::exit(1)
}
