//! The cases computed by a separate model of the language, run through the macro.

use bt_conformance::traces::{World, assert_replayed};

include!(concat!(env!("OUT_DIR"), "/language.rs"));

#[test]
fn every_case_is_replayed_call_for_call() {
    assert_replayed(&bt_model::trace::language(), TREES);
}
