include!("../prelude.rs");

behavior_tree! {
    tree Base(me: &mut Agent) { priority { slot special, slot idle } }

    tree Forwarder(me: &mut Agent) {
        subtree Base(me) { idle(me) => task(Walk), special => slot own }
    }

    tree Twice() { repeat(2) { slot body } }

    tree Sound(me: &mut Agent) {
        subtree Forwarder(me) { own(me) => guard(me.hungry) { task(Walk) } }
    }

    tree Direct(me: &mut Agent) {
        // says: with this body, a child of a `priority` in `Base`
        subtree Base(me) { idle(me) => task(Walk), special(me) => action(me.eat()) }
    }

    tree Forwarded(me: &mut Agent) {
        // says: with this body, a child of a `priority` in `Forwarder`
        subtree Forwarder(me) { own(me) => task(Walk) }
    }

    tree Above(me: &mut Agent) {
        // says: this child of a `priority` can never fail on tests alone
        priority { subtree Twice() { body => wait_ticks(1) }, task(Walk) }
    }

    tree Hopeless() {
        // says: this child of a `priority` can never fail on tests alone
        priority { subtree Twice() { body => sequence { wait_ticks(1), slot late } }, wait_ticks(1) }
    }

    tree CallsHopeless() { subtree Hopeless() { late => condition(true) } }
}
