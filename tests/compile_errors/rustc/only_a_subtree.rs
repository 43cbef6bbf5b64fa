include!("../prelude.rs");

behavior_tree! {
    tree Pause() { clock = super; wait(1s) }
    tree Twice() { repeat(2) { slot work } }
}

fn uses() {
    // says: `Pause` can only be a subtree
    Pause::new().tick();
    // says: `Twice` can only be a subtree
    Twice::new().tick();
}
