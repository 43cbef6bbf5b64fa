//! Saves in format version 2, which every later release must open. Never rewrite these fixtures.
//!
//! Each holds the frozen tree as it was after 0, 1, 2… ticks, and `v2.calls` what it did in those ticks.

use bt_runtime::save::{Migrated, Save};
use bt_runtime::{Kind, Task, Tree, behavior_tree};

use crate::frozen::{Stage, after, original, patched};

const JSON: &str = include_str!("fixtures/v2.jsonl");
const POSTCARD: &[u8] = include_bytes!("fixtures/v2.postcard");
const CALLS: &str = include_str!("fixtures/v2.calls");
const SAVES: u32 = 80;
/// The JSON has the same bytes as text, so it holds only one save in this many.
const STRIDE: usize = 8;

fn assert_resume<T: Save + for<'s> Task<&'s mut Stage>>() {
    let (mut saves, mut rest) = (Vec::new(), POSTCARD);
    for t in 0..SAVES {
        let save;
        (save, rest) = postcard::take_from_bytes(rest).unwrap();
        saves.push((t, save));
    }
    saves.extend(
        (0..).step_by(STRIDE).zip(JSON.lines().map(|line| serde_json::from_str(line).unwrap())),
    );
    assert_eq!((saves.len(), rest.len()), (90, 0));
    for (t, Migrated::<T> { mut tree, losses }) in saves {
        let later = |call: &&str| call.split(' ').next().unwrap().parse::<u32>().unwrap() >= t;
        assert_eq!(
            Stage { t, ..Stage::default() }.run(&mut tree, SAVES),
            Vec::from_iter(CALLS.lines().filter(later))
        );
        assert_eq!(losses, []);
    }
}

#[test]
fn they_resume_in_the_same_tree() {
    assert_resume::<original::Show>();
}

#[test]
fn they_resume_in_a_patched_tree() {
    assert_resume::<patched::Show>();
}

#[test]
fn version_2_is_still_what_is_written() {
    let trees: Vec<_> = (0..SAVES).map(after).collect();
    let json = trees.iter().step_by(STRIDE).map(|tree| serde_json::to_string(tree).unwrap());
    assert!(json.eq(JSON.lines()));
    assert!(
        trees
            .iter()
            .flat_map(|tree| postcard::to_stdvec(tree).unwrap())
            .eq(POSTCARD.iter().copied())
    );
}

#[test]
fn they_hold_every_kind_of_node() {
    let nodes = (0..original::Show::NODES).filter_map(|id| original::Show::INFO.node(id));
    let kinds: Vec<_> = nodes.map(|node| node.kind()).collect();
    assert_eq!(
        Vec::from_iter(Kind::__ALL.iter().filter(|kind| !kinds.contains(kind))),
        [&Kind::Log; 0]
    );
}

fn fnv(bytes: &[u8]) -> [u8; 4] {
    bytes
        .iter()
        .fold(0x811C_9DC5_u32, |hash, byte| (hash ^ u32::from(*byte)).wrapping_mul(0x0100_0193))
        .to_le_bytes()
}

/// Built from `docs/formats.md`, with no help from the library.
#[test]
fn the_manual_defines_what_is_written() {
    behavior_tree! {
        #[save(durable, version = 3)]
        tree Nap() {
            blackboard { debt: i32 = -2 }

            once { wait_ticks(300) "nap" }
        }
    }
    let once = [38, 0b1, 1];
    let wait = [&[4, 0b110][..], &fnv(b"wait_ticks(300)"), b"\x03nap"].concat();
    let outline = [&b"\x03\x01\x04debt\x00"[..], &once, &wait].concat();
    let step = |hash: u64, byte: &u8| (hash ^ u64::from(*byte)).wrapping_mul(0x0100_0000_01B3);
    let fingerprint = outline.iter().fold(0xCBF2_9CE4_8422_2325, step).to_le_bytes();
    let values = [4, 1, 1, 0x81, 3, 0xAB, 2];
    let lengths = [outline.len() as u8 + 1, outline.len() as u8];
    let mut content = [&fingerprint[..], &lengths, &outline, &values].concat();
    content.extend(fnv(&content));

    let mut tree = Nap::new();
    tree.tick();
    assert_eq!(
        postcard::to_stdvec(&tree).unwrap(),
        postcard::to_stdvec(&(2_u32, content)).unwrap()
    );
}
