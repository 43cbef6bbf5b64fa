include!("../prelude.rs");

behavior_tree! {
    // says: cycle: Ping -> Pong -> Ping;
    tree Ping<T: Copy>(item: &T) { subtree Pong<T, 2>(item) }
    tree Pong<T: Copy, const N: usize>(item: &T) { subtree Ping<T>(item) }
}
