//! What every measured image shares: start-up, the inputs, and a digest of the outputs.

use core::cell::RefCell;
use core::hint::black_box;
use core::panic::PanicInfo;

use bt_runtime::Status;
use contest::{Contestant, MEASURED_SEED, MEASURED_STEPS, Request, Stimulus, World};
use cortex_m::interrupt::{self, Mutex};
use semihosting::io::{Write, stdout};
use semihosting::process;

/// How each image keeps its contestant in a `static`.
pub type Shared<C> = Mutex<RefCell<C>>;

/// Drives the contestant through the measured run, and prints four bytes that sum up what it did.
pub fn run<C: Contestant>(contestant: &Shared<C>) -> ! {
    // Opaque, so that the harness compiles alike whatever the contestant does.
    let tick = black_box(measured_tick::<C> as fn(&mut C, &mut World) -> Status);
    let halt = black_box(C::halt as fn(&mut C, &mut World));
    let (mut stimulus, mut world) = (Stimulus::new(MEASURED_SEED), World::default());
    let mut digest = 0_u32;
    interrupt::free(|section| {
        let Ok(mut contestant) = black_box(contestant).borrow(section).try_borrow_mut() else {
            process::exit(1)
        };
        let mut record = |value: u8| digest = digest.wrapping_mul(31).wrapping_add(value.into());
        for _ in 0..MEASURED_STEPS {
            match stimulus.advance(&mut world) {
                Request::Tick => record(tick(&mut contestant, &mut world) as u8),
                Request::Halt => halt(&mut contestant, &mut world),
            }
            record(world.pins.relay.high.into());
            record(world.pins.fast.high.into());
            record(world.pins.fault_lamp.high.into());
        }
    });
    let written = stdout().and_then(|mut out| out.write(&digest.to_le_bytes()));
    process::exit(i32::from(!matches!(written, Ok(4))))
}

/// The footprint command finds this by its name.
fn measured_tick<C: Contestant>(contestant: &mut C, world: &mut World) -> Status {
    contestant.tick(world)
}

#[panic_handler]
fn panic(_: &PanicInfo<'_>) -> ! {
    process::exit(1)
}
