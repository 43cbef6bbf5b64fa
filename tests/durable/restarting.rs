//! `#[save(restart)]` and `version`.

use bt_runtime::{Task, Tree, behavior_tree};

use crate::{World, patched, whole};

macro_rules! pump {
    ($name:ident, $($save:tt)*) => {
        behavior_tree! {
            #[$($save)*]
            tree $name(w: &mut World) {
                blackboard { litres: u32 }

                force_success { once { action(w.did("prime")) } },
                action(bb.litres += 5; w.did("open")),
                #[save(restart)]
                sequence "fill" {
                    action(w.did("on")),
                    finally(w.did("off")) { wait_ticks(2) },
                },
                wait_ticks(2),
                action(w.does("done")),
            }
        }
    };
}

pump!(Plain, save);
pump!(Durable, save(durable));
pump!(Third, save(durable, version = 3));
pump!(Fourth, cfg_attr(all(), save(version = 4, durable)));

fn after<T: Default + for<'w> Task<&'w mut World>>(ticks: u32) -> T {
    let mut tree = T::default();
    World::default().run(&mut tree, ticks);
    tree
}

fn run(mut tree: impl for<'w> Task<&'w mut World>, ticks: u32) -> String {
    World::default().run(&mut tree, ticks)
}

#[test]
fn a_marked_node_is_entered_afresh_and_nothing_before_it() {
    assert_eq!(run(whole::<Plain>(&after::<Plain>(2)), 3), "on off");
    for (tree, losses) in [patched::<Durable>(&after::<Durable>(2)), patched(&after::<Plain>(2))] {
        assert_eq!(
            losses,
            [
                "fill: the cleanup of a `finally` will never run",
                "fill: a running `wait_ticks` was dropped"
            ]
        );
        assert_eq!(run(whole::<Durable>(&tree), 3), "on off");
    }
}

#[test]
fn a_run_that_is_past_the_marked_node_goes_on() {
    assert_eq!(run(whole::<Plain>(&after::<Plain>(4)), 1), "done");
    assert_eq!(run(whole::<Durable>(&after::<Durable>(4)), 1), "done");
}

#[test]
fn a_tree_that_is_about_to_restart_can_be_saved_and_halted() {
    let (mut tree, mut world) =
        (whole::<Plain>(&whole::<Plain>(&after::<Plain>(2))), World::default());
    assert_eq!(tree.stacks().count(), 1);
    tree.halt(&mut world);
    assert_eq!((tree.stacks().count(), world.run(&mut tree, 1)), (0, "open on".into()));
}

#[test]
fn a_marked_node_restarts_while_a_node_beneath_it_waits_for_an_outro() {
    behavior_tree! {
        #[save]
        tree Gentle(w: &mut World) {
            #[save(restart)]
            guard(!w.flag) {
                try { action(w.flag = true; w.does("body")) } on_halt { action(w.does("outro")) }
            }
        }
    }
    assert_eq!(run(whole::<Gentle>(&after::<Gentle>(2)), 1), "body");
}

#[test]
fn another_version_restarts_the_run_and_keeps_the_rest() {
    assert_eq!(run(whole::<Third>(&after::<Third>(4)), 1), "done");
    let saves = [
        patched::<Fourth>(&after::<Third>(4)),
        patched(&after::<Durable>(4)),
        patched(&after::<Plain>(4)),
    ];
    for (tree, losses) in saves {
        assert_eq!(
            (tree.blackboard.litres, losses),
            (5, vec!["a running `wait_ticks` was dropped".into()])
        );
        assert_eq!(run(tree, 1), "open on");
    }
    whole::<Fourth>(&Third::new());
}

#[test]
fn the_version_of_a_subtree_restarts_only_its_call() {
    macro_rules! caller {
        ($module:ident, $version:literal) => {
            mod $module {
                bt_runtime::behavior_tree! {
                    #[save(durable)]
                    pub tree Caller(w: &mut crate::World) { action(w.did("loot")), subtree Part(w) }

                    #[save(durable, version = $version)]
                    tree Part(w: &mut crate::World) { action(w.did("part")), wait_ticks(5) }
                }
            }
        };
    }
    caller!(old, 1);
    caller!(new, 2);
    assert_eq!(run(patched::<new::Caller>(&after::<old::Caller>(1)).0, 1), "part");
}
