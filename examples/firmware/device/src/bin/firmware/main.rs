//! The charger's firmware. It charges a few simulated cells, and prints what the tree does.

#![no_std]
#![no_main]

mod board;
mod script;

use core::cell::RefCell;
use core::fmt::Arguments;
use core::panic::PanicInfo;

use bt_runtime::{Micros, Signal, Status, Tree, Uptime};
use charger::Charger;
use charger::plant::{Battery, Wires};
use cortex_m::interrupt::{self, Mutex};
use semihosting::{eprintln, println, process};

use script::{Incident, SCRIPT, Scene};

/// It divides none of the tree's durations, so no tick falls exactly on a deadline.
const TICK_MILLIS: u32 = 700;

static CHARGER: Mutex<RefCell<Charger>> = Mutex::new(RefCell::new(Charger::new()));
static BUTTON: Signal = Signal::new();

/// Called by the button's interrupt handler.
fn on_button() {
    BUTTON.fire();
}

#[cortex_m_rt::entry]
fn main() -> ! {
    board::start();
    let (mut clock, mut pins) = (Clock::default(), Wires::default());
    for scene in &SCRIPT {
        println!("{}", scene.title);
        let status = play(scene, &mut clock, &mut pins);
        assert_eq!(status, scene.ends_in);
        assert!(!pins.relay.high && !pins.fast.high, "the current is still on");
    }
    assert!(clock.wrapped, "the run was too short to wrap the timer");
    println!("{} button interrupts, and the timer wrapped", BUTTON.count());
    process::exit(0)
}

/// Runs one charge, and gives its result, or `None` if it was halted.
fn play(scene: &Scene, clock: &mut Clock, pins: &mut Wires) -> Option<Status> {
    let mut battery = Battery::flat(scene.health);
    let (mut ticks, mut shown) = (0, None);
    pins.docked.high = true;
    let (now, status) = loop {
        board::sleep_until_tick();
        let now = clock.read();
        let incident = scene.incident_at(ticks);
        ticks += 1;
        match incident {
            Some(Incident::Press) => board::press_button(),
            Some(Incident::ContactOpens) => pins.docked.high = false,
            Some(Incident::ContactCloses) => pins.docked.high = true,
            Some(Incident::PowerFails) | None => {}
        }
        let cell = battery.step(pins, TICK_MILLIS);
        if incident == Some(Incident::PowerFails) {
            with_charger(|charger| charger.halt(pins, &cell, &BUTTON, &now));
            break (now, None);
        }
        let status = with_charger(|charger| charger.tick(pins, &cell, &BUTTON, &now));
        if status != Status::Running {
            break (now, Some(status));
        }
        let phase = with_charger(|charger| charger.stacks().next()?.top().info().label());
        if let Some(name) = phase.filter(|_| phase != shown) {
            report(now, pins, format_args!("{name}"));
            shown = phase;
        }
    };
    let charge = battery.milliamp_hours();
    match status {
        Some(status) => report(now, pins, format_args!("{status:?} at {charge} mAh")),
        None => report(now, pins, format_args!("Halted at {charge} mAh")),
    }
    status
}

fn with_charger<T>(use_it: impl FnOnce(&mut Charger) -> T) -> T {
    interrupt::free(|section| use_it(&mut CHARGER.borrow(section).borrow_mut()))
}

fn report(now: Micros, pins: &Wires, what: Arguments<'_>) {
    let tenths = (now.0 + 50_000) / 100_000;
    let [relay, fast, fault] =
        [pins.relay, pins.fast, pins.fault_lamp].map(|pin| u8::from(pin.high));
    println!(
        "{:7}.{} s  relay={relay} fast={fast} fault={fault}  {what}",
        tenths / 10,
        tenths % 10
    );
}

/// The board's 32-bit timer, extended so that the tree never sees it wrap.
#[derive(Default)]
struct Clock {
    uptime: Uptime<{ board::TIMER_HZ }>,
    last_count: u32,
    wrapped: bool,
}

impl Clock {
    fn read(&mut self) -> Micros {
        let count = board::timer_count();
        self.wrapped |= count < self.last_count;
        self.last_count = count;
        self.uptime.update(count)
    }
}

#[panic_handler]
fn panic(info: &PanicInfo<'_>) -> ! {
    eprintln!("{info}");
    process::exit(1)
}
