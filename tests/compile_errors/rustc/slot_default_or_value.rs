include!("../prelude.rs");

behavior_tree! {
    tree Base(me: &mut Agent) {
        let who: u32 = me.target?,
        priority { slot special { task(Walk) }, slot attack(target: who) },
    }

    tree Lazy(me: &mut Agent) {
        // says: with the default of a slot
        subtree Base(me) { attack(me) => task(Walk) }
    }

    tree Careless(me: &mut Agent) {
        subtree Base(me) {
            special(me) => guard(me.hungry) { task(Walk) },
            // says: hands over no `taget`
            attack(me, taget: u32) => task(Walk),
        }
    }
}
