//! Writes a durable save: the outlines of its trees, and then their values.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

use base64::display::Base64Display;
use base64::engine::general_purpose::STANDARD;
use serde::ser::{self, Serialize, SerializeStruct, Serializer};

use super::bytes::{put_bytes, put_number};
use super::checksum_of;
use super::value::{Unfit, Writer};
use crate::engine::Stateless;
use crate::save::outline::{Durable, Outline};
use crate::save::parts::{SavedAlone, Sink, put_memory};
use crate::save::{CONTENT, DURABLE_VERSION, FIELDS};

/// A durable tree's `Serialize`.
pub fn serialize_durable<T: SavedAlone + Durable, S: Serializer>(
    tree: &T,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let content = content(tree).map_err(ser::Error::custom)?;
    let mut save = serializer.serialize_struct("Save", 2)?;
    save.serialize_field(FIELDS[0], &DURABLE_VERSION)?;
    save.serialize_field(CONTENT, &Content(&content))?;
    save.end()
}

struct Content<'a>(&'a [u8]);

impl Serialize for Content<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_str(&Base64Display::new(self.0, &STANDARD))
        } else {
            serializer.serialize_bytes(self.0)
        }
    }
}

pub fn content<T: SavedAlone + Durable>(tree: &T) -> Result<Vec<u8>, Unfit> {
    let mut listed = Listed::default();
    let (blackboard, arguments, lasting, run) = tree.parts();
    T::put_arguments(arguments, &mut listed)?;
    put_memory::<T, _>(blackboard, lasting, &mut listed)?;
    T::put_run::<Stateless, 0, _>(run, &mut listed)?;
    Ok(listed.with_outlines(T::OUTLINE))
}

#[derive(Default)]
struct Listed {
    values: Writer,
    /// The fingerprints of the trees that run.
    running: BTreeSet<u64>,
}

impl Sink for Listed {
    type Error = Unfit;

    fn put<T: Serialize>(&mut self, value: &T) -> Result<(), Unfit> {
        value.serialize(&mut self.values)
    }

    fn count(&mut self, seen: Option<u32>) -> Result<(), Unfit> {
        match seen {
            Some(count) => self.put(&count),
            None => self.put(&seen),
        }
    }

    fn running(&mut self, outline: &'static Outline) {
        self.running.insert(outline.fingerprint);
    }
}

impl Listed {
    fn with_outlines(&self, root: &Outline) -> Vec<u8> {
        let mut outlines = Vec::new();
        self.put_outline(root, &mut BTreeMap::new(), &mut outlines);
        let mut content = Vec::with_capacity(outlines.len() + self.values.bytes.len() + 16);
        content.extend(root.fingerprint.to_le_bytes());
        put_bytes(&mut content, &outlines);
        content.extend(&self.values.bytes);
        content.extend(checksum_of(&content));
        content
    }

    /// Lists a tree once, after those of its subtrees that have values in the save. `numbers` has
    /// the place of each that is listed, from 1.
    fn put_outline(&self, outline: &Outline, numbers: &mut BTreeMap<u64, u64>, out: &mut Vec<u8>) {
        for callee in outline.callees {
            let has_values = callee.has.memory || self.running.contains(&callee.fingerprint);
            if has_values && !numbers.contains_key(&callee.fingerprint) {
                self.put_outline(callee, numbers, out);
            }
        }
        put_bytes(out, outline.bytes);
        for callee in outline.callees {
            put_number(out, numbers.get(&callee.fingerprint).copied().unwrap_or(0));
        }
        numbers.insert(outline.fingerprint, numbers.len() as u64 + 1);
    }
}
