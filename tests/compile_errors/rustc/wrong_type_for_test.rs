include!("../prelude.rs");

behavior_tree! {
    tree Tests(me: &mut Agent) {
        // says: must be a `bool`, but it is `u32`
        condition(me.health),
        // says: must be a `bool`, but it is `Status`
        guard(me.step()) { task(Walk), task(Walk) },
        // says: must be a `bool`, but it is `()`
        wait_until(me.eat()),
        // says: must be a `bool`, but it is `Option<u32>`
        if me.target { task(Walk) },
    }
}
