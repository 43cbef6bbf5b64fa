include!("../prelude.rs");

behavior_tree! {
    tree Bare(me: &mut Agent) {
        blackboard { meals: u32, path: Vec<u32>, alert: bool }
        // says: write `bb.meals`
        action(meals += 1),
        condition(meals > 3),
        // says: write `bb.path`
        action(path.push(me.health)),
        // says: write `bb.alert`
        guard(alert) { task(Walk) },
    }

    tree Passed(me: &mut Agent) {
        blackboard { friend: u32, wounds: u32, delay: u32, steps: u32, speed: f32, turns: u32 }
        // says: write `bb.friend`
        action(if me.hungry { me.friends.push(friend) }),
        // says: write `bb.wounds`
        action(me.health = wounds),
        // says: write `bb.speed`
        wait_ticks(speed as u32),
        // says: write `bb.delay`
        let ticks: u32 = delay,
        // says: write `bb.steps`
        log("{} {}", ticks, steps),
        // says: write `bb.turns`
        log("{}", u64::from(turns)),
    }
}
