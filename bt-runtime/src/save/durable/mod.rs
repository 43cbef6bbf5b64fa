//! Saves that survive a patch. `docs/formats.md` defines them.
//!
//! Such a save holds the same flat list as a plain one, and the outline of each tree that has values
//! in it. The same tree takes the list as it is. For any other, `migrate` rewrites it.

mod branch;
mod bytes;
mod cells;
mod lasting;
mod list;
mod matching;
mod migrate;
mod named;
mod places;
mod resume;
mod sites;
mod sketch;
mod value;
mod write;

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::de::{self, Deserialize, Deserializer, Visitor};

use super::outline::Durable;
use super::parts::{SavedAlone, take_memory};
use super::{Migrated, RestoreError};
use crate::checksum;
use crate::engine::Stateless;
use bytes::{Input, Result, require};
use list::{Entry, List};
use migrate::{Taker, Takers, migrate};
use sites::Place;
use sketch::Sketches;
use value::Value;
pub use write::serialize_durable;

/// What a durable tree can do with a save.
pub struct Opener<T: SavedAlone> {
    pub(super) tree: fn(&[u8]) -> Result<Migrated<T>>,
    pub(super) blackboard: fn(&[u8]) -> Result<T::Blackboard>,
    /// Follows `restart` and `version` in a tree that comes from a plain save.
    pub(super) adopt: fn(T) -> Result<Migrated<T>>,
}

impl<T: SavedAlone + Durable> Opener<T> {
    #[doc(hidden)]
    pub const DURABLE: Self = Self { tree: open, blackboard: open_blackboard::<T>, adopt };
}

fn open<T: SavedAlone + Durable>(content: &[u8]) -> Result<Migrated<T>> {
    let save = Save::read(content)?;
    match (save.fingerprint == T::OUTLINE.fingerprint).then(|| save.unchanged()).flatten() {
        Some(tree) => Ok(Migrated { tree, losses: Vec::new() }),
        None => save.migrated(&Sketches::of_save(save.outlines)?),
    }
}

fn open_blackboard<T: Durable>(content: &[u8]) -> Result<T::Blackboard> {
    let (save, mut taken) = (Save::read(content)?, None);
    let memory = &mut |list: &mut List<'_>| take_memory::<T, _>(list).map(|it| taken = Some(it.0));
    let takers = Takers { memory, arguments_and_run: None };
    migrate((&Sketches::of_save(save.outlines)?, &save.values), T::OUTLINE, takers)?;
    taken.ok_or(RestoreError::Damaged)
}

fn adopt<T: SavedAlone + Durable>(tree: T) -> Result<Migrated<T>> {
    if !T::OUTLINE.has.restart {
        return Ok(Migrated { tree, losses: Vec::new() });
    }
    let content = write::content(&tree).map_err(|_| RestoreError::Damaged)?;
    let save = Save::read(&content)?;
    let mut trees = Sketches::of_save(save.outlines)?;
    trees.0.iter_mut().for_each(|tree| tree.version = 0);
    save.migrated(&trees)
}

fn checksum_of(bytes: &[u8]) -> [u8; 4] {
    checksum::hash(checksum::START, bytes).to_le_bytes()
}

struct Save<'a> {
    fingerprint: u64,
    outlines: Input<'a>,
    values: Vec<Value<'a>>,
}

impl<'a> Save<'a> {
    fn read(content: &'a [u8]) -> Result<Self> {
        let (content, check) = content.split_last_chunk().ok_or(RestoreError::Damaged)?;
        require(*check == checksum_of(content))?;
        let input = &mut Input(content);
        let (fingerprint, outlines) = (u64::from_le_bytes(input.array()?), Input(input.bytes()?));
        let mut values = Vec::new();
        while !input.0.is_empty() {
            values.push(Value::split_off(input)?);
        }
        Ok(Self { fingerprint, outlines, values })
    }

    /// `None` if a type has changed, or a node is to restart.
    fn unchanged<T: SavedAlone>(&self) -> Option<T> {
        let entries: Vec<_> =
            self.values.iter().map(|value| Entry::saved(*value, Place::ROOT)).collect();
        let list = &mut List::new(&entries);
        let (arguments, memory) = (T::take_arguments(list).ok()?, take_memory::<T, _>(list).ok()?);
        let run = T::take_run::<Stateless, 0, _>(list).ok()?;
        let is_whole = list.is_used_up() && list.unfit.is_empty() && list.trimmed.is_empty();
        (is_whole && !list.has_restart).then(|| T::assemble(memory.0, arguments, memory.1, run))
    }

    fn migrated<T: SavedAlone + Durable>(&self, trees: &Sketches<'_>) -> Result<Migrated<T>> {
        let (mut memory, mut arguments, mut run) = (None, None, None);
        let take_arguments: Taker<'_> =
            &mut |list| T::take_arguments(list).map(|it| arguments = Some(it));
        let take_run: Taker<'_> =
            &mut |list| T::take_run::<Stateless, 0, _>(list).map(|it| run = Some(it));
        let takers = Takers {
            memory: &mut |list| take_memory::<T, _>(list).map(|it| memory = Some(it)),
            arguments_and_run: Some([take_arguments, take_run]),
        };
        let losses = migrate((trees, &self.values), T::OUTLINE, takers)?;
        let (((blackboard, lasting), arguments), run) =
            memory.zip(arguments).zip(run).ok_or(RestoreError::Damaged)?;
        Ok(Migrated { tree: T::assemble(blackboard, arguments, lasting, run), losses })
    }
}

/// The bytes of a durable save. Text that is not Base64 gives none, which no checksum agrees with.
pub(super) struct Content(pub Vec<u8>);

impl<'de> Deserialize<'de> for Content {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> core::result::Result<Self, D::Error> {
        // serde's buffer for `tag` and `flatten` calls itself a text format, and may yet hold bytes.
        if deserializer.is_human_readable() {
            deserializer.deserialize_string(Self(Vec::new()))
        } else {
            deserializer.deserialize_byte_buf(Self(Vec::new()))
        }
    }
}

impl Visitor<'_> for Content {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the content of a durable save")
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> core::result::Result<Self, E> {
        Ok(Self(bytes.to_vec()))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> core::result::Result<Self, E> {
        let mut bytes = vec![0; base64::decoded_len_estimate(text.len())];
        let len = STANDARD.decode_slice(text, &mut bytes).unwrap_or(0);
        bytes.truncate(len);
        Ok(Self(bytes))
    }
}
