include!("../prelude.rs");

behavior_tree! {
    // says: put a `slot` here
    tree Base<A>(me: &mut Agent) { subtree A(me) }
}
