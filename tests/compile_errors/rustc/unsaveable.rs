include!("../prelude.rs");

behavior_tree! {
    #[save]
    tree WithTask(me: &mut Agent) {
        // says: `Walk` cannot be saved
        task(Walk),
    }

    #[save]
    tree WithSubtree(me: &mut Agent) {
        // says: so it needs `#[save]` too
        subtree Unsaved(me),
    }

    tree Unsaved(me: &mut Agent) { action(me.step()) }

    #[save(durable)]
    tree Durable(me: &mut Agent) {
        // says: is used by a tree with `#[save(durable)]`, so it needs that too
        subtree Plain(me),
    }

    #[save]
    tree Plain(me: &mut Agent) { action(me.step()) }
}
