//! The micro:bit's nRF51 (Cortex-M0). TIMER0 is the clock, and its first comparator paces ticks.

use super::{COUNTS_PER_TICK, Interrupt, Register};

/// The count wraps every 72 minutes.
pub const TIMER_HZ: u32 = 1_000_000;
pub(super) const BUTTON_INTERRUPT: Interrupt = Interrupt(6);
pub(super) const TICK_INTERRUPT: Interrupt = Interrupt(8);

const TIMER0: usize = 0x4000_8000;
const TASKS_START: Register = Register(TIMER0);
const TASKS_CAPTURE1: Register = Register(TIMER0 + 0x044);
const EVENTS_COMPARE0: Register = Register(TIMER0 + 0x140);
const INTENSET: Register = Register(TIMER0 + 0x304);
const BITMODE: Register = Register(TIMER0 + 0x508);
const PRESCALER: Register = Register(TIMER0 + 0x510);
const CC0: Register = Register(TIMER0 + 0x540);
const CC1: Register = Register(TIMER0 + 0x544);

const THIRTY_TWO_BITS: u32 = 3;
const DIVIDE_BY_16: u32 = 4;
const ON_COMPARE0: u32 = 1 << 16;

pub fn start() {
    BITMODE.write(THIRTY_TWO_BITS);
    PRESCALER.write(DIVIDE_BY_16);
    CC0.write(COUNTS_PER_TICK);
    INTENSET.write(ON_COMPARE0);
    TASKS_START.write(1);
}

pub fn timer_count() -> u32 {
    TASKS_CAPTURE1.write(1);
    CC1.read()
}

pub fn schedule_next_tick() {
    CC0.write(CC0.read().wrapping_add(COUNTS_PER_TICK));
    EVENTS_COMPARE0.write(0);
}
