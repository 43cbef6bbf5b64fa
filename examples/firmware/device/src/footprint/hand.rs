//! The hand-written machine, in the harness.

#![no_std]
#![no_main]

mod harness;

use core::cell::RefCell;

use contest::HandCharger;

static CONTESTANT: harness::Shared<HandCharger> =
    harness::Shared::new(RefCell::new(HandCharger::IDLE));

#[cortex_m_rt::entry]
fn main() -> ! {
    harness::run(&CONTESTANT)
}
