include!("../prelude.rs");

behavior_tree! {}

behavior_tree! {
    sequence { task(Walk) }
}

behavior_tree! {
    use std::mem::take;
    struct Memory { meals: u32 }
    tree Fine(me: &mut Agent) { task(Walk) }
}

fn uses(me: &mut Agent) -> u32 {
    Fine::new().tick(me);
    take(&mut Memory { meals: 0 }.meals)
}
