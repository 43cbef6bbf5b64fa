//! Runs embassy on the micro:bit's nRF51 (Cortex-M0). All of the firmware's `unsafe` is here.

#![allow(unsafe_code, reason = "registers, interrupts and embassy's hooks")]

mod clock;
mod meter;

use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

use cortex_m::{asm, interrupt, singleton};
use embassy_executor::raw::Executor;
use embassy_executor::{SpawnError, SpawnToken};
use semihosting::process;

use crate::gateway::gateway;

static HAS_WORK: AtomicBool = AtomicBool::new(false);

/// Runs the node's task beside the gateway's.
///
/// Embassy's own loop sleeps with `wfe`, through which QEMU 7 does not sleep. This one uses `wfi`.
pub fn run<Task>(node: Result<SpawnToken<Task>, SpawnError>) -> ! {
    let executor = singleton!(: Executor = Executor::new(core::ptr::null_mut()));
    let (Some(executor), Ok(node), Ok(gateway)) = (executor, node, gateway()) else { panic!() };
    let executor = &*executor;
    meter::count_polls_of(node.id());
    executor.spawner().spawn(node);
    executor.spawner().spawn(gateway);
    clock::start();
    loop {
        HAS_WORK.store(false, Relaxed);
        // SAFETY: only this loop polls, so no poll is within another.
        unsafe { executor.poll() };
        // Masked, so that an interrupt between the test and the sleep still ends the sleep.
        interrupt::free(|_| {
            if !HAS_WORK.load(Relaxed) {
                asm::wfi();
                meter::count_wake_up();
            }
        });
    }
}

/// Prints the measurements, and ends QEMU.
pub fn power_off() -> ! {
    meter::report();
    process::exit(0)
}

/// Embassy calls this when a task is woken.
#[unsafe(export_name = "__pender")]
fn note_work(_context: *mut ()) {
    HAS_WORK.store(true, Relaxed);
}

#[panic_handler]
fn exit_on_panic(_: &core::panic::PanicInfo<'_>) -> ! {
    process::exit(1)
}
