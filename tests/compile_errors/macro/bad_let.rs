include!("../prelude.rs");

behavior_tree! {
    tree Lets(me: &mut Agent) {
        let health = me.health,
        let mut meals: Result<u32, u8> = Ok(0),
        let (a, b): (u32, u32) = (1, 2),
        let later: u32,
        selector { let alone: u32 = 1, task(Walk) },
        if let Agent { hungry: true, .. } = me { task(Walk) },
        for friend in 0..3 { task(Walk) },
        match me.target { Some(target) => task(Walk), None => task(Walk) },
    }
}
