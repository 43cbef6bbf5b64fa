include!("../prelude.rs");

behavior_tree! {
    tree Called(me: &mut Agent) {
        // says: write `try { … } on_end { … }`
        finally(task(Walk)) { task(Walk) }
    }
}
