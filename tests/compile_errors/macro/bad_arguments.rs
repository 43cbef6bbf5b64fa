include!("../prelude.rs");

behavior_tree! {
    tree Arguments(me: &mut Agent) {
        condition(),
        condition me.hungry,
        condition(me.hungry, me.health > 0),
        action(|| me.eat()),
        changed(me.health),
        log(me.name),
        all(me.friends) { action(me.eat()) },
        sequence("meal") { action(me.eat()) },
        sequence meal { action(me.eat()) },
        subtree Flee,
        subtree(Flee(me)),
        subtree Flee(me, distance = 3.0),
        subtree Flee(me, distance: 3.0, distance: 4.0),
    }
}
