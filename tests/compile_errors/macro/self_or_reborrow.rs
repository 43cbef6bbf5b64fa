include!("../prelude.rs");

behavior_tree! {
    tree Stroll(me: &mut Agent) { task(Walk) }

    tree Lends(me: &mut Agent) {
        subtree Stroll(&mut me),
        task(Walk, &mut me),
    }

    tree Clock(me: &mut Agent, offset: u64) {
        clock = self.time;
        random = offset as u32;
        wait(1s),
    }

    tree Method(me: &mut Agent) {
        blackboard { meals: u32 }
        action(self.meals += self.meals),
    }
}
