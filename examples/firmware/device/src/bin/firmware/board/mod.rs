//! Interrupts and timers. All of the firmware's `unsafe` is here.

#![allow(unsafe_code, reason = "registers and interrupts")]

#[cfg_attr(board = "microbit", path = "microbit.rs")]
#[cfg_attr(board = "mps2", path = "mps2.rs")]
mod timers;

use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

use cortex_m::interrupt::{self, InterruptNumber};
use cortex_m::{asm, peripheral::NVIC};

use timers::{BUTTON_INTERRUPT, TICK_INTERRUPT};
pub use timers::{TIMER_HZ, timer_count};

const COUNTS_PER_TICK: u32 = TIMER_HZ / 1_000 * crate::TICK_MILLIS;

static TICK_DUE: AtomicBool = AtomicBool::new(false);

#[derive(Clone, Copy)]
struct Interrupt(u16);

// SAFETY: the only values are the board's two constants, which are distinct and valid.
unsafe impl InterruptNumber for Interrupt {
    fn number(self) -> u16 {
        self.0
    }
}

/// Starts the timers, and enables the interrupts.
pub fn start() {
    timers::start();
    // SAFETY: no critical section relies on these being masked.
    unsafe {
        NVIC::unmask(BUTTON_INTERRUPT);
        NVIC::unmask(TICK_INTERRUPT);
    }
}

/// QEMU has no button, so this raises the interrupt that its pin would.
pub fn press_button() {
    NVIC::pend(BUTTON_INTERRUPT);
    // The handler has run once these complete.
    asm::dsb();
    asm::isb();
}

pub fn sleep_until_tick() {
    while !TICK_DUE.load(Relaxed) {
        // Masked, so that an interrupt between the test and the sleep still ends the sleep.
        interrupt::free(|_| {
            if !TICK_DUE.load(Relaxed) {
                asm::wfi();
            }
        });
    }
    TICK_DUE.store(false, Relaxed);
}

// With no device crate, every interrupt arrives here. cortex-m-rt demands the `unsafe` because
// that includes non-maskable ones; for those, this only panics.
#[cortex_m_rt::exception]
unsafe fn DefaultHandler(number: i16) {
    if number == BUTTON_INTERRUPT.0 as i16 {
        crate::on_button();
    } else if number == TICK_INTERRUPT.0 as i16 {
        timers::schedule_next_tick();
        TICK_DUE.store(true, Relaxed);
    } else {
        panic!("unexpected interrupt {number}");
    }
}

/// The address of a timer's register. Only this module and its child can make one.
#[derive(Clone, Copy)]
struct Register(usize);

impl Register {
    fn read(self) -> u32 {
        // SAFETY: the address is that of an aligned register, outside any Rust object.
        unsafe { (self.0 as *const u32).read_volatile() }
    }

    fn write(self, value: u32) {
        // SAFETY: as for `read`; and a timer cannot touch memory.
        unsafe { (self.0 as *mut u32).write_volatile(value) }
    }
}
