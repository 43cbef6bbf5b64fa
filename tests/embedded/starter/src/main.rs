#![no_std]
#![no_main]

use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

use bt_runtime::{Micros, Status, Uptime, behavior_tree};
use cortex_m::peripheral::syst::SystClkSource;
use cortex_m_rt::{entry, exception};
use semihosting::{println, process};

const CORE_HZ: u32 = 25_000_000;

static MILLIS: AtomicU32 = AtomicU32::new(0);

#[exception]
fn SysTick() {
    MILLIS.store(MILLIS.load(Relaxed).wrapping_add(1), Relaxed);
}

struct Board {
    time: Micros,
}

impl Board {
    fn set_led(&mut self, lit: bool) {
        println!("LED {}", if lit { "on" } else { "off" });
    }
}

behavior_tree! {
    tree Blink(board: &mut Board) {
        clock = board.time;

        repeat(2) {
            finally(board.set_led(false)) { action(board.set_led(true)), wait(100ms) },
            wait(400ms),
        }
    }
}

#[entry]
fn main() -> ! {
    let mut timer = cortex_m::Peripherals::take().unwrap().SYST;
    timer.set_clock_source(SystClkSource::Core);
    timer.set_reload(CORE_HZ / 1_000 - 1);
    timer.clear_current();
    timer.enable_interrupt();
    timer.enable_counter();

    let mut uptime = Uptime::<1_000>::new();
    let mut board = Board { time: Micros(0) };
    let mut tree = Blink::new();
    while tree.tick(&mut board) == Status::Running {
        cortex_m::asm::wfi();
        board.time = uptime.update(MILLIS.load(Relaxed));
    }
    process::exit(0)
}
