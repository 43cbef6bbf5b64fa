include!("../prelude.rs");

behavior_tree! {
    tree Colon(me: &mut Agent) {
        clock: me.time,
        random: me.health,
        wait(1s),
        random { 1 => task(Walk) },
    }

    tree Nested(me: &mut Agent) {
        sequence { clock = me.time; wait(1s) }
    }

    tree NestedSeed(me: &mut Agent) {
        sequence { random = me.health; random { 1 => task(Walk) } }
    }

    tree NoSemicolon(me: &mut Agent) {
        clock = me.time
        sequence { wait(1s) }
    }

    tree Misspelt(me: &mut Agent) {
        clok = me.time;
        blackbord { meals: u32 }
        wait(1s)
    }
}
