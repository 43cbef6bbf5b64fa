//! Lasting state follows its nodes.

use bt_runtime::{Event, Micros};

use crate::{World, patched, versions, whole};

mod moved {
    use super::*;

    versions!({
        tree T(w: &mut World) {
            clock = Micros(5);
            force_success { once { action(w.did("loot")) } },
            force_success { cooldown(1s) { action(w.did("shout")) } },
            force_success { fired(w.ping), action(w.did("answer")) },
            subtree Purse(w),
        }
        tree Purse(w: &mut World) { blackboard { coins: usize } action(bb.coins += 1; w.did(["", "1", "2"][bb.coins])) }
    } => {
        tree T(w: &mut World) {
            clock = Micros(5);
            force_success { fired(w.ping), log("ping"), action(w.did("answer")) },
            force_success { once { action(w.did("gift")) } },
            subtree Extracted(w),
        }
        tree Extracted(w: &mut World) {
            clock = super;
            selector { cooldown(1s) { action(w.did("shout")) }, once { action(w.did("loot")) }, subtree Purse(w) }
        }
        tree Purse(w: &mut World) { blackboard { coins: usize } action(bb.coins += 1; w.did(["", "1", "2"][bb.coins])) }
        tree Emptied(w: &mut World) { action(w.did("nothing")) }
    });

    fn saved() -> (old::T, World) {
        let (mut tree, mut world) = (old::T::new(), World::default());
        world.ping.fire(());
        assert_eq!(world.run(&mut tree, 1), "loot shout answer 1");
        (tree, world)
    }

    #[test]
    fn it_follows_them_even_into_a_new_subtree() {
        let (tree, mut world) = saved();
        assert_eq!(world.run(&mut whole::<new::T>(&tree), 1), "gift 2");
    }

    #[test]
    fn a_firing_that_was_not_yet_answered_still_is() {
        let (tree, mut world) = saved();
        world.ping.fire(());
        assert_eq!(world.run(&mut whole::<new::T>(&tree), 1), "answer gift 2");
    }

    #[test]
    fn what_has_no_node_left_is_listed_unless_it_was_never_set() {
        let lost =
            ["once", "cooldown", "fired"].map(|it| format!("what a `{it}` remembered was dropped"));
        let field = "Purse: the value of `coins` was dropped".to_owned();
        assert_eq!(
            patched::<new::Emptied>(&saved().0).1,
            [&lost[..], std::slice::from_ref(&field)].concat()
        );
        assert_eq!(patched::<new::Emptied>(&old::T::new()).1, [field]);
    }
}

mod events {
    use super::*;

    versions!({
        tree T(w: &mut World) {
            blackboard { hurt: Event<u8>, shot: Event<u8> }
            selector { sequence { fired(bb.shot), action(w.did("shot")) }, sequence { wait_for(bb.shot), action(w.did("woke")) } }
        }
    } => {
        tree T(w: &mut World) {
            blackboard { hurt: Event<u8>, shot: Event<u8> }
            force_success { fired(bb.hurt), action(w.did("hurt")) },
            force_success { fired(w.ping), action(w.did("ping")) },
        }
        tree Retyped(w: &mut World) {
            blackboard { hurt: Event<u8>, shot: Event<String> }
            selector { sequence { fired(bb.shot), action(w.did("shot")) }, sequence { wait_for(bb.shot), action(w.did("woke")) } }
        }
    });

    fn saved() -> (old::T, World) {
        let (mut tree, mut world) = (old::T::new(), World::default());
        tree.blackboard.hurt.fire(1);
        world.ping.fire(());
        (tree, world)
    }

    #[test]
    fn a_new_fired_answers_only_later_firings() {
        let (tree, mut world) = saved();
        // It is saved again before it has looked.
        let mut tree: new::T = whole(&whole::<new::T>(&tree));
        assert_eq!(world.run(&mut tree, 1), "");
        tree.blackboard.hurt.fire(2);
        world.ping.fire(());
        assert_eq!(world.run(&mut tree, 2), "hurt ping");
    }

    #[test]
    fn one_in_the_blackboard_is_answered_even_before_the_first_tick() {
        let (tree, mut world) = saved();
        let mut tree: new::T = whole(&tree);
        tree.blackboard.hurt.fire(2);
        assert_eq!(world.run(&mut tree, 2), "hurt");
    }

    #[test]
    fn an_event_that_no_longer_fits_has_not_fired() {
        let (mut tree, mut world) = saved();
        tree.blackboard.shot.fire(3);
        assert_eq!(world.run(&mut tree, 2), "shot");
        let (mut tree, losses) = patched::<new::Retyped>(&tree);
        assert_eq!(world.run(&mut tree, 2), "");
        assert_eq!(losses, ["the value of `shot` was dropped", "a running `wait_for` was dropped"]);
    }
}

mod places {
    use super::*;

    versions!({
        tree Memory(w: &mut World) { sequence(memory) { action(w.did("a")), action(w.did("b")), condition(w.flag), action(w.did("c")) } }
        tree Turns(w: &mut World) { round_robin { action(w.did("a")), action(w.did("b")), action(w.did("c")) } }
        tree Draws(w: &mut World) {
            random = 7;
            random(no_repeat) { 1 => action(w.did("a")), 1 => action(w.did("b")), 1 => action(w.did("c")) }
        }
    } => {
        tree Memory(w: &mut World) { sequence(memory) { action(w.did("b")), condition(w.flag), action(w.did("c")) } }
        tree Turns(w: &mut World) { round_robin { action(w.did("x")), action(w.did("y")), action(w.did("a")), action(w.did("b")), action(w.did("c")) } }
        tree Draws(w: &mut World) {
            random = 7;
            random(no_repeat) { 1 => action(w.did("b")), 1 => action(w.did("c")), 1 => action(w.did("a")) }
        }
    });

    #[test]
    fn a_sequence_with_memory_starts_at_the_same_child() {
        let (mut tree, mut world) = (old::Memory::new(), World::default());
        assert_eq!(world.run(&mut tree, 1), "a b");
        world.flag = true;
        assert_eq!(world.run(&mut whole::<new::Memory>(&tree), 1), "c");
    }

    #[test]
    fn a_round_robin_turns_to_the_same_child() {
        let (mut tree, mut world) = (old::Turns::new(), World::default());
        assert_eq!(world.run(&mut tree, 2), "a b");
        assert_eq!(world.run(&mut whole::<new::Turns>(&tree), 2), "c x");
    }

    #[test]
    fn a_child_that_is_only_a_log_keeps_its_place_when_it_is_unwrapped() {
        bt_runtime::behavior_tree! {
            #[save(durable)]
            tree Wrapped(w: &mut World) {
                round_robin { action(w.did("a")), log("b") { log("c") }, action(w.did("d")) }
            }

            #[save(durable)]
            tree Bare(w: &mut World) {
                round_robin { log("c"), action(w.did("a")), action(w.did("d")) }
            }
        }
        let (mut tree, mut world) = (Wrapped::new(), World::default());
        assert_eq!(world.run(&mut tree, 1), "a");
        assert_eq!(world.run(&mut whole::<Bare>(&tree), 2), "a");
    }

    #[test]
    fn a_round_of_draws_ends_with_the_child_that_was_left() {
        let (mut tree, mut world) = (old::Draws::new(), World::default());
        let drawn = world.run(&mut tree, 2) + " " + &world.run(&mut whole::<new::Draws>(&tree), 1);
        assert!(["a", "b", "c"].iter().all(|child| drawn.contains(child)), "{drawn}");
    }
}
