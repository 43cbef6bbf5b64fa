include!("../prelude.rs");

behavior_tree! {
    tree Loops(me: &mut Agent) {
        clock = me.time;
        sequence { forever { task(Walk) }, action(me.eat()), task(Walk) },
        selector { every(1s) { task(Walk) }, action(me.eat()) },
    }
}
