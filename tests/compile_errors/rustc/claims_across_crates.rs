include!("../prelude.rs");

use bt_test_library as library;

behavior_tree! {
    tree Clumsy(me: &mut library::Agent) {
        // says: claim `legs`: `subtree library::Walk(me)`
        parallel {
            subtree library::Walk(me),
            #[claims(legs)]
            action(me.afraid) "tremble",
        }
    }
}
