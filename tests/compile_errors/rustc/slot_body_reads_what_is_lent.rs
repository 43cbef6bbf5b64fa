include!("../prelude.rs");

behavior_tree! {
    tree Base(me: &mut Agent) { slot attack }

    tree Pair(world: &mut World, me: &mut Agent) { slot attack }

    tree Tests(me: &mut Agent, world: &mut World) {
        // says: `me` is lent to the subtree while this body runs; receive it by name: `attack(_, me) =>`
        subtree Pair(world, me) { attack => condition(me.hungry) }
    }

    tree Renamed(me: &mut Agent) {
        // says: `me` is lent to the subtree while this body runs; here it is called `agent`
        subtree Base(me) { attack(agent) => task(Walk, me) }
    }

    tree Memory() {
        blackboard { hungry: bool }
        // says: `attack(bb) =>`
        subtree Notes(bb) { attack => condition(bb.hungry) }
    }

    tree Notes(notes: &mut MemoryBlackboard) { slot attack }

    tree Probed(me: &mut Agent) {
        priority {
            // says: receive it by name: `attack(me) =>`
            subtree Base(me) { attack => guard(me.hungry) { action(me.step()) } },
            task(Walk),
        }
    }
}
