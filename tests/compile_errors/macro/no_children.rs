include!("../prelude.rs");

behavior_tree! {
    tree Empty(me: &mut Agent) {
        sequence {},
        parallel {},
        invert {},
        guard(me.hungry),
        selector(task(Walk), task(Walk)),
        sequence [task(Walk)],
        if me.hungry { task(Walk) } else {},
        match me.target {},
    }

    tree NoBody(me: &mut Agent) {}
}
