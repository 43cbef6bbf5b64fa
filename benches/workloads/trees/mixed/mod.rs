//! A game agent: four branches of guards, sequences, selectors and parallels over tasks that carry
//! state, with inputs that keep changing. Its branches are in `benches/library`.
//!
//! It runs under three roots (`selector`, `reactive_selector` and `priority`), and twice more with
//! each branch in a subtree: from the same invocation, and from another crate.

pub mod bonsai;
pub mod generated;
pub mod hand;
mod hand_flow;
pub mod hand_roots;

use bt_bench_library::mixed::*;
