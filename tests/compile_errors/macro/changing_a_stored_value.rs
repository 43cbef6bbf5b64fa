include!("../prelude.rs");

behavior_tree! {
    tree Changes(me: &mut Agent, limit: u32) {
        let count: u32 = 0,
        action(count += 1),
        action(limit = 3),
        for pair: (u32, u32) in [(1, 2)] { action(pair.0 = me.health) },
        match me.target {
            Some(id: u32) => action(std::mem::swap(&mut id, &mut me.health)),
            None => action(()),
        },
    }

    tree ByValue(me: Agent) { action(me.health += 1), action(me.health = 0), task(Walk) }
}
