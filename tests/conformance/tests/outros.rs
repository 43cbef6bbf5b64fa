//! The recorded cases with `try`, run through the macro.

use bt_conformance::traces::{Between, World, assert_replayed};

include!(concat!(env!("OUT_DIR"), "/outros.rs"));

#[test]
fn every_case_is_replayed_call_for_call() {
    assert_replayed(&bt_model::trace::outros(), TREES, Between::Nothing);
}

#[test]
fn saving_and_restoring_at_every_tick_changes_no_call() {
    for format in [Between::SavedAsJson, Between::SavedAsPostcard] {
        assert_replayed(&bt_model::trace::outros(), TREES, format);
    }
}
