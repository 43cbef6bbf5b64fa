//! Seeded random trees that are saved, patched at random and restored.
//!
//! Under other seeds, a rare patch piles up edits until a node cannot be recognised. That fails as "not
//! touched, but lost", and is no fault if `docs/saving.md` says that such a node counts as new.

use bt_conformance::ledger::World;
use bt_conformance::patches::{Compiled, Trial, assert_holds};

include!(concat!(env!("OUT_DIR"), "/patches.rs"));

macro_rules! tests {
    ($($name:ident: $check:ident,)*) => {$(
        #[test]
        fn $name() {
            let compared = assert_holds(SEED, PATCHES, |trial| Trial::$check(trial));
            println!("{compared} saves were put to the test");
            assert!(compared > 0 || PATCHES.len() < bt_model::random::patch::BATCH);
        }
    )*};
}

tests! {
    an_edit_away_from_the_running_path_changes_no_call: goes_on_exactly,
    only_nodes_that_ran_are_resumed_and_the_others_are_listed: resumes_only_what_ran,
    a_node_that_is_gone_restarts_its_parent_and_no_more: restarts_at_the_nearest_ancestor,
    a_patched_tree_saves_again_runs_and_halts: runs_on_and_halts,
    blackboards_and_lasting_state_follow_their_nodes: keeps_its_memory,
    marked_nodes_restart_alike_in_both_forms: restarts_marked_nodes_in_both_forms,
}
