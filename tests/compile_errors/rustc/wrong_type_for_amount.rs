include!("../prelude.rs");

behavior_tree! {
    tree Amounts(me: &mut Agent) {
        clock = me.time;
        // says: `u32` is not a time
        wait(me.health),
        // says: mismatched types
        repeat(me.friends.len()) { task(Walk) },
        // says: mismatched types
        utility(margin = 0.1) { me.health => task(Walk) },
    }

    tree Sources(me: &mut Agent) {
        // says: `u32` is not a time
        clock = me.health;
        // says: mismatched types
        random = me.hungry;
        log("{now:?}"),
        timeout(1s) { random { 1 => task(Walk) } },
    }
}
