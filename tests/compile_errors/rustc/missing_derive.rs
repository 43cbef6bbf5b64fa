include!("../prelude.rs");

behavior_tree! {
    tree Plain(me: &mut Agent) { task(Walk) }

    #[derive(Clone)]
    // says: `Walk: Clone`
    tree WithTask(me: &mut Agent) { task(Walk) }

    #[derive(Debug)]
    // says: needs `#[derive(Debug)]` too
    tree WithSubtree(me: &mut Agent) { subtree Plain(me) }
}
