include!("../prelude.rs");

use std::time::Duration;

behavior_tree! {
    #[derive(Clone, Debug)]
    tree Broken(me: &mut Agent, limit: u32) {
        clock = Duration::ZERO;
        blackboard { meals: u32 = 0, naps = 0, pub steps: u32 }
        sequense { slot work }
    }

    tree Header(me, world: &World) { task(Walk) }

    tree Caller(me: &mut Agent) {
        priority {
            subtree Broken(me, limit: 3) { work(me) => task(Walk) },
            subtree Header(me, &World),
        }
    }
}

fn uses(me: &mut Agent) -> Status {
    let mut tree = Broken::new(3).clone();
    tree.blackboard.meals += tree.blackboard.steps;
    tree.blackboard.naps = 1;
    tree.halt(me);
    Header::new().tick(me, &World);
    Caller::new().tick(me);
    tree.tick(me)
}
