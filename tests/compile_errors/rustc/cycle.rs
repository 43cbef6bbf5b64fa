include!("../prelude.rs");

behavior_tree! {
    // says: cycle: Main -> Main;
    tree Main(me: &mut Agent) { task(Walk), subtree Main(me) }

    // says: cycle: Patrol -> Fight -> Patrol;
    tree Patrol(me: &mut Agent) { task(Walk), subtree Fight(me) }
    tree Fight(me: &mut Agent) { task(Walk), subtree Patrol(me) }

    tree OnlyReachesIt(me: &mut Agent) { race { subtree Fight(me), task(Walk) } }
}

fn uses(me: &mut Agent) -> Status {
    Main::new().halt(me);
    Fight::new().tick(me)
}
