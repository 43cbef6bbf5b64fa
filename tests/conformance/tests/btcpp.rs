//! The cases recorded from BehaviorTree.CPP, run through the macro.

use bt_conformance::traces::{World, assert_replayed};

include!(concat!(env!("OUT_DIR"), "/btcpp.rs"));

#[test]
fn every_case_is_replayed_call_for_call() {
    assert_replayed(&bt_model::trace::btcpp(), TREES);
}
