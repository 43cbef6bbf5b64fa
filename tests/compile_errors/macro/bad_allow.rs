include!("../prelude.rs");

behavior_tree! {
    tree Allows(me: &mut Agent) {
        #[allow(never_run)]
        task(Walk),
        #[allow(clippy::all)]
        task(Walk),
        #[allow]
        task(Walk),
    }
}
