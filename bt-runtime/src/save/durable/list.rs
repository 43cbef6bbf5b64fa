//! The flat list of values from which a tree takes its state.

use alloc::borrow::Cow;
use alloc::vec::Vec;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::bytes::Input;
use super::sites::Place;
use super::value::{Reader, Unfit, Value, Writer};
use crate::save::parts::{Nodes, Source};

/// A value of the list, and whose it was in the saved tree.
pub struct Entry<'a> {
    bytes: Cow<'a, [u8]>,
    pub owner: Place,
    /// That of the field or the parameter, if it is one.
    pub name: Option<&'a str>,
}

impl<'a> Entry<'a> {
    pub fn saved(value: Value<'a>, owner: Place) -> Self {
        Self { bytes: Cow::Borrowed(value.0), owner, name: None }
    }

    /// For a number, a flag or an option of one, which cannot fail to be written.
    pub fn made(value: impl Serialize, owner: Place) -> Self {
        let mut writer = Writer::default();
        let _ = value.serialize(&mut writer);
        Self { bytes: Cow::Owned(writer.bytes), owner, name: None }
    }

    pub fn named(self, name: &'a str) -> Self {
        Self { name: Some(name), ..self }
    }
}

/// Notes how each entry has fared.
pub struct List<'l> {
    entries: &'l [Entry<'l>],
    pub taken: usize,
    unread: Option<i32>,
    /// Those that did not fit, and were left at their initial values.
    pub unfit: Vec<usize>,
    /// Those that fitted only in part.
    pub trimmed: Vec<usize>,
    /// A node with `#[save(restart)]` is running.
    pub has_restart: bool,
}

impl<'l> List<'l> {
    pub fn new(entries: &'l [Entry<'l>]) -> Self {
        let (unfit, trimmed) = (Vec::new(), Vec::new());
        Self { entries, taken: 0, unread: None, unfit, trimmed, has_restart: false }
    }

    pub fn is_used_up(&self) -> bool {
        self.taken == self.entries.len() && self.unread.is_none()
    }
}

impl Source for List<'_> {
    type Error = Unfit;

    fn take<T: Serialize + DeserializeOwned>(&mut self) -> Result<T, Unfit> {
        let entry = self.entries.get(self.taken).ok_or_else(Unfit::default)?;
        self.taken += 1;
        let mut reader = Reader::new(Input(&entry.bytes));
        // A type that hides errors must not make a value out of one that is missing.
        let is_missing = *entry.bytes == *Value::MISSING.0;
        let value = if is_missing { Err(Unfit::default()) } else { T::deserialize(&mut reader) }?;
        self.trimmed.extend(reader.has_skipped.then_some(self.taken - 1));
        Ok(value)
    }

    fn attempt(&mut self, take: impl FnOnce(&mut Self) -> Result<(), Unfit>) -> Result<(), Unfit> {
        let next = self.taken;
        if take(self).is_err() {
            self.unfit.push(next);
        }
        Ok(())
    }

    fn count(&mut self) -> Result<Option<u32>, Unfit> {
        self.take()
    }
}

impl Nodes for List<'_> {
    fn node(&mut self) -> Result<i32, Unfit> {
        self.unread.take().map_or_else(|| self.take(), Ok)
    }

    fn unread(&mut self, node: i32) {
        self.unread = Some(node);
    }

    /// The restart is left to the migration, which lists what it drops.
    fn set_restarts(&mut self, _: bool) -> bool {
        self.has_restart = true;
        false
    }
}
