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
}
