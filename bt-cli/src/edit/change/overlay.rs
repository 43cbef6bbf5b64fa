//! The files as they would be with unsaved edits.

use std::sync::Arc;

use bt_compiler::draft::Flaw;

use super::{Change, Place};
use crate::edit::tree::Tree;
use crate::edit::workspace::{File, Snapshot};
use crate::server::http::Refusal;

/// The index of a file, and of a tree among its trees.
pub type At = (usize, usize);

pub struct Overlay<'a> {
    snapshot: &'a Snapshot,
    pub files: Vec<Arc<File>>,
    /// Where each change went, unless it could not be applied.
    pub places: Vec<Option<At>>,
    /// The trees that are not on disk, in order.
    added: Vec<At>,
}

impl<'a> Overlay<'a> {
    pub fn of(snapshot: &'a Snapshot) -> Self {
        Self { snapshot, files: snapshot.files.clone(), places: Vec::new(), added: Vec::new() }
    }

    /// One that cannot be applied is left out. Its own check says why.
    pub fn with(mut self, changes: &[Change]) -> Self {
        for change in changes {
            if !matches!(self.apply(change), Ok(Ok(()))) {
                self.places.push(None);
            }
        }
        self
    }

    pub fn apply(&mut self, change: &Change) -> Result<Result<(), Vec<Flaw>>, Refusal> {
        let place = change.place(self.snapshot)?;
        let file = self.snapshot.position(place.file);
        let old = place.index.map(|index| self.moved((file, index)).1);
        let (edited, index) =
            match (Place { file: &self.files[file], index: old }).apply(&change.draft) {
                Ok(applied) => applied,
                Err(flaws) => return Ok(Err(flaws)),
            };
        self.files[file] = Arc::new(edited);
        if old.is_none() {
            let all = self.places.iter_mut().flatten().chain(&mut self.added);
            all.filter(|it| it.0 == file && it.1 >= index).for_each(|it| it.1 += 1);
            self.added.push((file, index));
            self.added.sort_unstable();
        }
        self.places.push(Some((file, index)));
        Ok(Ok(()))
    }

    /// Where a tree on disk is among these files.
    pub fn moved(&self, (file, index): At) -> At {
        let added = self.added.iter().filter(|it| it.0 == file);
        (file, added.fold(index, |index, it| index + usize::from(it.1 <= index)))
    }

    /// The tree on disk that stands behind one of these.
    pub fn on_disk(&self, (file, index): At) -> Option<&'a Tree> {
        let earlier = self.added.iter().filter(|it| it.0 == file && it.1 < index).count();
        let is_saved = !self.added.contains(&(file, index));
        self.snapshot.files[file].trees().get(index - earlier).filter(|_| is_saved)
    }
}
