//! The MPS2 AN386 (Cortex-M4F). Timer 1 is the clock; the dual timer paces ticks.

use super::{COUNTS_PER_TICK, Interrupt, Register};

/// The count wraps every 172 seconds.
pub const TIMER_HZ: u32 = 25_000_000;
pub(super) const BUTTON_INTERRUPT: Interrupt = Interrupt(6);
pub(super) const TICK_INTERRUPT: Interrupt = Interrupt(10);

const CLOCK_CONTROL: Register = Register(0x4000_1000);
const CLOCK_VALUE: Register = Register(0x4000_1004);
const CLOCK_RELOAD: Register = Register(0x4000_1008);
const TICK_LOAD: Register = Register(0x4000_2000);
const TICK_CONTROL: Register = Register(0x4000_2008);
const TICK_INTERRUPT_CLEAR: Register = Register(0x4000_200C);

const CLOCK_ENABLE: u32 = 1;
const ONE_SHOT: u32 = 1;
const THIRTY_TWO_BITS: u32 = 1 << 1;
const INTERRUPT_ENABLE: u32 = 1 << 5;
const USE_LOAD: u32 = 1 << 6;
const TICK_ENABLE: u32 = 1 << 7;

pub fn start() {
    CLOCK_RELOAD.write(u32::MAX);
    CLOCK_CONTROL.write(CLOCK_ENABLE);
    TICK_LOAD.write(COUNTS_PER_TICK);
    // When QEMU skips sleep, it misses every other interrupt of a periodic timer.
    TICK_CONTROL.write(ONE_SHOT | THIRTY_TWO_BITS | INTERRUPT_ENABLE | USE_LOAD | TICK_ENABLE);
}

pub fn timer_count() -> u32 {
    // The hardware counts down.
    !CLOCK_VALUE.read()
}

pub fn schedule_next_tick() {
    TICK_INTERRUPT_CLEAR.write(1);
    TICK_LOAD.write(COUNTS_PER_TICK);
}
