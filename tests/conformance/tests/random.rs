//! Seeded random trees, run through the macro.

use bt_conformance::checks::{
    Compiled, assert_holds, model, observer, panics, rules, sleeping, stacks,
};
use bt_conformance::ledger::World;

include!(concat!(env!("OUT_DIR"), "/random.rs"));

macro_rules! tests {
    ($($name:ident: $check:path,)*) => {$(
        #[test]
        fn $name() {
            assert_holds(SEED, TREES, $check);
        }
    )*};
}

tests! {
    calls_match_the_interpreter: model::same_calls,
    running_nodes_and_stored_values_match_the_interpreter: model::same_state,
    stacks_and_their_pauses_match_the_interpreter: model::same_stacks,
    halts_and_their_causes_match_the_interpreter: model::same_halts,
    logs_errors_conflicts_and_pauses_match_the_interpreter: model::same_reports,
    clocks_and_seeds_are_read_at_most_once_a_tick: model::sources_read_once,

    no_node_is_visited_twice_in_a_tick: observer::one_visit,
    each_start_gets_one_ending: observer::one_ending,
    children_are_halted_first_to_last: observer::halts_in_order,
    the_observer_hears_what_the_leaves_were_told: observer::account_matches_calls,

    task_values_are_dropped_once_at_their_ending: rules::tasks_end_once,
    an_idle_tree_stores_nothing_and_halts_silently: rules::idle_trees_are_inert,
    dropping_a_tree_drops_its_tasks_and_halts_nothing: rules::dropping_halts_nothing,
    interleaved_agents_do_not_affect_each_other: rules::agents_share_nothing,
    subtrees_and_logs_change_no_calls: rules::wrapping_changes_nothing,
    an_observer_changes_no_calls: rules::observing_changes_nothing,
    saving_and_restoring_changes_no_calls: rules::restoring_changes_nothing,
    a_halt_after_a_panic_ends_all_that_had_started: panics::leave_nothing_running,

    an_alarm_changes_no_calls: sleeping::is_an_ordinary_tick,
    a_tree_that_sleeps_acts_when_a_polled_one_does: sleeping::acts_as_if_polled,
    a_tree_of_subtrees_that_sleeps_does_so_too: sleeping::acts_as_if_polled_when_wrapped,
    a_tree_asks_for_zero_only_after_a_timer_and_for_nothing_at_rest: sleeping::neither_spins_nor_stirs,

    node_ids_are_dense_and_parents_match_children: stacks::table_is_a_tree,
    stacks_hold_the_running_nodes_within_their_limits: stacks::hold_the_running_nodes,
}

/// Otherwise a tree that always asked to be polled would pass the checks on sleeping.
#[test]
fn trees_sleep_rest_and_ask_for_zero() {
    sleeping::assert_exercised(SEED, TREES);
}

/// Builds and runs this file again for each further batch, so that the compiler never holds more
/// than one.
#[cfg(later_batches)]
#[test]
fn the_later_batches_pass() {
    use bt_model::random::BATCH;

    let fails = |&first: &usize| {
        let status = std::process::Command::new(env!("CARGO"))
            .args(["test", "--quiet", "--package", "bt-conformance", "--test", "random"])
            .env("BT_SEED", SEED.to_string())
            .env("BT_FIRST", first.to_string())
            .env("BT_TREES", BATCH.min(LATER.end - first).to_string())
            // No tree is compiled twice, so a cache would only fill the disk.
            .env("CARGO_INCREMENTAL", "0")
            .status();
        !status.expect("cargo runs").success()
    };
    let failed: Vec<usize> = LATER.step_by(BATCH).filter(fails).collect();
    assert!(failed.is_empty(), "the batches that begin at {failed:?} failed");
}
