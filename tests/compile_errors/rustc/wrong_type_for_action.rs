include!("../prelude.rs");

behavior_tree! {
    tree Actions(me: &mut Agent) {
        // says: an action cannot give `Option<u32>`
        action(me.friends.pop()),
        // says: must finish at once, so it cannot give `Status`
        all(_ in 0..3) { action(me.step()) },
        // says: an action cannot give `Walk`
        action(Walk),
    }
}
