include!("../prelude.rs");

behavior_tree! {
    tree Clumsy(me: &mut Agent) {
        parallel {
            #[claims(legs)]
            task(Walk),
            sequence "dance" {
                action(me.eat()),
                #[claims(voice, legs)]
                action(me.step()),
            },
        }
    }
}
