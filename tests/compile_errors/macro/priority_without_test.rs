include!("../prelude.rs");

behavior_tree! {
    tree Greedy(me: &mut Agent) {
        priority {
            sequence { action(me.eat()), condition(me.hungry) },
            guard(me.hungry) { task(Walk) },
            task(Walk),
        }
    }
}
