//! Blackboards, parameters and stored values whose types have changed.

use std::cell::Cell;

use bt_runtime::save::{BlackboardOnly, LossKind, Migrated, RestoreError, Restored};
use bt_runtime::{Status, Task};
use serde::{Deserialize, Deserializer, Serialize};

use crate::{World, patched, versions, whole};

mod before {
    #[derive(Default, serde::Serialize, serde::Deserialize)]
    pub struct Walk {
        pub steps: u8,
        pub limp: bool,
    }
}

mod after {
    #[derive(Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
    pub struct Walk {
        #[serde(default)]
        pub pace: u8,
        pub limp: bool,
        pub steps: u64,
    }

    #[derive(Default, serde::Serialize, serde::Deserialize)]
    pub struct Stroll {
        pub steps: u8,
    }
}

impl Task<&mut World> for before::Walk {
    fn tick(&mut self, _: &mut World) -> Status {
        self.steps += 1;
        Status::Running
    }
}

impl Task<&mut World> for after::Walk {
    fn tick(&mut self, world: &mut World) -> Status {
        world.did(if self.steps == 2 { "third step" } else { "first step" });
        Status::Success
    }
}

versions!({
    tree T(w: &mut World, stride: u8) {
        blackboard {
            gone: String = "text".into(),
            gold: u8 = 200,
            debt: i32 = -70_000,
            speed: f32 = 0.5,
            far: f64 = 1e300,
            target: u16 = 9,
            known: Option<u8> = Some(4),
            walk: before::Walk = before::Walk { steps: 3, limp: true },
            stroll: before::Walk,
        }
        parallel { wait_ticks(stride.into()), subtree Pack(w) }
    }
    tree Pack(w: &mut World) {
        blackboard { rope: u8 = 1, bread: u8 = 2 }
        action(bb.bread += 5), task(before::Walk::default())
    }
} => {
    tree T(w: &mut World, stride: u32) {
        blackboard {
            walk: after::Walk,
            stroll: after::Stroll,
            known: u8,
            target: Option<u32>,
            far: f32 = 1.0,
            speed: f64,
            debt: i16 = -1,
            added: u8 = 5,
            gold: u64,
        }
        parallel { wait_ticks(stride), subtree Pack(w) }
    }
    tree Pack(w: &mut World) {
        blackboard { torch: u8 = 3, bread: u16 }
        action(bb.bread += 5),
        task(after::Walk::default()),
        action(w.did(if (bb.torch, bb.bread) == (3, 7) { "kept" } else { "lost" })),
    }
    tree Needy(w: &mut World, stride: u32, side: bool) { blackboard { gold: u8 } condition(side && stride > 0 && w.flag) }
    tree Retyped(w: &mut World, stride: bool) { condition(stride && w.flag) }
});

fn saved() -> old::T {
    let mut tree = old::T::new(50);
    World::default().run(&mut tree, 2);
    tree
}

#[test]
fn every_value_that_still_fits_is_kept_and_the_others_are_listed() {
    let (mut tree, losses) = patched::<new::T>(&saved());
    let bb = &tree.blackboard;
    assert_eq!((bb.gold, bb.speed, bb.target, bb.known), (200, 0.5, Some(9), 4));
    assert_eq!((bb.added, bb.debt, bb.far), (5, -1, 1.0));
    assert_eq!(bb.walk, after::Walk { pace: 0, limp: true, steps: 3 });
    let dropped = ["gone", "debt", "far"].map(|name| format!("the value of `{name}` was dropped"));
    assert_eq!(losses[..3], dropped);
    assert_eq!(
        losses[3..],
        ["Pack: the value of `rope` was dropped", "part of the value of `stroll` was dropped"]
    );
    assert_eq!(World::default().run(&mut tree, 1), "third step kept");
}

#[test]
fn a_loss_has_its_kind_its_path_and_its_name() {
    let json = serde_json::to_string(&saved()).unwrap();
    let loss = serde_json::from_str::<Migrated<new::T>>(&json).unwrap().losses.remove(3);
    assert_eq!((loss.kind, &*loss.path, &*loss.name), (LossKind::Value, "Pack", "rope"));
}

#[test]
fn a_parameter_of_the_root_with_no_value_is_named_and_the_blackboard_is_still_there() {
    let json = serde_json::to_string(&saved()).unwrap();
    let Restored(tree) = serde_json::from_str::<Restored<new::Retyped>>(&json).unwrap();
    assert_eq!(tree.err(), Some(RestoreError::Parameter("stride")));
    let error = serde_json::from_str::<new::Needy>(&json).err().unwrap().to_string();
    assert!(
        error.starts_with("this save has no value that fits the tree's parameter `side`"),
        "{error}"
    );
    assert_eq!(serde_json::from_str::<BlackboardOnly<new::Needy>>(&json).unwrap().0.gold, 200);
}

#[test]
fn a_deserialize_that_remaps_ids_is_no_damage() {
    thread_local!(static OFFSET: Cell<u32> = const { Cell::new(0) });

    #[derive(Clone, Copy, Debug, PartialEq, Serialize)]
    struct Entity(u32);

    impl<'de> Deserialize<'de> for Entity {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            u32::deserialize(deserializer).map(|id| Self(id + OFFSET.get()))
        }
    }

    bt_runtime::behavior_tree! {
        #[save(durable)]
        tree Hunt() {
            blackboard { home: Entity = Entity(1), caught: Option<Entity> }

            let prey: Entity = Entity(2),
            wait_ticks(1),
            action(bb.caught = Some(prey)),
        }
    }
    let mut tree = Hunt::new();
    tree.tick();
    OFFSET.set(100);
    let mut tree: Hunt = whole(&tree);
    tree.tick();
    assert_eq!((tree.blackboard.home, tree.blackboard.caught), (Entity(101), Some(Entity(102))));
}

#[test]
fn a_value_that_nests_too_deeply_to_be_read_is_not_written() {
    #[derive(Default, Serialize, Deserialize)]
    struct Chain(Option<Box<Chain>>);

    bt_runtime::behavior_tree! {
        #[save(durable)]
        tree Deep() {
            blackboard { chain: Chain }

            condition(true)
        }
    }
    let with_links = |links| {
        let mut tree = Deep::new();
        tree.blackboard.chain =
            (0..links).fold(Chain(None), |chain, _| Chain(Some(Box::new(chain))));
        tree
    };
    whole::<Deep>(&with_links(128));
    let error = serde_json::to_string(&with_links(129)).unwrap_err();
    assert_eq!(error.to_string(), "a value in a durable save may nest at most 128 deep");
}

#[test]
fn a_generic_tree_is_durable_for_each_type_that_can_be_saved() {
    bt_runtime::behavior_tree! {
        #[save(durable)]
        tree Outer<T: Copy + Default>(out: &mut T, given: T) {
            subtree Inner::<T>(out, kept: given)
        }

        #[save(durable)]
        tree Inner<T: Copy + Default>(out: &mut T, kept: T) {
            blackboard { last: T }

            action(bb.last = kept),
            wait_ticks(1),
            action(*out = bb.last),
        }
    }
    let (mut tree, mut out) = (Outer::<u8>::new(200), 0_u64);
    tree.tick(&mut 0);
    assert_eq!((whole::<Outer<u64>>(&tree).tick(&mut out), out), (Status::Success, 200));
}

#[test]
fn a_let_in_a_branch_that_never_runs_need_not_be_saveable() {
    struct Unsaveable(bool);

    bt_runtime::behavior_tree! {
        #[save(durable)]
        tree Brief(w: &mut World) {
            action(w.did("first")),
            sequence {
                let ref it: Unsaveable = Unsaveable(true),
                invert { action(w.flag = it.0;) },
            },
            wait_ticks(1),
        }
    }
    let mut world = World::default();
    assert_eq!(
        (whole::<Brief>(&Brief::new()).tick(&mut world), world.flag),
        (Status::Failure, true)
    );
}
