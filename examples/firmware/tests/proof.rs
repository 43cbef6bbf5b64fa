//! What the charger does in every run: whatever the cell reads, and whenever the button is pressed,
//! the cell is taken out, or the tree is halted.

use std::hash::Hash;

use bt_runtime::testing::proof::{ModelSignal, Search, Unproven};
use bt_runtime::{Micros, ObservedTask, Signal, Status, Tree, behavior_tree};
use charger::limits::*;
use charger::plant::Wires;
use charger::{Charger, Reading};
use embedded_hal::digital::{InputPin, OutputPin};

/// Short enough for a tick to fall within the relay's two seconds of settling.
const PERIOD: Micros = Micros::from_secs(1);

#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Bench {
    pins: Wires,
    button: ModelSignal,
    is_hot: bool,
}

impl Bench {
    fn is_off(&self) -> bool {
        !self.pins.relay.high && !self.pins.fast.high
    }
}

/// The tree only compares readings with its limits, so one on each side of each stands for all.
fn search<T>(tree: T) -> Search<'static, T, Bench>
where
    T: Tree
        + Clone
        + Hash
        + for<'a> ObservedTask<(&'a mut Wires, &'a Reading, &'a Signal, &'a Micros)>,
{
    Search::new(tree, Bench::default(), PERIOD, |run, bench| {
        let (mut cell, now) = (Reading::default(), run.now());
        if run.choose("halted", [false, true]) {
            return run.halt((&mut bench.pins, &cell, &bench.button, &now));
        }
        if run.choose("pressed", [false, true]) {
            bench.button.fire();
        }
        bench.pins.docked.high = run.choose("docked", [true, false]);
        cell.celsius = run.choose("°C", [TOO_HOT_CELSIUS - 1, TOO_HOT_CELSIUS]);
        cell.millivolts = run.choose("mV", [0, REVIVED_MILLIVOLTS, FULL_MILLIVOLTS]);
        cell.milliamps = run.choose("mA", [CHARGED_MILLIAMPS + 1, CHARGED_MILLIAMPS]);
        bench.is_hot = cell.celsius >= TOO_HOT_CELSIUS;
        run.tick((&mut bench.pins, &cell, &bench.button, &now));
    })
    .always("a hot cell gets no current", |_, bench| !bench.is_hot || bench.is_off())
    .always("the current is off outside a charge", |trial, bench| {
        trial.is_running(&["shutdown"]) || bench.is_off()
    })
    .always("a failed charge lights the lamp", |trial, bench| {
        trial.last_status() != Some(Status::Failure) || bench.pins.fault_lamp.high
    })
}

#[test]
fn the_temperature_guard_and_the_shutdown_always_hold() {
    let proof = search(Charger::new())
        .within(
            "an empty dock is switched off",
            Micros::from_secs(2),
            |_, bench| !bench.pins.docked.high,
            |_, bench| bench.is_off() || bench.pins.docked.high,
        )
        .prove();
    proof.coverage().assert_complete();
    println!("{proof}");
}

behavior_tree! {
    /// The start of the charger, whose temperature guard has lost its `hard`.
    #[derive(Clone, Hash)]
    tree SoftGuard(pins: &mut Wires, cell: &Reading, button: &Signal, uptime: &Micros) {
        clock = *uptime;

        wait_for(button) "standby",
        finally(|ending| pins.shut_down(ending)) "shutdown" {
            guard(cell.celsius < TOO_HOT_CELSIUS) "cool enough" {
                guard(pins.docked.is_high()) "still docked" {
                    action(pins.relay.set_high()),
                    uninterruptible { wait(2s) "relay settling" },
                    timeout(30min) {
                        wait_until(cell.millivolts >= REVIVED_MILLIVOLTS) "precharge"
                    },
                }
            }
        },
    }
}

#[test]
fn a_guard_that_is_not_hard_is_found() {
    let Err(Unproven::Broken(run)) = search(SoftGuard::new()).run() else { panic!("not found") };
    assert_eq!((run.claim.as_str(), run.trial.ticks()), ("a hot cell gets no current", 3));
    run.trial.assert_running(&["relay settling"]);
}
