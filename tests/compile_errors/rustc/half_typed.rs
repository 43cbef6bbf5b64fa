include!("../prelude.rs");

behavior_tree! {
    tree Typing(me: &mut Agent) {
        blackboard { meals: u32 }
        // says: no field `__unfinished` on type `&mut Agent`
        guard(me.) { task(Walk), task(Walk) },
        // says: no field `__unfinished` on type `&mut TypingBlackboard`
        action(me.health = u32::max(bb., 1);),
    }
}

fn uses(me: &mut Agent) -> u32 {
    let mut tree = Typing::new();
    tree.tick(me);
    tree.halt(me);
    tree.blackboard.meals
}
