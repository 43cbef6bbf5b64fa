//! A restored tree goes on exactly as one that was never saved.

use std::collections::{HashMap, HashSet};

use bt_runtime::save::Save;
use bt_runtime::{Kind, Node, NodeState, Status, Tree, behavior_tree};

use crate::everything::Everything;
use crate::frozen::{World, run};
use crate::{through_json, through_postcard};

const TICKS: u32 = 600;

fn new_agent() -> (Everything, World) {
    (Everything::new(4), World::default())
}

#[test]
fn the_test_tree_starts_every_kind_of_node() {
    let (mut tree, mut world) = new_agent();
    let mut states = [NodeState::Ready; Everything::NODES];
    for t in 0..TICKS {
        world.t = t;
        tree.tick_observed(&mut states, &mut world);
    }
    let nodes = (0..Everything::NODES).filter_map(|id| Everything::INFO.node(id));
    let (mut unstarted, started): (Vec<_>, Vec<_>) =
        nodes.partition(|node| states[node.id()] == NodeState::Ready);
    // A subtree's node need only start in one of its uses.
    let place = |node: &Node| (node.tree().name(), node.info().line(), node.info().column());
    unstarted.retain(|node| !started.iter().any(|other| place(other) == place(node)));
    assert_eq!(unstarted, []);
    assert!(Kind::__ALL.iter().all(|kind| started.iter().any(|node| node.kind() == *kind)));
}

#[test]
fn saving_at_every_tick_changes_nothing() {
    let through_value =
        |tree: &Everything| serde_json::from_value(serde_json::to_value(tree).unwrap()).unwrap();
    for round_trip in [through_json, through_postcard, through_value] {
        let ((mut unsaved, mut expected), (mut saved, mut world)) = (new_agent(), new_agent());
        for _ in 0..TICKS {
            saved = round_trip(&saved);
            assert!(saved.stacks().eq(unsaved.stacks()));
            assert_eq!(run(&mut saved, &mut world, 1), run(&mut unsaved, &mut expected, 1));
        }
    }
}

#[test]
fn shifted_timers_go_on_under_a_clock_that_restarted() {
    for (ticks, (old, new)) in (0..TICKS).zip([(50_000, 1_000), (0, 9_000)].into_iter().cycle()) {
        let (mut tree, mut world) = (Everything::new(4), World { epoch: old, ..World::default() });
        run(&mut tree, &mut world, ticks);
        let (mut restored, mut restarted): (Everything, _) =
            (through_postcard(&tree), World { epoch: new, ..world.clone() });
        restored.shift_timers(world.time(), restarted.time());
        assert_eq!(
            run(&mut restored, &mut restarted, 90),
            run(&mut tree, &mut world, 90),
            "tick {ticks}"
        );
    }
}

#[test]
fn awkward_values_pass_their_checksums() {
    behavior_tree! {
        #[save]
        tree T() {
            blackboard {
                set: HashSet<u32> = (0..50).collect(),
                map: HashMap<String, f64> = (0..500).map(|n| (n.to_string(), f64::from(n).sqrt())).collect(),
                nested: Option<Option<u8>> = Some(Some(1)),
                address: std::net::Ipv4Addr = std::net::Ipv4Addr::LOCALHOST,
                #[save(skip)]
                scratch: std::rc::Rc<u8>,
            }

            action(bb.scratch = 9.into())
        }
    }
    let mut tree = T::new();
    tree.tick();
    for restored in [through_json::<T>(&tree), through_postcard(&tree)] {
        assert_eq!(
            (&restored.blackboard.set, *restored.blackboard.scratch),
            (&tree.blackboard.set, 0)
        );
    }
}

#[test]
fn only_the_generics_that_are_stored_must_be_saveable() {
    struct Pin;
    behavior_tree! {
        #[cfg_attr(all(), save, derive(Clone))]
        tree Outer<P, V: Copy>(pin: &mut P, out: &mut Option<V>, value: V) {
            subtree Inner<P, V>(pin, out, value: value)
        }

        #[save]
        #[derive(Clone)]
        tree Inner<P, V: Copy>(pin: &mut P, out: &mut Option<V>, value: V) {
            let kept: V = value,
            wait_ticks(1),
            action(*out = Some(kept)),
        }
    }
    let (mut tree, mut out) = (Outer::new('x'), None);
    tree.tick(&mut Pin, &mut out);
    let mut restored: Outer<Pin, char> = through_json(&tree);
    assert_eq!((restored.tick(&mut Pin, &mut out), out), (Status::Success, Some('x')));
}

#[test]
fn where_a_large_tree_is_split_leaves_no_trace() {
    macro_rules! long {
        ([$($nodes:tt)*] $doubling:tt $($more:tt)*) => { long!([$($nodes)* $($nodes)*] $($more)*); };
        ([$($nodes:tt)*]) => { behavior_tree! { #[save] tree Long() { $($nodes)* } } };
    }
    long!([wait_ticks(1),] 2 4 8 16 32 64 128 256);
    let mut tree = Long::new();
    for node in 1..=256 {
        tree.tick();
        assert_eq!(serde_json::to_value(&tree).unwrap()["state"], serde_json::json!([node, 0]));
        tree = through_postcard(&tree);
    }
    assert_eq!(tree.tick(), Status::Success);
}
