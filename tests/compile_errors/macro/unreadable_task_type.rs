include!("../prelude.rs");

behavior_tree! {
    tree Unreadable(me: &mut Agent) {
        task(make_task()),
        task(Default::default()),
        control(me.planner()) { task(Walk) },
    }
}
