include!("../prelude.rs");

behavior_tree! {
    tree Events(me: &mut Agent) {
        // says: `bool` is not an event
        fired(me.hungry),
        // says: `u32` is not an event
        wait_for(me.health),
    }
}
