//! Embassy's time driver, on TIMER0 at 1 MHz. It interrupts only when a timer is due.

use core::cell::{Cell, RefCell};
use core::task::Waker;

use cortex_m::{interrupt::InterruptNumber, peripheral::NVIC};
use critical_section::Mutex;
use embassy_time_driver::{Driver, time_driver_impl};
use embassy_time_queue_utils::Queue;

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

/// Half the counter's range, so that it is read between any two wraps.
const LONGEST_SLEEP: u64 = 1 << 31;

struct Clock {
    latest_reading: Mutex<Cell<u64>>,
    queue: Mutex<RefCell<Queue>>,
}

time_driver_impl!(static CLOCK: Clock = Clock {
    latest_reading: Mutex::new(Cell::new(0)),
    queue: Mutex::new(RefCell::new(Queue::new())),
});

pub fn start() {
    BITMODE.write(THIRTY_TWO_BITS);
    PRESCALER.write(DIVIDE_BY_16);
    CC0.write(LONGEST_SLEEP as u32);
    INTENSET.write(ON_COMPARE0);
    TASKS_START.write(1);
    // SAFETY: no critical section relies on this being masked.
    unsafe { NVIC::unmask(Timer0Interrupt) };
}

impl Clock {
    /// Wakes the tasks that are due, and sets the comparator for the next.
    fn serve(&self, queue: &mut Queue) {
        loop {
            let now = self.now();
            let next = queue.next_expiration(now).min(now + LONGEST_SLEEP);
            CC0.write(next as u32);
            EVENTS_COMPARE0.write(0);
            // Otherwise the counter may have passed the comparator before that was set.
            if self.now() < next {
                return;
            }
        }
    }
}

impl Driver for Clock {
    fn now(&self) -> u64 {
        critical_section::with(|cs| {
            let latest = self.latest_reading.borrow(cs);
            TASKS_CAPTURE1.write(1);
            let passed = CC1.read().wrapping_sub(latest.get() as u32);
            latest.set(latest.get() + u64::from(passed));
            latest.get()
        })
    }

    fn schedule_wake(&self, at: u64, waker: &Waker) {
        critical_section::with(|cs| {
            let mut queue = self.queue.borrow_ref_mut(cs);
            if queue.schedule_wake(at, waker) {
                self.serve(&mut queue);
            }
        });
    }
}

// With no device crate, every interrupt arrives here, and only the timer's is enabled.
#[cortex_m_rt::exception]
unsafe fn DefaultHandler(_number: i16) {
    critical_section::with(|cs| CLOCK.serve(&mut CLOCK.queue.borrow_ref_mut(cs)));
}

#[derive(Clone, Copy)]
struct Timer0Interrupt;

// SAFETY: the number is constant, and is TIMER0's.
unsafe impl InterruptNumber for Timer0Interrupt {
    fn number(self) -> u16 {
        8
    }
}

/// The address of one of the timer's registers.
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
