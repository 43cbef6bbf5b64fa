include!("../prelude.rs");

behavior_tree! {
    tree Leaves(me: &mut Agent) {
        condition(me.hungry) { action(me.eat()) },
        task(Walk) { action(me.eat()) },
        wait_ticks(3) { action(me.eat()) },
        action { me.eat() },
    }
}
