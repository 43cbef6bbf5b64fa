include!("../prelude.rs");

behavior_tree! {
    tree Pause(me: &mut Agent, seconds: f32) {
        clock = me.time;
        // says: Duration::from_secs_f32
        wait(seconds)
    }
}
