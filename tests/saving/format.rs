//! Saves in format version 1, which every later release must open. Never rewrite these fixtures.
//!
//! Each holds the frozen tree as it was after 0, 1, 2… ticks, and `v1.calls` what it did in those ticks.

use crate::frozen::{Frozen, World, after, run};

const JSON: &str = include_str!("fixtures/v1.jsonl");
const POSTCARD: &[u8] = include_bytes!("fixtures/v1.postcard");
const CALLS: &str = include_str!("fixtures/v1.calls");
const SAVES: u32 = 150;

fn assert_resume(saves: Vec<Frozen>) {
    assert_eq!(saves.len(), SAVES as usize);
    for (t, mut tree) in (0..).zip(saves) {
        let later = |call: &&str| call.split(' ').next().unwrap().parse::<u32>().unwrap() >= t;
        let expected: Vec<_> = CALLS.lines().filter(later).collect();
        assert_eq!(run(&mut tree, &mut World { t, ..World::default() }, SAVES - t), expected);
    }
}

#[test]
fn json_saves_of_version_1_resume() {
    assert_resume(JSON.lines().map(|line| serde_json::from_str(line).unwrap()).collect());
}

#[test]
fn postcard_saves_of_version_1_resume() {
    let (mut saves, mut rest) = (Vec::new(), POSTCARD);
    while !rest.is_empty() {
        let tree;
        (tree, rest) = postcard::take_from_bytes(rest).unwrap();
        saves.push(tree);
    }
    assert_resume(saves);
}

#[test]
fn version_1_is_still_what_is_written() {
    let trees: Vec<_> = (0..SAVES).map(|ticks| after(ticks).0).collect();
    let json: Vec<_> = trees.iter().map(|tree| serde_json::to_string(tree).unwrap()).collect();
    let binary: Vec<_> = trees.iter().flat_map(|tree| postcard::to_stdvec(tree).unwrap()).collect();
    assert_eq!(json, JSON.lines().collect::<Vec<_>>());
    assert_eq!(binary, POSTCARD);
}

/// Worked out from `docs/formats.md`, with no help from the library.
#[test]
fn the_manual_defines_the_shape_and_the_checksums() {
    bt_runtime::behavior_tree! {
        #[save]
        tree Nap(turns: u32) {
            blackboard { debt: Option<i8> = Some(-2), tags: Vec<String> = vec!["a".into()] }

            parallel(on_conflict = wait) { wait_ticks(turns), subtree Part() }
        }

        #[save]
        tree Part() { sequence(memory) { condition(true) } }
    }
    let fold = |start: u32, bytes: &[u8]| {
        bytes.iter().fold(start, |hash, byte| (hash ^ u32::from(*byte)).wrapping_mul(0x0100_0193))
    };
    let hash = |parts: &[&[u8]]| fold(0x811C_9DC5, &parts.concat());
    let integer = |value: i128| value.to_le_bytes();

    let own = hash(&[b"debt,tags;turns;parallel 2 0 2 1 wait;wait_ticks 0 0;subtree 0 0;"]);
    let shape = fold(own, &hash(&[b";;sequence 1 0 memory;condition 0 0;"]).to_le_bytes());
    let tags = hash(&[b"tags\xFF", &hash(&[b"a\xFF"]).to_le_bytes()]);
    let fields = hash(&[b"debt\xFF", &integer(-2)]).wrapping_add(tags);
    let state = hash(&[&[5, 0, 0, 1, 4, -2].map(integer).concat()]);

    let mut tree = Nap::new(5);
    tree.tick();
    let expected = serde_json::json!({
        "version": 1, "shape": shape,
        "blackboard": { "debt": -2, "tags": ["a"] }, "blackboard_check": fields,
        "state": [5, 0, 0, null, 1, 4, -2], "check": state,
    });
    assert_eq!(serde_json::to_value(&tree).unwrap(), expected);
}
