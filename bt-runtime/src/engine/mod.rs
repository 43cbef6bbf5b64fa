//! What nodes decide. The macro generates only the wiring between these plain types.

mod arbiter;
mod awaiting;
mod choice;
#[cfg(feature = "testing")]
mod clocked;
mod cooling;
mod counters;
mod detached;
mod errors;
mod events;
mod fields;
mod fingerprint;
mod futures;
mod halts;
mod mode;
mod moves;
mod opened;
mod outcome;
mod pausing;
mod question;
mod relative;
mod sides;
mod sleep;
mod state;
mod subtree;
mod sweep;
mod timers;
mod turns;
mod unwinding;
mod walk;
mod watch;

pub use {
    arbiter::*, awaiting::*, choice::*, cooling::*, counters::*, detached::*, errors::*, events::*,
    fields::*, fingerprint::*, futures::*, halts::*, mode::*, moves::*, opened::*, outcome::*,
    pausing::*, question::*, sides::*, sleep::*, state::*, subtree::*, sweep::*, timers::*,
    turns::*, unwinding::*, walk::*, watch::*,
};
#[cfg(feature = "testing")]
pub(crate) use {clocked::Clocked, relative::Relative};

/// Declares a type that trees store, with every derive that a tree may pass on to its state. After
/// `relative`, its `Hash` is in that module.
macro_rules! stored {
    (relative $($item:tt)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        $($item)*
    };
    ($($item:tt)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $($item)*
    };
}
use stored;
