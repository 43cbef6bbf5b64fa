include!("../prelude.rs");

behavior_tree! {
    tree Flee(me: &mut Agent, distance: f32) { task(Walk) }

    tree Caller(me: &mut Agent, world: &World) {
        // says: needs a value for `distance`
        subtree Flee(me),
        // says: has no value parameter `distanse`
        subtree Flee(me, distanse: 3.0),
        // says: a value is passed by name
        subtree Flee(me, 3.0),
        // says: takes 1 reference
        subtree Flee(distance: 3.0),
        // says: mismatched types
        subtree Flee(world, distance: 3.0),
        // says: mismatched types
        subtree Flee(me, distance: "far"),
    }
}
