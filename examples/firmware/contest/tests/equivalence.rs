//! The hand-written machine does what the tree does, so comparing their costs is fair.

use std::cell::RefCell;
use std::collections::BTreeSet;

use bt_runtime::{Status, Tree};
use charger::{Charger, Pins};
use contest::{Contestant, HandCharger, MEASURED_SEED, MEASURED_STEPS, Request, Stimulus, World};
use embedded_hal::digital::{ErrorKind, ErrorType, InputPin, OutputPin};

type Accesses = RefCell<Vec<(&'static str, &'static str)>>;

/// A pin that records each access, and may be broken.
struct Probe<'a> {
    name: &'static str,
    high: bool,
    broken: bool,
    accesses: &'a Accesses,
}

impl Probe<'_> {
    fn access(&self, what: &'static str) -> Result<(), ErrorKind> {
        self.accesses.borrow_mut().push((self.name, what));
        if self.broken { Err(ErrorKind::Other) } else { Ok(()) }
    }
}

impl ErrorType for Probe<'_> {
    type Error = ErrorKind;
}

impl OutputPin for Probe<'_> {
    fn set_low(&mut self) -> Result<(), ErrorKind> {
        self.access("low")
    }

    fn set_high(&mut self) -> Result<(), ErrorKind> {
        self.access("high")
    }
}

impl InputPin for Probe<'_> {
    fn is_high(&mut self) -> Result<bool, ErrorKind> {
        self.access("read").map(|()| self.high)
    }

    fn is_low(&mut self) -> Result<bool, ErrorKind> {
        self.is_high().map(|high| !high)
    }
}

#[test]
fn both_give_the_same_statuses_and_touch_the_same_pins_in_order() {
    for seed in 1..=200 {
        let (mut tree, mut hand) = (Charger::new(), HandCharger::IDLE);
        let (mut stimulus, mut world) = (Stimulus::new(seed), World::default());
        for step in 0..MEASURED_STEPS {
            let request = stimulus.advance(&mut world);
            let accesses = Accesses::default();
            // Each pin is broken on one step in 41.
            let probe = |name, broken_at| Probe {
                name,
                high: world.pins.docked.high,
                broken: step % 41 == broken_at,
                accesses: &accesses,
            };
            let pins = &mut Pins {
                relay: probe("relay", 10),
                fast: probe("fast", 20),
                fault_lamp: probe("lamp", 30),
                docked: probe("dock", 40),
            };
            let World { cell, button, uptime, .. } = &world;
            let (by_tree, by_hand) = if request == Request::Tick {
                (
                    (Some(tree.tick(pins, cell, button, uptime)), accesses.take()),
                    (Some(hand.tick(pins, cell, button, uptime)), accesses.take()),
                )
            } else {
                tree.halt(pins, cell, button, uptime);
                let by_tree = (None, accesses.take());
                hand.halt(pins);
                (by_tree, (None, accesses.take()))
            };
            assert_eq!(by_tree, by_hand, "seed {seed}, step {step}");
        }
    }
}

/// Otherwise the worst tick that is measured might not be the worst there is.
#[test]
fn the_measured_run_takes_every_transition() {
    let measured = transitions(MEASURED_SEED, MEASURED_STEPS);
    assert_eq!(measured, transitions(MEASURED_SEED + 1, 100 * MEASURED_STEPS));
    assert!(measured.contains("uninterruptible -> idle: Success"), "{measured:#?}");
}

/// Each move from one running node to another, with the reason for a failure.
fn transitions(seed: u32, steps: usize) -> BTreeSet<String> {
    let running = |tree: &Charger| match tree.stacks().next().map(|stack| stack.top()) {
        Some(node) => node.info().label().map_or_else(|| node.kind().to_string(), String::from),
        None => "idle".into(),
    };
    let (mut tree, mut stimulus, mut world) =
        (Charger::new(), Stimulus::new(seed), World::default());
    let mut seen = BTreeSet::new();
    for _ in 0..steps {
        if stimulus.advance(&mut world) == Request::Halt {
            Contestant::halt(&mut tree, &mut world);
            continue;
        }
        let before = running(&tree);
        let outcome = match Contestant::tick(&mut tree, &mut world) {
            Status::Running => "Running",
            Status::Success => "Success",
            Status::Failure if world.cell.celsius >= charger::limits::TOO_HOT_CELSIUS => "hot",
            Status::Failure if !world.pins.docked.high => "undocked",
            Status::Failure => "late",
        };
        seen.insert(format!("{before} -> {}: {outcome}", running(&tree)));
    }
    seen
}
