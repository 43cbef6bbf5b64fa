include!("../prelude.rs");

mod peace {
    use crate::war::Fight as Brawl;

    bt_runtime::behavior_tree! {
        // says: cycle: Patrol -> Fight -> Flee -> Patrol;
        pub tree Patrol() { subtree Brawl() }
    }
}

mod war {
    bt_runtime::behavior_tree! {
        pub tree Fight() { subtree Flee() }
    }

    bt_runtime::behavior_tree! {
        tree Flee() { subtree crate::peace::Patrol() }
    }
}
