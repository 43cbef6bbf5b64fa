//! Writes frames that must decode to `expected.txt`.

#![no_std]
#![no_main]

use core::cell::RefCell;

use bt_runtime::{DefmtObserver, Ending, Event, Kind, Micros, Signal, Tree, behavior_tree};
use critical_section::Mutex;
// For its critical section.
use cortex_m as _;
use defmt_semihosting as _;

struct Tank {
    litres: u8,
    leaks: bool,
}

/// It has no `Format`, so it has to go through `core::fmt`.
#[derive(Debug)]
struct Jammed;

behavior_tree! {
    const tree Fill(tank: &mut Tank, target: u8) {
        guard(!tank.leaks) "sound" {
            log("{} of {target} litres", tank.litres),
            wait_until(tank.litres >= target),
        }
    }

    tree Report() {
        log("valve {:?}", Jammed) { log("{:.1} bar", 1.26), action(Err::<(), _>(Jammed)) }
    }
}

static TREE: Mutex<RefCell<Fill>> = Mutex::new(RefCell::new(Fill::new(40)));

fn tick(tank: &mut Tank) {
    critical_section::with(|cs| {
        let mut tree = TREE.borrow_ref_mut(cs);
        let status = tree.tick_observed(&mut DefmtObserver, tank);
        defmt::info!("{} in [{}]", status, tree.stacks());
    });
}

#[cortex_m_rt::entry]
fn main() -> ! {
    tick(&mut Tank { litres: 5, leaks: false });
    tick(&mut Tank { litres: 9, leaks: true });

    Report::new().tick();
    Report::new().tick_observed(&mut DefmtObserver);

    let (mut event, signal) = (Event::new(), Signal::new());
    event.fire(7_u8);
    signal.fire();
    defmt::info!("{} {} {}", Micros::from_millis(3), event, signal);
    defmt::info!("{} {} {}", Fill::INFO, Kind::WaitUntil, Ending::Halted);
    semihosting::process::exit(0)
}
