include!("../prelude.rs");

behavior_tree! {
    // says: cycle: Patrol -> Fight -> Patrol;
    tree Patrol() { subtree Fight() }
    // says: cycle: Fight -> Flee -> Fight;
    tree Fight() { selector { subtree Patrol(), subtree Flee() } }
    tree Flee() { subtree Fight() }
}
