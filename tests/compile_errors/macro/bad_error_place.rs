use bt_runtime::behavior_tree;

behavior_tree! {
    tree Untyped() {
        error = super;

        wait_ticks(1)
    }

    tree Typed(fault: &mut Option<u8>) {
        error: u8 = *fault;

        wait_ticks(1)
    }
}

fn main() {}
