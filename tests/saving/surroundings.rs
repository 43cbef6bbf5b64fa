//! A save inside a larger one: what follows it is read rightly, or not at all.

use bt_runtime::behavior_tree;
use bt_runtime::save::{BlackboardOnly, RestoreError, Restored};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

behavior_tree! {
    #[save]
    tree Old() {
        blackboard { gold: u32 = 7, luck: Option<f64> = Some(0.5) }

        let kept: u8 = 1,
        parallel { wait_ticks(5), wait_ticks(1) },
        action(bb.gold += u32::from(kept)),
    }

    #[save]
    tree Edited() {
        blackboard { gold: u32, luck: Option<f64> }

        wait_ticks(5)
    }
}

#[derive(Serialize, Deserialize)]
struct Game<T> {
    ai: T,
    score: u32,
    /// Enough for a reader that is out of step to find a score in.
    padding: [u64; 8],
}

fn game<T>(ai: T) -> Game<T> {
    Game { ai, score: 4242, padding: [3; 8] }
}

fn old() -> Old {
    let mut tree = Old::new();
    tree.tick();
    tree
}

#[derive(Clone, Copy, Debug)]
enum Format {
    Postcard,
    Bincode,
    Json,
    MessagePack,
    NamedMessagePack,
    Cbor,
}

use Format::*;

const CANNOT_SKIP: [Format; 2] = [Postcard, Bincode];
const CAN_SKIP: [Format; 4] = [Json, MessagePack, NamedMessagePack, Cbor];

impl Format {
    fn through<T: DeserializeOwned>(self, value: &impl Serialize) -> Option<T> {
        match self {
            Postcard => postcard::from_bytes(&postcard::to_stdvec(value).unwrap()).ok(),
            Bincode => bincode::deserialize(&bincode::serialize(value).unwrap()).ok(),
            Json => serde_json::from_slice(&serde_json::to_vec(value).unwrap()).ok(),
            MessagePack => rmp_serde::from_slice(&rmp_serde::to_vec(value).unwrap()).ok(),
            NamedMessagePack => {
                rmp_serde::from_slice(&rmp_serde::to_vec_named(value).unwrap()).ok()
            }
            Cbor => {
                let mut bytes = Vec::new();
                ciborium::into_writer(value, &mut bytes).unwrap();
                ciborium::from_reader(&bytes[..]).ok()
            }
        }
    }

    fn score_after<T: DeserializeOwned>(self, saved: impl Serialize) -> Option<u32> {
        self.through::<Game<T>>(&game(saved)).map(|game| game.score)
    }
}

#[test]
fn a_save_that_does_not_fit_is_skipped_or_makes_what_follows_an_error() {
    for (formats, score) in [(&CAN_SKIP[..], Some(4242)), (&CANNOT_SKIP, None)] {
        for format in formats {
            assert_eq!(format.score_after::<Restored<Edited>>(old()), score, "{format:?}");
            assert_eq!(format.score_after::<BlackboardOnly<Edited>>(old()), score, "{format:?}");
        }
    }
}

#[test]
fn one_that_fits_is_passed_in_any_format() {
    for format in CAN_SKIP.into_iter().chain(CANNOT_SKIP) {
        assert_eq!(format.score_after::<Restored<Old>>(old()), Some(4242), "{format:?}");
        assert_eq!(format.score_after::<BlackboardOnly<Old>>(old()), Some(4242), "{format:?}");
    }
}

#[test]
fn a_stored_type_that_changed_its_length_makes_what_follows_an_error() {
    behavior_tree! {
        #[save]
        tree Short() { task(Stays::<u8>(1)) }

        #[save]
        tree Long() { task(Stays::<(u8, u8)>((1, 2))) }
    }
    #[derive(Serialize, Deserialize)]
    struct Stays<T>(T);

    impl<T> bt_runtime::Task<()> for Stays<T> {
        fn tick(&mut self, (): ()) -> bt_runtime::Status {
            bt_runtime::Status::Running
        }
    }
    let (mut short, mut long) = (Short::new(), Long::new());
    let _ = (short.tick(), long.tick());
    for format in CANNOT_SKIP {
        assert_eq!(format.score_after::<Restored<Long>>(&short), None, "{format:?}");
        assert_eq!(format.score_after::<Restored<Short>>(&long), None, "{format:?}");
        assert_eq!(format.score_after::<BlackboardOnly<Short>>(&long), None, "{format:?}");
        let Restored(alone) = format.through::<Restored<Short>>(&long).unwrap();
        assert_eq!(alone.err(), Some(RestoreError::Damaged));
    }
}

#[test]
fn a_lone_save_gives_its_reason_and_its_blackboard() {
    for format in CAN_SKIP.into_iter().chain(CANNOT_SKIP) {
        let Restored(tree) = format.through::<Restored<Edited>>(&old()).unwrap();
        assert_eq!(tree.err(), Some(RestoreError::Shape), "{format:?}");
        let BlackboardOnly(board) = format.through::<BlackboardOnly<Edited>>(&old()).unwrap();
        assert_eq!((board.gold, board.luck), (7, Some(0.5)), "{format:?}");
    }
}

#[test]
fn the_error_of_a_refusal_is_ours_in_a_format_that_counts_its_values() {
    let error = rmp_serde::from_slice::<Edited>(&rmp_serde::to_vec(&old()).unwrap()).err().unwrap();
    assert_eq!(error.to_string(), RestoreError::Shape.to_string());
}

#[test]
fn a_save_loads_from_serdes_own_buffer() {
    #[derive(Serialize, Deserialize)]
    #[serde(tag = "kind")]
    enum Tagged {
        Guard { ai: Old },
    }

    #[derive(Serialize, Deserialize)]
    #[serde(untagged)]
    enum Untagged {
        Guard(Old),
    }

    #[derive(Serialize, Deserialize)]
    struct Flattened {
        #[serde(flatten)]
        game: Game<Old>,
    }

    let text = |tree: &Old| serde_json::to_string(tree).unwrap();
    for format in CAN_SKIP {
        let Tagged::Guard { ai: tagged } = format.through(&Tagged::Guard { ai: old() }).unwrap();
        let Untagged::Guard(untagged) = format.through(&Untagged::Guard(old())).unwrap();
        let Flattened { game } = format.through(&Flattened { game: game(old()) }).unwrap();
        assert_eq!([&tagged, &untagged, &game.ai].map(text), [&old(); 3].map(text), "{format:?}");
    }
}
