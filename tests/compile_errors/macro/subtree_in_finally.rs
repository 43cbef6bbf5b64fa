include!("../prelude.rs");

behavior_tree! {
    tree Park(me: &mut Agent) { task(Walk) }

    tree Drive(me: &mut Agent) { finally(subtree Park(me)) { task(Walk) } }
}
