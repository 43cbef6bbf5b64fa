#![no_std]
#![no_main]

use core::sync::atomic::{AtomicBool, Ordering::SeqCst};

use bt_runtime::{Micros, Status, Task, Uptime, alarm::Alarm, behavior_tree};
use cortex_m::peripheral::{SYST, syst::SystClkSource};
use cortex_m_rt::{entry, exception};
use semihosting::{println, process};

const CORE_HZ: u32 = 25_000_000;
/// SysTick has 24 bits.
const LONGEST_SLEEP: Micros = Micros(0xFF_FFFF * 1_000_000 / CORE_HZ as u64);

/// Any handler that has news for the tree sets this.
static WOKEN: AtomicBool = AtomicBool::new(false);

#[exception]
fn SysTick() {
    WOKEN.store(true, SeqCst);
}

fn sleep(timer: &mut SYST, time: Micros) {
    timer.set_reload((time.0 * u64::from(CORE_HZ) / 1_000_000) as u32);
    timer.clear_current();
    timer.enable_counter();
    // Masked, so that an interrupt between the test and the sleep still ends the sleep.
    cortex_m::interrupt::free(|_| {
        if !WOKEN.load(SeqCst) {
            cortex_m::asm::wfi();
        }
    });
    timer.disable_counter();
    WOKEN.store(false, SeqCst);
}

fn read_counter() -> u32 {
    // SAFETY: this is the MPS2's free-running counter, which goes on while the core sleeps.
    unsafe { (0x4002_8018 as *const u32).read_volatile() }
}

struct Board {
    uptime: Uptime<CORE_HZ>,
}

impl Board {
    fn set_led(&mut self, lit: bool) {
        println!("LED {}", if lit { "on" } else { "off" });
    }
}

behavior_tree! {
    tree Blink(board: &mut Board) {
        clock = board.uptime.update(read_counter());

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
    timer.enable_interrupt();

    let mut board = Board { uptime: Uptime::new() };
    let mut tree = Blink::new();
    let mut alarm = Alarm::new(Micros::from_millis(10));
    while tree.tick_with_alarm(&mut board, &mut alarm) == Status::Running {
        let time = alarm.sleep().unwrap_or(LONGEST_SLEEP).min(LONGEST_SLEEP);
        if time > Micros(0) {
            println!("asleep for {} ms", time.0 / 1_000);
            sleep(&mut timer, time);
        }
    }
    process::exit(0)
}
