//! Tests a behaviour alone. Needs the `testing` feature, and with it `std`.
//!
//! A [`Trial`] runs one tree, records what its nodes do, and asserts on them by label. A
//! [`Coverage`] gathers trials, and reports the nodes that none of them reached. A search in
//! [`proof`] tries every run.
//!
//! ```
//! use bt_runtime::testing::{Coverage, Trial};
//! use bt_runtime::{NodeState::*, behavior_tree};
//!
//! behavior_tree! {
//!     tree Cat(hungry: &bool) {
//!         priority {
//!             guard(*hungry) "feed" { wait_ticks(2) "chew" },
//!             wait_ticks(9) "sleep",
//!         }
//!     }
//! }
//!
//! let mut trial = Trial::new(Cat::new());
//! trial.tick(&false);
//! trial.tick(&true);
//! trial.assert_running(&["feed", "chew"]);
//! trial.assert_history(&["sleep"], &[Running, Halted]);
//!
//! let mut coverage = Coverage::new();
//! coverage.add(&trial);
//! coverage.assert_complete();
//! ```

mod assertions;
mod coverage;
mod history;
mod labels;
pub mod proof;
mod sleeping;
mod trial;

pub use coverage::Coverage;
pub use history::Transition;
pub use trial::Trial;

use crate::{Node, TreeInfo};

/// Every node of the tree and of its subtrees, by id.
fn all_nodes(tree: &'static TreeInfo) -> impl Iterator<Item = Node> {
    // The default of a slot has ids even where a caller has replaced it.
    let is_replaced = |node: Node| {
        let slot = node.parent().filter(|parent| parent.kind() == crate::Kind::Slot);
        slot.is_some_and(|slot| slot.children().next() != Some(node))
    };
    let nodes = (0..tree.node_count()).filter_map(|id| tree.node(id));
    nodes.filter(move |node| !node.ancestry().any(is_replaced))
}
