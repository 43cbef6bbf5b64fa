include!("../prelude.rs");

behavior_tree! {
    tree Attributes(me: &mut Agent) {
        #[cfg(debug_assertions)]
        action(me.eat()),
        #[claim(legs)]
        task(Walk),
        #[claims("legs")]
        task(Walk),
    }
}
