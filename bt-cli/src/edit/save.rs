//! Puts a draft into its file, unless that would lose something.

use std::io::ErrorKind;
use std::sync::Arc;

use super::change::Change;
use super::tree;
use super::workspace::{File, Snapshot, Workspace};
use crate::project::atomic;
use crate::server::http::{Refusal, refuse};

/// Another program may write the file during a save, which then starts again from the new text.
const ATTEMPTS: usize = 5;

pub enum Outcome {
    Saved {
        file: Arc<File>,
        index: usize,
        changed: bool,
    },
    /// The tree as it is on disk, unless it is gone.
    Conflict(Option<(Arc<File>, usize)>),
}

pub fn save(workspace: &Workspace, change: &Change) -> Result<Outcome, Refusal> {
    for _ in 0..ATTEMPTS {
        if let Some(outcome) = attempt(workspace, change)? {
            return Ok(outcome);
        }
    }
    Err(refuse(503, "another program keeps changing the file; save again when it has finished"))
}

fn attempt(workspace: &Workspace, change: &Change) -> Result<Option<Outcome>, Refusal> {
    let snapshot = workspace.read();
    if let Some(conflict) = conflict(workspace, &snapshot, change)? {
        return Ok(Some(conflict));
    }
    let place = change.place(&snapshot)?;
    let (file, index) = place.apply(&change.draft).map_err(|flaws| {
        refuse(422, flaws.into_iter().map(|flaw| flaw.message).collect::<Vec<_>>().join("; "))
    })?;
    let file = Arc::new(file);
    let (old, new) = (&place.file.source.text, &file.source.text);
    if old == new {
        return Ok(Some(Outcome::Saved { file, index, changed: false }));
    }
    let replaced = atomic::replace(&workspace.writable(&file)?, old, new).map_err(|error| {
        let status = if error.kind() == ErrorKind::PermissionDenied { 403 } else { 500 };
        refuse(status, format!("cannot write {}: {error}", file.name))
    })?;
    Ok(replaced.then_some(Outcome::Saved { file, index, changed: true }))
}

fn conflict(
    workspace: &Workspace,
    snapshot: &Snapshot,
    change: &Change,
) -> Result<Option<Outcome>, Refusal> {
    let Some(id) = &change.id else { return Ok(None) };
    let version = change.version.as_ref().ok_or_else(|| refuse(400, "`version` is missing"))?;
    let name = tree::file_of(id);
    // A tree in a file that cannot be read may still be there, so it is not said to be gone.
    if let Some(file) = snapshot.unreadable.iter().find(|it| workspace.name_of(&it.path) == name) {
        return Err(refuse(409, format!("{name}:{}:{}: {}", file.line, file.column, file.message)));
    }
    if let Ok(file) = snapshot.file(name) {
        file.readable(409)?;
    }
    let Ok((file, index)) = snapshot.tree(id) else { return Ok(Some(Outcome::Conflict(None))) };
    let tree = &file.trees()[index];
    match &tree.written.draft {
        _ if tree.version != *version => Ok(Some(Outcome::Conflict(Some((file.clone(), index))))),
        Ok(_) => Ok(None),
        Err(mistake) => {
            let cause = file.describe(mistake);
            Err(refuse(409, format!("a tree that does not parse is not overwritten: {cause}")))
        }
    }
}
