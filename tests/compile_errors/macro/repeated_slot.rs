include!("../prelude.rs");

behavior_tree! {
    tree Twice(me: &mut Agent) { slot work, slot work }

    tree TwoBodies(me: &mut Agent) {
        subtree Twice(me) { work(me) => task(Walk), work(me) => task(Walk) }
    }

    tree Receivers(me: &mut Agent) {
        subtree Twice(me) { work(me, world) => task(Walk) },
        subtree Twice(me) { task(Walk) },
    }
}
