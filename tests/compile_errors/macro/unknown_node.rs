include!("../prelude.rs");

behavior_tree! {
    tree Misspelt(me: &mut Agent) {
        sequense { conditon(me.hungry), action(me.eat()) }
    }

    tree Foreign(me: &mut Agent) {
        selector {
            fallback { task(Walk) },
            inverter { task(Walk) },
            succeeder { task(Walk) },
            Sequence { task(Walk) },
            while me.hungry { task(Walk) },
            RecoveryNode(6) { task(Walk), task(Walk) },
            MoveTo { goal: 3 },
        }
    }

    tree PlainRust(me: &mut Agent) {
        sequence {
            me.eat(),
            println!("full"),
            Walk,
            Status::Success,
            { task(Walk) },
            42,
        }
    }
}
