//! The list of workloads. To add one, write its contestants in a module and list them here.

mod chain;
pub mod mixed;
mod outros;
mod reactive;
mod timers;

use crate::harness::{Inputs, Spawn, compare_checksums, spawn};

/// One behavior, as each contestant writes it.
pub struct Workload {
    pub name: &'static str,
    pub inputs: Inputs,
    pub generated: Spawn,
    pub hand: Spawn,
    /// `None` where bonsai-bt cannot make the same calls.
    pub bonsai: Option<Spawn>,
}

pub const WORKLOADS: &[Workload] = &[
    Workload {
        name: "reactive",
        inputs: reactive::LAST_BRANCH_OPEN,
        generated: spawn::<reactive::Generated>,
        hand: spawn::<reactive::Hand>,
        bonsai: Some(spawn::<reactive::Bonsai>),
    },
    Workload {
        name: "chain-4",
        inputs: chain::ALL_OPEN,
        generated: spawn::<chain::depth_4::Generated>,
        hand: spawn::<chain::depth_4::Hand>,
        bonsai: Some(spawn::<chain::depth_4::Bonsai>),
    },
    Workload {
        name: "chain-16",
        inputs: chain::ALL_OPEN,
        generated: spawn::<chain::depth_16::Generated>,
        hand: spawn::<chain::depth_16::Hand>,
        bonsai: Some(spawn::<chain::depth_16::Bonsai>),
    },
    Workload {
        name: "chain-64",
        inputs: chain::ALL_OPEN,
        generated: spawn::<chain::depth_64::Generated>,
        hand: spawn::<chain::depth_64::Hand>,
        bonsai: Some(spawn::<chain::depth_64::Bonsai>),
    },
    Workload {
        name: "mixed",
        inputs: Inputs::Random,
        generated: spawn::<mixed::generated::Selector>,
        hand: spawn::<mixed::hand::Selector>,
        bonsai: Some(spawn::<mixed::bonsai::Selector>),
    },
    Workload {
        name: "mixed-reactive",
        inputs: Inputs::Random,
        generated: spawn::<mixed::generated::Reactive>,
        hand: spawn::<mixed::hand_roots::Reactive>,
        bonsai: Some(spawn::<mixed::bonsai::Reactive>),
    },
    Workload {
        name: "mixed-priority",
        inputs: Inputs::Random,
        generated: spawn::<mixed::generated::Priority>,
        hand: spawn::<mixed::hand_roots::Priority>,
        bonsai: Some(spawn::<mixed::bonsai::Priority>),
    },
    Workload {
        name: "mixed-subtrees",
        inputs: Inputs::Random,
        generated: spawn::<mixed::generated::Subtrees>,
        hand: spawn::<mixed::hand::Selector>,
        bonsai: Some(spawn::<mixed::bonsai::Selector>),
    },
    Workload {
        name: "mixed-crate",
        inputs: Inputs::Random,
        generated: spawn::<mixed::generated::OtherCrate>,
        hand: spawn::<mixed::hand::Selector>,
        bonsai: Some(spawn::<mixed::bonsai::Selector>),
    },
    Workload {
        name: "outros",
        inputs: Inputs::Random,
        generated: spawn::<outros::Generated>,
        hand: spawn::<outros::hand::Hand>,
        bonsai: None,
    },
    Workload {
        name: "timers",
        inputs: Inputs::Random,
        generated: spawn::<timers::Generated>,
        hand: spawn::<timers::hand::Hand>,
        bonsai: None,
    },
];

impl Workload {
    /// Runs the contestants side by side and compares their calls, halts and statuses.
    pub fn verify(&self, inputs: Inputs, agents: usize, rounds: usize) -> Result<(), String> {
        let checksum = |spawn: Spawn| {
            let mut population = spawn(agents, inputs);
            population.run(rounds);
            population.checksum()
        };
        compare_checksums(checksum(self.generated), checksum(self.hand), self.bonsai.map(checksum))
            .map_err(|difference| format!("{}: {difference}", self.name))
    }
}
