//! Replays the recorded cases.

use bt_model::print::invocation;
use bt_model::run::compare;
use bt_model::trace::Case;
use bt_runtime::Task;
use bt_runtime::save::Save;

use crate::play::{assert_none_failed, outcome, play};
use crate::script::{self, Call, Journal, Polled};

pub type World = script::World<Vec<Call>>;

pub type MakeTree = fn() -> Box<dyn Recorded>;

/// What happens to a tree before each of its ticks and halts.
#[derive(Clone, Copy)]
pub enum Between {
    Nothing,
    SavedAsJson,
    SavedAsPostcard,
    /// A durable save is made to look as if another version of the tree had written it.
    Migrated,
}

pub trait Recorded: for<'w> Task<&'w mut World> {
    fn undergo(&mut self, between: Between);
}

impl<T: Save + for<'w> Task<&'w mut World>> Recorded for Polled<T> {
    fn undergo(&mut self, between: Between) {
        self.0 = match between {
            Between::Nothing => return,
            Between::SavedAsJson => {
                serde_json::from_slice(&serde_json::to_vec(&self.0).unwrap()).unwrap()
            }
            Between::SavedAsPostcard => {
                postcard::from_bytes(&postcard::to_stdvec(&self.0).unwrap()).unwrap()
            }
            Between::Migrated => {
                let save = with_another_fingerprint(&postcard::to_stdvec(&self.0).unwrap());
                postcard::from_bytes(&save).unwrap()
            }
        };
    }
}

fn with_another_fingerprint(save: &[u8]) -> Vec<u8> {
    let (version, mut content): (u32, Vec<u8>) = postcard::from_bytes(save).unwrap();
    assert_eq!(version, 2, "the tree is durable");
    content.truncate(content.len() - 4);
    content[0] ^= 1;
    let step = |hash: u32, byte: &u8| (hash ^ u32::from(*byte)).wrapping_mul(0x0100_0193);
    content.extend(content.iter().fold(0x811C_9DC5, step).to_le_bytes());
    postcard::to_stdvec(&(version, content)).unwrap()
}

impl Journal for Vec<Call> {
    fn record(&mut self, call: Call) {
        self.push(call);
    }
}

/// Checks that each tree makes the calls of the case that it was printed from, whose index it has.
pub fn assert_replayed(cases: &[Case], trees: &[(usize, MakeTree)], between: Between) {
    assert!(!trees.is_empty());
    let failures = trees.iter().filter_map(|&(index, make)| {
        let case = &cases[index];
        let (mut tree, mut world) = (make(), World::default());
        let actual: Vec<_> = (case.moves.iter())
            .map(|&next| {
                tree.undergo(between);
                outcome(play(&mut *tree, &mut world, next), world.journal.drain(..))
            })
            .collect();
        let difference = compare(&case.moves, &case.expected, &actual).err()?;
        Some((case.id.clone(), invocation(&case.program) + &difference))
    });
    assert_none_failed(failures.collect());
}
