//! The harness alone, to be subtracted from the other images.

#![no_std]
#![no_main]

mod harness;

use core::cell::RefCell;

use bt_runtime::Status;
use contest::{Contestant, World};

struct Empty;

impl Contestant for Empty {
    fn tick(&mut self, _: &mut World) -> Status {
        Status::Running
    }

    fn halt(&mut self, _: &mut World) {}
}

static CONTESTANT: harness::Shared<Empty> = harness::Shared::new(RefCell::new(Empty));

#[cortex_m_rt::entry]
fn main() -> ! {
    harness::run(&CONTESTANT)
}
