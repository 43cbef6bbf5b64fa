include!("../prelude.rs");

behavior_tree! {
    tree Base(me: &mut Agent) { slot attack }

    tree Pair(world: &mut World, me: &mut Agent) { slot attack }

    tree Assigns(me: &mut Agent) {
        subtree Base(me) { attack => { action(me.health -= 1), action(me.eat()) } }
    }

    tree Tests(me: &mut Agent, world: &mut World) {
        subtree Pair(world, me) { attack => condition(me.hungry) }
    }

    tree Renamed(me: &mut Agent) {
        subtree Base(me) { attack(agent) => task(Walk, me) }
    }
}
