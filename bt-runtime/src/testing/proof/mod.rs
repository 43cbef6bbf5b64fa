//! Proves what a tree does in every run, by visiting every state of it and of a small world.
//!
//! ```
//! use bt_runtime::testing::proof::Search;
//! use bt_runtime::{Micros, behavior_tree};
//!
//! #[derive(Clone, Default, PartialEq, Eq, Hash)]
//! struct Oven { is_open: bool, is_on: bool }
//!
//! behavior_tree! {
//!     #[derive(Clone, Hash)]
//!     tree Bake(oven: &mut Oven, time: &Micros) {
//!         clock = *time;
//!
//!         guard(!oven.is_open) {
//!             finally(oven.is_on = false) { action(oven.is_on = true), wait(1min) }
//!         }
//!     }
//! }
//!
//! let proof = Search::new(Bake::new(), Oven::default(), Micros::from_secs(1), |run, oven| {
//!     oven.is_open = run.choose("open", [false, true]);
//!     run.tick((oven, &run.now()))
//! })
//! .always("it is never on while open", |_, oven| !(oven.is_on && oven.is_open))
//! .prove();
//! assert_eq!(proof.states(), 62);
//! proof.coverage().assert_complete();
//! ```
//!
//! # What a proof assumes
//!
//! - The tree and the world hold all that a step depends on, and each `Hash` in them is derived.
//! - Time matters only through timed nodes, `now` and [`Cooldown`](crate::cooldown::Cooldown)s. Code
//!   that is lent the time and compares it with something is not seen to do so.
//! - Each `fired` and `wait_for` keeps to one event, and nothing else reads or resets its count.

mod choices;
mod claim;
mod explorer;
mod key;
mod outcome;
mod run;
mod search;
mod signal;

pub use outcome::{Counterexample, Proof, Unproven};
pub use run::Run;
pub use search::Search;
pub use signal::ModelSignal;
