include!("../prelude.rs");

behavior_tree! {
    tree Punctuation(me: &mut Agent) {
        sequence {
            condition(me.hungry)
            action(me.eat())
        },
        sequence {
            let health: u32 = me.health
            action(me.eat())
        },
        sequence { task(Walk),, task(Walk) },
        sequence { task(Walk).await },
        utility { task(Walk), 1.0 => task(Walk) },
        if me.hungry { task(Walk) }, else { task(Walk) },
    }
}
