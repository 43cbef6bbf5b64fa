include!("../prelude.rs");

behavior_tree! {
    tree Parameters(me: &mut Agent, me: &World) { task(Walk) }

    tree Settings(me: &mut Agent) {
        clock = me.time;
        clock = me.time;
        blackboard { meals: u32, meals: u8 }
        blackboard { naps: u32 }
        task(Walk)
    }

    tree Values(me: &mut Agent) {
        let health: u32 = me.health,
        let health: u32 = 2,
        let me: u32 = 3,
        #[claims(legs, legs)]
        task(Walk),
    }

    tree Values(me: &mut Agent) { task(Walk) }
}
