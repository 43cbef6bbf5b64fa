include!("../prelude.rs");

behavior_tree! {
    tree Careful(me: &mut Agent) { guard(me.health > 20) { slot work } }

    tree Caller(me: &mut Agent) {
        // says: needs a body for its slot `work`
        subtree Careful(me),
        // says: has no slot `wrok`
        subtree Careful(me) { wrok(me) => task(Walk) },
    }
}
