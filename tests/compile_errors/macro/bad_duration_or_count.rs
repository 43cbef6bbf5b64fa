include!("../prelude.rs");

behavior_tree! {
    tree Amounts(me: &mut Agent) {
        clock = me.time;
        wait(5),
        wait(2d),
        wait(5sec),
        wait(5 s),
        wait("5s"),
        wait(-1s),
        wait(0.5us),
        wait(99999999999999999999s),
        wait(2 * 250ms),
        wait(if me.hungry { 1s } else { 2s }),
        wait_ticks(1.5),
        wait_ticks(1s),
        repeat(-1) { task(Walk) },
        repeat { task(Walk) },
    }
}
