include!("../prelude.rs");

behavior_tree! {
    tree Fields(me: &mut Agent) {
        blackboard {
            meals = 0,
            pub naps: u32,
            #[cfg(test)]
            steps: u32,
            goal: u32 =,
            mood: u8 = 0
            fear: u8 = 0,
        }
        task(Walk)
    }

    const tree NoInitialValue(me: &mut Agent) {
        blackboard { meals: u32 }
        task(Walk)
    }

    tree ReadsParameter(me: &mut Agent, limit: u32) {
        blackboard { left: u32 = limit }
        task(Walk)
    }
}
