use bt_runtime::behavior_tree;

behavior_tree! {
    tree Missing() { try { wait_ticks(1) } }

    tree Separated() { try { wait_ticks(1) }, on_halt { wait_ticks(1) } }

    tree Both() { try { wait_ticks(1) } on_halt { wait_ticks(1) } on_end { wait_ticks(1) } }

    tree Empty() { try { wait_ticks(1) } on_end {} }
}

fn main() {}
