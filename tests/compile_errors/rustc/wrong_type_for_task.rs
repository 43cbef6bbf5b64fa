include!("../prelude.rs");

behavior_tree! {
    tree Tasks(me: &mut Agent) {
        // says: `World` is not a task
        task(World),
        // says: `Walk` is not a control
        control(Walk) { action(me.eat()) },
    }
}
