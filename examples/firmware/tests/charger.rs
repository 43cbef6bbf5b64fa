//! The tree that the firmware runs, on the host.

use bt_runtime::testing::{Coverage, Trial};
use bt_runtime::{Micros, NodeState, Signal, Status};
use charger::plant::{Battery, Health, Wires};
use charger::{Charger, Reading};

/// A charger with a flat cell in its dock, ticked once a second.
struct Bench {
    trial: Trial<Charger>,
    pins: Wires,
    battery: Battery,
    button: Signal,
    seconds: u64,
}

impl Bench {
    fn in_standby(health: Health) -> Self {
        let mut bench = Self {
            trial: Trial::new(Charger::new()),
            pins: Wires::default(),
            battery: Battery::flat(health),
            button: Signal::new(),
            seconds: 0,
        };
        bench.pins.docked.high = true;
        bench.step();
        bench
    }

    fn in_phase(phase: &str, health: Health) -> Self {
        let mut bench = Self::in_standby(health);
        bench.button.fire();
        while !bench.trial.is_running(&[phase]) {
            assert_eq!(bench.step(), Status::Running, "it never reached {phase}");
        }
        bench
    }

    fn step(&mut self) -> Status {
        let cell = self.battery.step(&self.pins, 1_000);
        self.step_with(cell)
    }

    fn step_with(&mut self, cell: Reading) -> Status {
        self.seconds += 1;
        assert!(self.seconds < 5 * 3_600, "it never ends");
        self.trial.tick((&mut self.pins, &cell, &self.button, &Micros::from_secs(self.seconds)))
    }

    /// The relay, the fast pin and the fault lamp.
    fn outputs(&self) -> [bool; 3] {
        [self.pins.relay.high, self.pins.fast.high, self.pins.fault_lamp.high]
    }
}

const PHASES: [&str; 4] = ["relay settling", "precharge", "constant current", "constant voltage"];
const OFF: [bool; 3] = [false, false, false];
const OFF_WITH_FAULT: [bool; 3] = [false, false, true];
const HOT: Reading = Reading { millivolts: 3_500, milliamps: 500, celsius: 45 };

#[test]
fn nothing_happens_until_the_button_is_pressed() {
    let mut bench = Bench::in_standby(Health::Good);
    bench.step();
    bench.trial.assert_running(&["standby"]);
    assert_eq!(bench.outputs(), OFF);

    bench.button.fire();
    bench.step();
    assert_eq!(bench.outputs(), [true, false, false]);
}

#[test]
fn a_good_cell_is_filled_through_every_node() {
    let mut bench = Bench::in_phase("constant voltage", Health::Good);
    while bench.step() == Status::Running {}
    bench.trial.assert_status(Status::Success);
    assert!(bench.battery.milliamp_hours() > 980);
    assert_eq!(bench.outputs(), OFF);

    let mut coverage = Coverage::new();
    coverage.add(&bench.trial);
    coverage.assert_complete();
}

#[test]
fn a_dead_cell_never_gets_the_full_current() {
    let mut bench = Bench::in_phase("precharge", Health::Dead);
    while bench.step() == Status::Running {
        assert!(!bench.pins.fast.high);
    }
    bench.trial.assert_history(&["precharge"], &[NodeState::Running, NodeState::Halted]);
}

#[test]
fn each_phase_gives_up_on_time() {
    let stalls = [
        ("precharge", 2_999, 30),
        ("constant current", 4_199, 120),
        ("constant voltage", 4_200, 60),
    ];
    for (phase, millivolts, minutes) in stalls {
        let mut bench = Bench::in_phase(phase, Health::Good);
        let start = bench.seconds;
        let stalled = Reading { millivolts, milliamps: 101, celsius: 44 };
        while bench.step_with(stalled) == Status::Running {}
        assert_eq!(bench.seconds - start, minutes * 60, "{phase}");
        assert_eq!(bench.outputs(), OFF_WITH_FAULT, "{phase}");
    }
}

#[test]
fn heat_stops_every_phase_at_once() {
    for phase in PHASES {
        let mut bench = Bench::in_phase(phase, Health::Good);
        assert_eq!(bench.step_with(HOT), Status::Failure, "{phase}");
        assert_eq!(bench.outputs(), OFF_WITH_FAULT, "{phase}");
    }
}

#[test]
fn an_open_dock_contact_is_ignored_only_while_the_relay_settles() {
    let mut bench = Bench::in_phase("relay settling", Health::Good);
    bench.pins.docked.high = false;
    let statuses = [(); 3].map(|()| bench.step());
    assert_eq!(statuses, [Status::Running, Status::Running, Status::Failure]);
    assert_eq!(bench.outputs(), OFF_WITH_FAULT);
}

#[test]
fn a_halt_cuts_the_current_in_every_phase() {
    for phase in PHASES {
        let mut bench = Bench::in_phase(phase, Health::Good);
        assert!(bench.pins.relay.high);
        let now = Micros::from_secs(bench.seconds);
        bench.trial.halt((&mut bench.pins, &Reading::default(), &bench.button, &now));
        assert_eq!(bench.outputs(), OFF, "{phase}");
    }
}

#[test]
fn a_press_during_a_charge_does_not_start_another() {
    let mut bench = Bench::in_phase("precharge", Health::Good);
    bench.button.fire();
    bench.step_with(HOT);
    bench.step();
    bench.step();
    bench.trial.assert_running(&["standby"]);
}
