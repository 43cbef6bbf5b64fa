//! Options and nestings that the tests' tree lacks. Its saves are short, so the fuzzer finds them.

use bt_runtime::{Micros, behavior_tree};

use crate::frozen::World;

behavior_tree! {
    #[save]
    pub tree Variations(w: &mut World) {
        clock = w.time();
        random = w.t;

        priority {
            guard(w.t.is_multiple_of(7)) { subtree Pair(w) { a => wait_ticks(1), b => wait(1ms) } },
            selector {
                parallel(success = 2, on_conflict = fail) {
                    #[claims(arms)]
                    uninterruptible { wait_ticks(2) },
                    #[claims(arms)]
                    repeat(w.t % 3) { wait_ticks(1) },
                    race { uninterruptible { wait(2ms) }, wait_ticks(1) },
                },
                timeout(2ms, hard) { uninterruptible { retry(2) { invert { wait_ticks(1) } } } },
                timeout(3ms) {
                    every(Micros(w.t.into())) { finally(w.calls.clear()) { wait_ticks(1) } }
                },
                utility(margin = 0.1) {
                    w.t as f32 => for i: u8 in [1, 2, 3] { wait_ticks(i.into()) },
                    5.0 => random { 1 => wait_ticks(1), w.t % 2 => once { wait(1ms) } },
                },
                subtree Pair(w) {
                    a => uninterruptible { wait_ticks(2) },
                    b => parallel { wait_ticks(1), wait_ticks(2) },
                },
            },
        }
    }

    #[save]
    tree Pair(w: &mut World) {
        race { sequence { slot a, wait_ticks(1) }, guard(w.t % 5 < 4) { slot b } }
    }
}
