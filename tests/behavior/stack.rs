//! The stack that a tick needs, which matters in unoptimised builds.

use std::thread;

use bt_runtime::{Micros, Status, Task, behavior_tree};

use crate::stage::Running;

struct Bulky([u8; 1 << 16]);

impl Bulky {
    fn new() -> Self {
        Self([0; 1 << 16])
    }
}

impl Task<&u64> for Bulky {
    fn tick(&mut self, _: &u64) -> Status {
        self.0[0] ^= 1;
        Running
    }
}

behavior_tree! {
    tree Heavy(step: &u64) {
        clock = Micros(*step);

        priority {
            guard(*step > 5) { task(Bulky::new()) },
            guard(*step > 4) { timeout(1s) { task(Bulky::new()) } },
            guard(*step > 3) { subtree Inner(step) },
            guard(*step > 1) { match *step { 0 => task(Bulky::new()), _ => task(Bulky::new()) } },
            guard(*step > 0) { round_robin { task(Bulky::new()), task(Bulky::new()) } },
            task(Bulky::new()),
        }
    }
}

behavior_tree! {
    tree Inner(step: &u64) { reactive_selector { condition(*step == 0), task(Bulky::new()) } }
}

#[test]
fn a_tick_needs_only_a_few_times_its_trees_size() {
    let mut tree = Heavy::new();
    let statuses = thread::scope(|scope| {
        let thread = thread::Builder::new().stack_size(8 * size_of::<Heavy>());
        let ticks =
            thread.spawn_scoped(scope, || [0, 1, 2, 4, 5, 6, 0].map(|step| tree.tick(&step)));
        ticks.unwrap().join().unwrap()
    });
    assert_eq!(statuses, [Running; 7]);
}
