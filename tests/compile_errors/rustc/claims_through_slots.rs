include!("../prelude.rs");

behavior_tree! {
    tree WhileWalking(me: &mut Agent) {
        parallel {
            #[claims(legs)]
            task(Walk),
            slot work,
        }
    }

    tree Clumsy(me: &mut Agent) {
        // says: claim `legs`
        subtree WhileWalking(me) { work(me) => #[claims(legs)] action(me.step()) }
    }
}
