include!("../prelude.rs");

behavior_tree! {
    tree NoClock(me: &mut Agent) {
        timeout(1s) { task(Walk) },
        wait(2s),
    }

    tree NoSeed(me: &mut Agent) {
        random { 3 => task(Walk), 1 => action(me.eat()) }
    }
}
