//! The charger as a state machine written by hand.

use bt_runtime::{Ending, Micros, Signal, Status};
use charger::limits::*;
use charger::{Pins, Reading};
use embedded_hal::digital::{InputPin, OutputPin};

const SECOND: u64 = 1_000_000;
const MINUTE: u64 = 60 * SECOND;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Phase {
    Idle,
    Standby,
    Settling,
    Settled,
    Precharge,
    ConstantCurrent,
    ConstantVoltage,
}

/// Behaves as [`charger::Charger`] does, with one deadline and one shutdown for all phases.
#[derive(Debug)]
pub struct HandCharger {
    phase: Phase,
    presses: u32,
    deadline: u64,
}

impl HandCharger {
    /// The charger at power-on.
    pub const IDLE: Self = Self { phase: Phase::Idle, presses: 0, deadline: 0 };

    pub fn tick(
        &mut self,
        pins: &mut Pins<impl OutputPin, impl OutputPin, impl OutputPin, impl InputPin>,
        cell: &Reading,
        button: &Signal,
        uptime: &Micros,
    ) -> Status {
        match self.phase {
            Phase::Idle => {
                self.presses = button.count();
                self.phase = Phase::Standby;
                return Status::Running;
            }
            Phase::Standby if button.count() == self.presses => return Status::Running,
            _ => {}
        }
        let status = self.charge(pins, cell, uptime.0);
        if status != Status::Running {
            self.phase = Phase::Idle;
            pins.shut_down(if status == Status::Success {
                Ending::Success
            } else {
                Ending::Failure
            });
        }
        status
    }

    pub fn halt<Dock>(
        &mut self,
        pins: &mut Pins<impl OutputPin, impl OutputPin, impl OutputPin, Dock>,
    ) {
        if !matches!(self.phase, Phase::Idle | Phase::Standby) {
            pins.shut_down(Ending::Halted);
        }
        self.phase = Phase::Idle;
    }

    fn charge(
        &mut self,
        pins: &mut Pins<impl OutputPin, impl OutputPin, impl OutputPin, impl InputPin>,
        cell: &Reading,
        now: u64,
    ) -> Status {
        if cell.celsius >= TOO_HOT_CELSIUS {
            return Status::Failure;
        }
        if self.phase == Phase::Settling {
            if now >= self.deadline {
                self.phase = Phase::Settled;
            }
            return Status::Running;
        }
        if !pins.docked.is_high().unwrap_or(false) {
            return Status::Failure;
        }
        if self.phase == Phase::Standby {
            if pins.relay.set_high().is_err() {
                return Status::Failure;
            }
            self.enter(Phase::Settling, now + 2 * SECOND);
            return Status::Running;
        }
        if self.phase == Phase::Settled {
            self.enter(Phase::Precharge, now + 30 * MINUTE);
        }
        if self.phase == Phase::Precharge && cell.millivolts >= REVIVED_MILLIVOLTS {
            if pins.fast.set_high().is_err() {
                return Status::Failure;
            }
            self.enter(Phase::ConstantCurrent, now + 120 * MINUTE);
        }
        if self.phase == Phase::ConstantCurrent && cell.millivolts >= FULL_MILLIVOLTS {
            self.enter(Phase::ConstantVoltage, now + 60 * MINUTE);
        }
        if self.phase == Phase::ConstantVoltage && cell.milliamps <= CHARGED_MILLIAMPS {
            return Status::Success;
        }
        if now >= self.deadline { Status::Failure } else { Status::Running }
    }

    fn enter(&mut self, phase: Phase, deadline: u64) {
        self.phase = phase;
        self.deadline = deadline;
    }
}
