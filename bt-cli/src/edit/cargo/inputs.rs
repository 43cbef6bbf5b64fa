//! The files that a check's result depends on, to tell when it is out of date.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::edit::workspace::Snapshot;

/// Texts are compared and not times, since a build script may rewrite a file on every check.
#[derive(Default)]
pub struct Inputs {
    /// The Rust files under PATH.
    pub snapshot: Arc<Snapshot>,
    /// Manifests, and sources outside PATH.
    others: HashMap<PathBuf, String>,
}

impl Inputs {
    pub fn new(snapshot: Arc<Snapshot>) -> Self {
        Self { snapshot, others: HashMap::new() }
    }

    /// Its text, or nothing if it has none. From now on it counts as an input.
    pub fn read(&mut self, file: &Path) -> &str {
        match self.snapshot.files.iter().find(|it| it.source.path.as_os_str() == file) {
            Some(own) => &own.source.text,
            None => self.others.entry(file.into()).or_insert_with(|| text_of(file)),
        }
    }

    pub fn have_changed(&self, now: &Snapshot) -> bool {
        now.revision > self.snapshot.revision
            || self.others.iter().any(|(file, text)| text_of(file) != *text)
    }
}

fn text_of(file: &Path) -> String {
    fs::read_to_string(file).unwrap_or_default()
}
