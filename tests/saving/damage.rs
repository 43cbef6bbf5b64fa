//! A damaged save is an error: never a panic, and never a wrong resume.

use bt_runtime::save::{BlackboardOnly, RestoreError, Restored, Save};
use serde_json::{Value, json};

use crate::frozen::{Frozen, after};

/// Each way to cut the bytes short, flip one bit of them, or lose one.
fn damaged(bytes: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    (0..bytes.len()).flat_map(move |at| {
        let flipped = (0..8)
            .map(move |bit| [&bytes[..at], &[bytes[at] ^ (1 << bit)], &bytes[at + 1..]].concat());
        flipped.chain([bytes[..at].to_vec(), [&bytes[..at], &bytes[at + 1..]].concat()])
    })
}

#[test]
fn no_damage_to_a_byte_restores_another_tree() {
    let mut refused = 0;
    for (tree, _) in (1..60).step_by(4).map(after) {
        let (json, binary) =
            (serde_json::to_vec(&tree).unwrap(), postcard::to_stdvec(&tree).unwrap());
        let from_json = damaged(&json).map(|bytes| serde_json::from_slice::<Frozen>(&bytes).ok());
        for restored in
            from_json.chain(damaged(&binary).map(|bytes| postcard::from_bytes(&bytes).ok()))
        {
            match restored {
                Some(restored) => assert_eq!(serde_json::to_vec(&restored).unwrap(), json),
                None => refused += 1,
            }
        }
    }
    assert!(refused > 30_000, "only {refused}");
}

fn edited(edit: impl FnOnce(&mut Value)) -> Value {
    let mut save = serde_json::to_value(after(2).0).unwrap();
    edit(&mut save);
    save
}

fn error(edit: impl FnOnce(&mut Value)) -> String {
    serde_json::from_value::<Frozen>(edited(edit)).err().expect("an error").to_string()
}

#[test]
fn the_error_names_the_cause() {
    let last = |save: &mut Value, value| {
        *save["state"].as_array_mut().unwrap().last_mut().unwrap() = value
    };
    let not_as_saved = RestoreError::Damaged.to_string();
    assert_eq!(error(|save| save["blackboard"]["laps"] = json!(99)), not_as_saved);
    assert_eq!(error(|save| last(save, json!({ "left": 12_345 }))), not_as_saved);
    assert_eq!(
        error(|save| save["version"] = json!(2)),
        "this save has format version 2, which only a tree with `#[save(durable)]` can read"
    );
    assert_eq!(
        error(|save| save["version"] = json!(3)),
        "this save has format version 3, which this version of the library cannot read"
    );
    assert_eq!(
        error(|save| save["state"] = json!([4])),
        "this save is damaged: its state ends too soon"
    );
    assert_eq!(
        error(|save| save["state"].as_array_mut().unwrap().push(json!(0))),
        "this save is damaged: its state has too many values"
    );
    let misplace = |save: &mut Value| {
        let state = save["state"].as_array_mut().unwrap();
        *state.iter_mut().nth_back(1).expect("the running task's index") = json!(0);
    };
    assert_eq!(error(misplace), "this save is damaged: node 0 cannot be running here");
    assert_eq!(
        error(|save| drop(save.as_object_mut().unwrap().remove("check"))),
        "missing field `check`"
    );
    assert_eq!(
        error(|save| *save = json!("hello")),
        "invalid type: string \"hello\", expected a saved behavior tree"
    );
}

#[test]
fn postcard_gives_the_reason_through_restored() {
    let mut bytes = postcard::to_stdvec(&after(2).0).unwrap();
    bytes[0] = 9;
    let Restored(tree) = postcard::from_bytes::<Restored<Frozen>>(&bytes).unwrap();
    assert_eq!(tree.err(), Some(RestoreError::Version(9)));
}

#[test]
fn the_blackboard_has_a_checksum_of_its_own() {
    let read =
        |save| serde_json::from_value::<BlackboardOnly<Frozen>>(save).map(|it| it.0.laps).ok();
    assert_eq!(read(edited(|save| save["state"] = json!("lost"))), Some(1));
    assert_eq!(read(edited(|save| save["blackboard"]["laps"] = json!(99))), None);
}

#[test]
fn a_value_that_json_would_turn_into_none_is_an_error_there_and_kept_elsewhere() {
    bt_runtime::behavior_tree! {
        #[save]
        #[derive(Debug, PartialEq)]
        tree Held<T: Copy>(given: Option<T>) { condition(given.is_some()) }

        #[save]
        #[derive(Debug, PartialEq)]
        tree Board() {
            blackboard { limits: Vec<Option<f32>> = vec![Some(f32::INFINITY)] }

            condition(true)
        }
    }
    fn check<T: Save + std::fmt::Debug + PartialEq>(tree: T) {
        let Restored(from_json) = crate::through_json::<Restored<T>>(&tree);
        assert_eq!(from_json, Err(RestoreError::Damaged));
        assert_eq!(ron::from_str::<T>(&ron::to_string(&tree).unwrap()).unwrap(), tree);
    }
    check(Held::new(Some(f64::INFINITY)));
    check(Held::new(Some(None::<u8>)));
    check(Held::new(Some(())));
    check(Board::new());
}

#[test]
fn a_bare_infinity_in_json_and_a_running_race_in_toml_are_errors() {
    bt_runtime::behavior_tree! {
        #[save]
        tree Endless() {
            blackboard { limit: f64 = f64::INFINITY }

            race { wait_ticks(9) }
        }
    }
    let mut tree = Endless::new();
    assert!(serde_json::from_str::<Endless>(&serde_json::to_string(&tree).unwrap()).is_err());
    assert!(toml::to_string(&tree).is_ok());
    tree.tick();
    assert!(toml::to_string(&tree).is_err());
}
