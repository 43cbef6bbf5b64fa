include!("../prelude.rs");

behavior_tree! {
    fn NotTree(me: &mut Agent) { task(Walk) }
    tree NoParameters { action(()) }
    tree Returns(me: &mut Agent) -> Status { task(Walk) }
    tree Untyped(me) { task(Walk) }
    tree Method(&mut self) { task(Walk) }
    tree Defaulted(speed: f32 = 1.0) { action(()) }
    tree Opaque(speed: impl Into<f32>) { action(()) }
    tree Mutable(mut speed: f32) { action(()) }
    tree NoComma(me: &mut Agent world: &World) { task(Walk) }
    tree NoBody(me: &mut Agent);
    tree Fine(me: &mut Agent) { task(Walk) }
}
