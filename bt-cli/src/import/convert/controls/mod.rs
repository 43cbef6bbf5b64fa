//! The nodes that are written into the module as a `Control`, since none of ours means the same.

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Control {
    IfThenElse,
    WhileDoElse,
    ParallelAll,
    RecoveryNode,
    PipelineSequence,
    RateController,
    RoundRobin,
}

impl Control {
    pub const ALL: [Self; 7] = [
        Self::IfThenElse,
        Self::WhileDoElse,
        Self::ParallelAll,
        Self::RecoveryNode,
        Self::PipelineSequence,
        Self::RateController,
        Self::RoundRobin,
    ];

    pub fn name(self) -> &'static str {
        self.name_and_source().0
    }

    /// As rustfmt lays it out by default. The tests compile and run it in imported modules.
    pub fn source(self) -> &'static str {
        self.name_and_source().1
    }

    fn name_and_source(self) -> (&'static str, &'static str) {
        match self {
            Self::IfThenElse => ("IfThenElse", include_str!("if_then_else.rs")),
            Self::WhileDoElse => ("WhileDoElse", include_str!("while_do_else.rs")),
            Self::ParallelAll => ("ParallelAll", include_str!("parallel_all.rs")),
            Self::RecoveryNode => ("RecoveryNode", include_str!("recovery_node.rs")),
            Self::PipelineSequence => ("PipelineSequence", include_str!("pipeline_sequence.rs")),
            Self::RateController => ("RateController", include_str!("rate_controller.rs")),
            Self::RoundRobin => ("RoundRobin", include_str!("round_robin.rs")),
        }
    }
}

/// Lets clippy see them.
#[cfg(test)]
#[allow(dead_code, reason = "only imported modules use them")]
mod compiled {
    use bt_runtime::{Control, Last, Micros, Status, Step, Turn};

    include!("if_then_else.rs");
    include!("while_do_else.rs");
    include!("parallel_all.rs");
    include!("recovery_node.rs");
    include!("pipeline_sequence.rs");
    include!("rate_controller.rs");
    include!("round_robin.rs");
}
