include!("../prelude.rs");

behavior_tree! {
    tree Stroll(me: &mut Agent) { task(Walk) }
    tree Pause() { clock = super; wait(1s) }
    tree Toss() { random = super; random { 1 => action(()) } }

    tree Caller(me: &mut Agent) {
        // says: can never fail on tests alone
        priority { subtree Stroll(me), task(Walk) },
        // says: must finish at once
        all(_ in 0..3) { subtree Stroll(me) },
        // says: this tree has no clock
        subtree Pause(),
        // says: this tree has no seed
        subtree Toss(),
    }

    // says: must be a `const tree` too
    const tree Fixed(me: &mut Agent) { subtree Stroll(me) }
}
