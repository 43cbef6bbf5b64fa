//! The control for the search for names: a tree that is asked which node is running.

#![no_std]
#![no_main]

mod harness;

use core::cell::RefCell;
use core::hint::black_box;

use bt_runtime::{Status, Tree};
use charger::Charger;
use contest::{Contestant, World};

struct Named(Charger);

impl Contestant for Named {
    fn tick(&mut self, world: &mut World) -> Status {
        black_box(self.0.stacks().next().map(|stack| stack.top().info()));
        Contestant::tick(&mut self.0, world)
    }

    fn halt(&mut self, world: &mut World) {
        Contestant::halt(&mut self.0, world);
    }
}

static CONTESTANT: harness::Shared<Named> =
    harness::Shared::new(RefCell::new(Named(Charger::new())));

#[cortex_m_rt::entry]
fn main() -> ! {
    harness::run(&CONTESTANT)
}
