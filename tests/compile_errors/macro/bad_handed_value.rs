use bt_runtime::behavior_tree;

behavior_tree! {
    tree Unnamed(who: u32) { slot attack(who) }

    tree Computed(who: u32) { slot attack(target: who + 1) }

    tree Lent(me: &u32) { slot attack(target: me) }
}

fn main() {}
