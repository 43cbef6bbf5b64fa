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
