include!("../prelude.rs");

behavior_tree! {
    tree Bare(me: &mut Agent) {
        blackboard { meals: u32, path: Vec<u32>, alert: bool }
        // says: write `bb.meals`
        action(meals += 1),
        condition(meals > 3),
        // says: write `bb.path`
        action(path.push(me.health)),
        // says: write `bb.alert`
        guard(alert) { task(Walk) },
    }
}
