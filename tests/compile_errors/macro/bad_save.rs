include!("../prelude.rs");

behavior_tree! {
    #[save(json)]
    tree WithArguments(me: &mut Agent) { task(Walk) }

    #[save]
    tree OnField(me: &mut Agent) {
        blackboard { #[save] steps: u32 }
        action(me.eat())
    }

    #[save(version = 2)]
    tree VersionAlone(me: &mut Agent) { action(me.eat()) }

    #[save(durable, version = "1.2")]
    tree VersionAsText(me: &mut Agent) { action(me.eat()) }

    #[save]
    tree OnNode(me: &mut Agent) { #[save(skip)] action(me.eat()) }

    tree NeverSaved(me: &mut Agent) { #[save(restart)] action(me.eat()) }

    #[save]
    tree OnLet(me: &mut Agent) { #[save(restart)] let n: u32 = 1, wait_ticks(n), action(me.eat()) }
}
