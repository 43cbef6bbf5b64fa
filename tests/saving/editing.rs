//! Saves outlive edits to a tree: whole if its shape is the same, and otherwise its blackboard.

use bt_runtime::Status::{Running, Success};
use bt_runtime::save::{BlackboardOnly, RestoreError, Restored, Save};
use bt_runtime::{Micros, behavior_tree};

use crate::{through_json, through_postcard};

behavior_tree! {
    #[save]
    tree Original(t: &Micros) {
        clock = *t;
        blackboard { gold: u32 = 7, name: String = "Ripley".to_owned() }

        cooldown(1s) { parallel { wait_ticks(300), subtree Part() } }
    }

    #[save]
    tree Part() { wait_ticks(1) }
}

fn original() -> Original {
    let mut tree = Original::new();
    tree.tick(&Micros(0));
    tree
}

#[test]
fn comments_labels_and_expressions_are_no_part_of_the_shape() {
    behavior_tree! {
        /// Renamed, too.
        #[save]
        tree Reworded(time: &Micros) {
            clock = *time + Micros(1);
            blackboard { gold: u32 = 0, name: String }

            // The literal is now computed, and the count would fit a byte.
            cooldown(Micros(bb.gold.into())) "rest" {
                parallel(success = 2) {
                    #[claims(legs)]
                    wait_ticks(3),
                    subtree Part() "part",
                }
            }
        }
    }
    for mut tree in [through_json::<Reworded>(&original()), through_postcard(&original())] {
        assert!((0..299).all(|_| tree.tick(&Micros(0)) == Running));
        assert_eq!((tree.tick(&Micros(0)), tree.blackboard.gold), (Success, 7));
        assert_ne!(tree.tick(&Micros(999_999)), Running, "the saved second still holds");
    }
}

#[test]
fn a_running_node_may_be_edited_to_end_at_once() {
    behavior_tree! {
        #[save]
        tree Slow(t: &Micros, calls: &mut u32) {
            clock = *t;

            action(*calls += 10),
            priority {
                condition(*calls == 0),
                timeout(1s) { action(*calls += 1; if *calls > 12 { Success } else { Running }) },
            },
            repeat(2) { action(*calls += 100) },
        }

        #[save]
        tree Quick(t: &Micros, calls: &mut u32) {
            clock = *t;

            action(*calls += 10),
            priority { condition(*calls == 0), timeout(1s) { action(*calls += 1;) } },
            repeat(1) { action(*calls += 100;) },
        }
    }
    for (ticks, expected) in [(1, 112), (3, 213)] {
        let (mut tree, mut calls) = (Slow::new(), 0);
        assert!((0..ticks).all(|_| tree.tick(&Micros(0), &mut calls) == Running));
        assert_eq!(
            (through_json::<Quick>(&tree).tick(&Micros(0), &mut calls), calls),
            (Success, expected)
        );
    }
}

#[test]
fn allowing_for_that_stores_no_value_that_was_not_stored() {
    struct Unsaveable(u32);

    behavior_tree! {
        #[save]
        tree Brief(sum: &mut u32) {
            action(*sum += 1;),
            priority {
                sequence {
                    let ref it: Unsaveable = Unsaveable(2),
                    condition(*sum > 0),
                    action(*sum += it.0;),
                },
                action(*sum = 0;),
            },
        }
    }
    let mut sum = 0;
    assert_eq!((through_json::<Brief>(&Brief::new()).tick(&mut sum), sum), (Success, 3));
}

fn assert_other_shape<T: Save>() {
    let (Restored(text), Restored(binary)) =
        (through_json::<Restored<T>>(&original()), through_postcard::<Restored<T>>(&original()));
    assert_eq!([text.err(), binary.err()], [Some(RestoreError::Shape); 2]);
}

#[test]
fn any_other_node_threshold_field_or_subtree_is_another_shape() {
    macro_rules! other_shapes {
        ($($tree:ident [$($field:ident: $ty:ty),*] { $($body:tt)* })*) => {$(
            behavior_tree! {
                #[save]
                tree $tree(t: &Micros) { clock = *t; blackboard { $($field: $ty),* } $($body)* }
            }
            assert_other_shape::<$tree>();
        )*};
    }
    behavior_tree! {
        #[save]
        tree OtherPart() { repeat(1) { wait_ticks(1) } }
    }
    other_shapes! {
        Kind [gold: u32, name: String] { timeout(1s) { parallel { wait_ticks(300), subtree Part() } } }
        Order [gold: u32, name: String] { cooldown(1s) { parallel { subtree Part(), wait_ticks(300) } } }
        Threshold [gold: u32, name: String] { cooldown(1s) { parallel(success = 1) { wait_ticks(300), subtree Part() } } }
        Field [coins: u32, name: String] { cooldown(1s) { parallel { wait_ticks(300), subtree Part() } } }
        Subtree [gold: u32, name: String] { cooldown(1s) { parallel { wait_ticks(300), subtree OtherPart() } } }
    }
}

#[test]
fn the_blackboard_alone_goes_by_name() {
    behavior_tree! {
        #[save]
        tree Grown() {
            blackboard { name: String, gems: u8 = 2, gold: u32 }

            condition(true)
        }

        #[save]
        tree Shrunk() {
            blackboard { name: String }

            condition(true)
        }
    }
    for BlackboardOnly::<Grown>(board) in [through_json(&original()), through_postcard(&original())]
    {
        assert_eq!((board.name.as_str(), board.gems, board.gold), ("Ripley", 2, 7));
    }
    assert_eq!(through_json::<BlackboardOnly<Shrunk>>(&original()).0.name, "Ripley");
    let binary = postcard::to_stdvec(&original()).unwrap();
    assert!(
        postcard::from_bytes::<BlackboardOnly<Shrunk>>(&binary).is_err(),
        "postcard cannot skip"
    );
}
