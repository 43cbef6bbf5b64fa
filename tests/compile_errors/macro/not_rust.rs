include!("../prelude.rs");

behavior_tree! {
    tree Syntax(me: &mut Agent) {
        condition(me.hungry &&),
        condition(me.hungry and me.health > 0),
        action(me.eat() me.eat()),
        log("{}" me.health),
        match me.target { Some(1 2) => task(Walk), _ => task(Walk) },
    }
}
