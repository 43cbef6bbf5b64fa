include!("../prelude.rs");

struct Look;

impl Task<(&mut Agent, &World)> for Look {
    fn tick(&mut self, _: (&mut Agent, &World)) -> Status {
        Status::Success
    }
}

behavior_tree! {
    tree Contexts(me: &mut Agent, world: &World) {
        // says: List what its `impl Task<…>` takes
        task(Look),
        // says: expected `&mut Agent`, found `(&mut Agent, &World)`
        task(Walk, me, world),
    }
}
