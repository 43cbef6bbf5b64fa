//! `priority(resume)`, with what the random trees cannot hold.

use bt_runtime::{Micros, Task, Tree, behavior_tree};

use crate::stage::{Running, Stage, Success};

type Plan = Box<dyn for<'a> Task<&'a mut Stage>>;

behavior_tree! {
    tree Nap(stage: &mut Stage) {
        clock = stage.now;

        wait(1s)
    }

    tree Stunned(stage: &mut Stage) {
        priority(resume) {
            guard(stage.flag) { wait_until(false) },
            task::<Plan>(Box::<Nap>::default()),
        }
    }

    #[save]
    tree Brew(time: &Micros, is_stunned: &bool) {
        clock = *time;

        priority(resume) { guard(*is_stunned) { wait(1h) }, wait(10s) }
    }
}

#[test]
fn the_timers_of_a_tree_that_is_a_task_stand_still_too() {
    let (mut tree, mut stage) = (Stunned::new(), Stage::default());
    stage.at(0).expect(&mut tree, Running, "");
    stage.flag = true;
    stage.at(400).expect(&mut tree, Running, "");
    assert_eq!(tree.stacks().map(|stack| stack.is_paused()).collect::<Vec<_>>(), [false, true]);
    stage.flag = false;
    stage.at(5_000).expect(&mut tree, Running, "");
    stage.at(5_599).expect(&mut tree, Running, "");
    stage.at(5_600).expect(&mut tree, Success, "");
}

#[test]
fn shifting_the_timers_of_a_save_leaves_paused_ones_as_they_are() {
    use bt_runtime::save::Save;

    let (mut tree, secs) = (Brew::new(), Micros::from_secs);
    tree.tick(&secs(500), &false);
    tree.tick(&secs(504), &true);
    let mut tree: Brew = serde_json::from_str(&serde_json::to_string(&tree).unwrap()).unwrap();
    tree.shift_timers(secs(900), secs(0));
    assert_eq!(
        [20, 25, 26].map(|time| tree.tick(&secs(time), &false)),
        [Running, Running, Success]
    );
}
