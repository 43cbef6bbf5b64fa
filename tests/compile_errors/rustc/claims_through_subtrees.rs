include!("../prelude.rs");

behavior_tree! {
    tree Stroll(me: &mut Agent) { #[claims(legs)] task(Walk) }
    tree Errand(me: &mut Agent) { action(me.eat()), subtree Stroll(me) }

    tree Clumsy(me: &mut Agent) {
        // says: claim `legs`
        race {
            subtree Errand(me),
            #[claims(legs)]
            action(me.step()),
        }
    }

    tree Innocent(me: &mut Agent) { parallel { subtree Clumsy(me), action(me.eat()) } }
}
