//! What happens to the charger during the run.

use bt_runtime::Status;
use charger::plant::Health;

use Incident::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Incident {
    Press,
    ContactOpens,
    ContactCloses,
    PowerFails,
}

/// One cell's time in the dock.
pub struct Scene {
    pub title: &'static str,
    pub health: Health,
    /// Each with the tick of the scene that it comes before.
    incidents: &'static [(u32, Incident)],
    /// `None` for a halt.
    pub ends_in: Option<Status>,
}

impl Scene {
    pub fn incident_at(&self, tick: u32) -> Option<Incident> {
        self.incidents.iter().find(|(at, _)| *at == tick).map(|&(_, incident)| incident)
    }
}

pub const SCRIPT: [Scene; 5] = [
    Scene {
        title: "A good cell, whose contact bounces",
        health: Health::Good,
        incidents: &[(5, Press), (6, ContactOpens), (7, ContactCloses)],
        ends_in: Some(Status::Success),
    },
    Scene {
        title: "A dead cell",
        health: Health::Dead,
        incidents: &[(5, Press)],
        ends_in: Some(Status::Failure),
    },
    Scene {
        title: "A cell that overheats",
        health: Health::RunsHot,
        incidents: &[(5, Press)],
        ends_in: Some(Status::Failure),
    },
    Scene {
        title: "A cell that is pulled out",
        health: Health::Good,
        incidents: &[(5, Press), (100, ContactOpens)],
        ends_in: Some(Status::Failure),
    },
    Scene {
        title: "A power failure",
        health: Health::Good,
        incidents: &[(5, Press), (1_500, PowerFails)],
        ends_in: None,
    },
];
