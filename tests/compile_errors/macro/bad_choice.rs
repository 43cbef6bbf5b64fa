use bt_runtime::behavior_tree;

behavior_tree! {
    tree Forgets() { sequence(memory) { let n: u32 = 1, wait_ticks(n) } }

    tree Unseeded() { wait_ticks(1..3) }

    tree Ranges(seed: &u32) {
        random = *seed;

        wait_ticks(3..3),
        wait_ticks(3..),
    }

    tree Options(seed: &u32) {
        random = *seed;

        random(fallbak) { 1 => wait_ticks(1) },
        priority(resume = true) { wait_ticks(1) },
    }
}

fn main() {}
