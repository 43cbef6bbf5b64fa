include!("../prelude.rs");

behavior_tree! {
    tree Base(me: &mut Agent) { slot attack }

    tree Assigns(me: &mut Agent) {
        subtree Base(me) { attack => { action(me.health -= 1), action(me.eat()) } }
    }
}
