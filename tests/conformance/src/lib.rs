//! Runs recorded and random trees through the macro, and compares them with `bt-model`.
//!
//! | Command | Runs |
//! | --- | --- |
//! | `cargo test -p bt-conformance` | The 800 recorded cases, 120 random trees and 30 random patches. |
//! | `BT_SEED=7 BT_TREES=3000 cargo test -p bt-conformance --test random` | Other random trees, compiled 120 at a time. |
//! | `BT_SEED=7 BT_FIRST=1234 BT_TREES=1 cargo test -p bt-conformance --test random` | One of them alone. |
//! | `BT_SEED=7 BT_FIRST=100 BT_PATCHES=100 cargo test -p bt-conformance --test patches` | Other random patches. |
//! | `BT_DURABLE_STRIDE=1 cargo test -p bt-conformance --test durable` | Every recorded case as a durable tree. |

pub mod agent;
pub mod checks;
pub mod ledger;
pub mod patches;
mod play;
pub mod script;
pub mod traces;

/// The names that printed trees use, apart from `World`.
pub mod prelude {
    pub use core::convert::identity;

    pub use bt_runtime::cooldown::Cooldown;
    pub use bt_runtime::{Event, behavior_tree};

    pub use crate::ledger::{Held, Tracked};
    pub use crate::script::{Act, Director, Fault, Order, Trouble, cue, fault_id, latest, millis};
}
