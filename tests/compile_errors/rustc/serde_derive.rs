include!("../prelude.rs");

behavior_tree! {
    // says: write `#[save]`
    #[derive(Clone, serde::Serialize, serde::Deserialize)]
    tree Derives(me: &mut Agent) { wait_ticks(2), action(me.eat()) }

    // says: a tree cannot derive
    #[cfg_attr(all(), derive(serde::Deserialize))]
    tree Conditional() { wait_ticks(2) }
}
