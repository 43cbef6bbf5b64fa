include!("../prelude.rs");

behavior_tree! {
    tree Greet(me: &mut Agent) {
        all(friend in 0..3) { condition(friend > 0), task(Walk) },
        any(_ in 0..3) { repeat(2) { action(me.eat()) } },
    }
}
