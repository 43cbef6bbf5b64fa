//! The recorded cases again, as durable trees. `BT_DURABLE_STRIDE=1` takes all, and not one in five.

macro_rules! replays {
    ($($set:ident: $file:literal,)*) => {$(
        mod $set {
            use bt_conformance::traces::{Between, World, assert_replayed};

            include!(concat!(env!("OUT_DIR"), $file));

            #[test]
            fn saving_and_restoring_at_every_tick_changes_no_call() {
                for between in [Between::Nothing, Between::SavedAsJson, Between::Migrated] {
                    assert_replayed(&bt_model::trace::$set(), TREES, between);
                }
            }
        }
    )*};
}

replays! {
    btcpp: "/btcpp_durable.rs",
    language: "/language_durable.rs",
    outros: "/outros_durable.rs",
    pauses: "/pauses_durable.rs",
}
