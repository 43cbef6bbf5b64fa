include!("../prelude.rs");

behavior_tree! {
    tree Thresholds(me: &mut Agent) {
        parallel(success = 0) { task(Walk), task(Walk) },
        parallel(failure = 3) { task(Walk), task(Walk) },
        parallel(success = me.health) { task(Walk), task(Walk) },
    }
}
