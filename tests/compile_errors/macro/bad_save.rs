include!("../prelude.rs");

behavior_tree! {
    #[save(json)]
    tree WithArguments(me: &mut Agent) { task(Walk) }

    #[save]
    tree OnField(me: &mut Agent) {
        blackboard { #[save] steps: u32 }
        action(me.eat())
    }
}
