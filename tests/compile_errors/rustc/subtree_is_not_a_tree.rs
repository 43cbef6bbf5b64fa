include!("../prelude.rs");

behavior_tree! {
    tree Patrol(me: &mut Agent) { task(Walk) }

    // says: `Patorl`
    tree Misspelt(me: &mut Agent) { subtree Patorl(me) }

    // says: needs the name of a tree
    tree UnitStruct(me: &mut Agent) { subtree Walk(me) }

    // says: needs the name of a tree
    tree Struct(me: &mut Agent) { subtree Agent(me) }
}

fn uses(me: &mut Agent) -> Status {
    Misspelt::new().halt(me);
    UnitStruct::new().halt(me);
    Struct::new().tick(me)
}
