include!("../prelude.rs");

behavior_tree! {
    tree Stroll(me: &mut Agent) { guard(me.hungry) { task(Walk) } }

    tree Copies(me: &mut Agent) {
        clock = me.time;
        priority {
            // says: no field `hungy`
            guard(me.hungy) { task(Walk), task(Walk) },
            // says: cannot find value `you`
            subtree Stroll(you),
            // says: no method named `stop`
            finally(me.stop()) { task(Walk) },
        },
        // says: `Wlak`
        task(Wlak::new()),
        // says: cannot find value `bb`
        action(bb.meals += 1),
        // says: cannot find value `helth`
        log("{}", helth) { task(Walk) },
    }
}
