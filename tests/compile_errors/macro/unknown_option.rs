include!("../prelude.rs");

behavior_tree! {
    tree Options(me: &mut Agent) {
        clock = me.time;
        parallel(succes = 1) { task(Walk) },
        parallel(1) { task(Walk) },
        parallel(success = 1, success = 1) { task(Walk) },
        parallel(on_conflict = skip) { task(Walk) },
        race(success = 1) { task(Walk) },
        guard(me.hungry, hard = true) { task(Walk) },
        cooldown(1s, after = failure) { task(Walk) },
        utility(margin) { 1.0 => task(Walk) },
    }
}
