//! A damaged save is an error: never a panic, and never a wrong resume.

use bt_runtime::Tree;
use bt_runtime::save::{Migrated, RestoreError, Restored};
use serde_json::{Value, json};

use crate::formats::{ALL, Format};
use crate::frozen::{Stage, after, original, patched};

#[test]
fn no_save_that_is_cut_short_or_has_a_wrong_bit_restores_another_tree() {
    let tree = after(20);
    for format in ALL {
        let (save, mut refused) = (format.write(&tree), 0);
        // Past the start and before the end, each byte is as the next.
        for at in (0..save.len()).filter(|at| at % 16 == 0 || *at < 48 || at + 16 > save.len()) {
            let mut flipped = save.clone();
            flipped[at] ^= 1 << (at / 3 % 8);
            for damaged in [&flipped, &save[..at], &[&save[..at], &save[at + 1..]].concat()] {
                match format.read::<original::Show>(damaged) {
                    Ok(restored) => assert!(format.write(&restored) == save, "{format:?} at {at}"),
                    Err(_) => refused += 1,
                }
            }
        }
        assert!(refused > 300, "{format:?}: only {refused}");
    }
}

#[test]
fn the_error_names_the_cause() {
    let error = |edit: fn(&mut Value)| {
        let mut save = serde_json::to_value(after(20)).unwrap();
        edit(&mut save);
        serde_json::from_value::<original::Show>(save).err().expect("an error").to_string()
    };
    let damaged = RestoreError::Damaged.to_string();
    assert_eq!(
        error(|save| save["durable"] = json!(save["durable"].as_str().unwrap()[..400])),
        damaged
    );
    assert_eq!(error(|save| save["durable"] = json!("not Base64")), damaged);
    assert_eq!(error(|save| *save = json!({ "version": 2 })), "missing field `durable`");
    assert_eq!(
        error(|save| save["durable"] = json!(7)),
        "invalid type: integer `7`, expected the content of a durable save"
    );
    assert_eq!(error(|save| save["version"] = json!(3)), RestoreError::Version(3).to_string());
}

#[test]
fn a_damaged_tree_in_postcard_gives_its_reason_and_spares_the_next() {
    let mut saves = postcard::to_stdvec(&[after(20), after(21)]).unwrap();
    saves[100] ^= 1;
    let [first, second]: [Restored<original::Show>; 2] = postcard::from_bytes(&saves).unwrap();
    assert_eq!((first.0.err(), second.0.is_ok()), (Some(RestoreError::Damaged), true));
}

fn sealed(mut content: Vec<u8>) -> Vec<u8> {
    let step = |hash: u32, byte: &u8| (hash ^ u32::from(*byte)).wrapping_mul(0x0100_0193);
    content.extend(content.iter().fold(0x811C_9DC5, step).to_le_bytes());
    postcard::to_stdvec(&(2_u32, content)).unwrap()
}

/// Such saves are made on purpose. The fuzzer does the same for longer.
#[test]
fn a_wrong_save_with_the_right_checksum_is_refused_or_runs() {
    let (mut dice, mut restored) = (fastrand::Rng::with_seed(1), 0);
    for t in 0..40 {
        let (_, mut content): (u32, Vec<u8>) =
            postcard::from_bytes(&postcard::to_stdvec(&after(t)).unwrap()).unwrap();
        content.truncate(content.len() - 4);
        for _ in 0..25 {
            let mut wrong = content.clone();
            let at = if dice.bool() {
                dice.usize(..wrong.len())
            } else {
                wrong.len() - dice.usize(1..60)
            };
            wrong[at] ^= 1 << dice.u8(..8);
            if let Ok(Migrated::<patched::Show> { mut tree, .. }) =
                Format::Postcard.read(&sealed(wrong))
            {
                Stage { t, ..Stage::default() }.run(&mut tree, t + 5);
                tree.halt(&mut Stage::default());
                assert_eq!(tree.stacks().count(), 0);
                restored += 1;
            }
        }
    }
    assert!((200..900).contains(&restored), "{restored}");
}

#[test]
fn subtrees_that_double_at_each_level_are_refused_at_once() {
    // One `once`, and then 100 trees that each call the one before twice.
    let mut outlines = vec![8, 0, 0, 0, 38, 1, 1, 0, 0];
    (1..=100)
        .for_each(|callee| outlines.extend([10, 0, 0, 0, 11, 1, 2, 42, 0, 42, 0, callee, callee]));
    let content = [vec![0; 8], postcard::to_stdvec(&outlines).unwrap(), vec![1; 1_000]].concat();
    let Restored(tree) =
        Format::Postcard.read::<Restored<original::Show>>(&sealed(content)).unwrap();
    assert_eq!(tree.err(), Some(RestoreError::Damaged));
}
