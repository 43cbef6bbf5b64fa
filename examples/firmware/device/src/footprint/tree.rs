//! The tree, in the harness.

#![no_std]
#![no_main]

mod harness;

use core::cell::RefCell;

use charger::Charger;

static CONTESTANT: harness::Shared<Charger> = harness::Shared::new(RefCell::new(Charger::new()));

#[cortex_m_rt::entry]
fn main() -> ! {
    harness::run(&CONTESTANT)
}
