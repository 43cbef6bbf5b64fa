//! Puts a draft into its file, unless that would lose something.

use std::io::ErrorKind;
use std::path::Path;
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
    if place.file.source.text == file.source.text {
        return Ok(Some(Outcome::Saved { file, index, changed: false }));
    }
    let replaced = replace(&workspace.writable(&file)?, place.file, &file)?;
    Ok(replaced.then_some(Outcome::Saved { file, index, changed: true }))
}

/// Replaces each old file by its new one. If one fails, those before it are put back.
pub fn write_all(workspace: &Workspace, changes: &[(&File, &File)]) -> Result<(), Refusal> {
    let paths = changes.iter().map(|(old, _)| workspace.writable(old));
    let mut pending: Vec<_> =
        paths.collect::<Result<Vec<_>, _>>()?.into_iter().zip(changes).collect();
    // A file and a link to it are written once.
    pending.sort_by(|a, b| a.0.cmp(&b.0));
    pending.dedup_by(|a, b| a.0 == b.0);
    for (done, (path, (old, new))) in pending.iter().enumerate() {
        let failure = match replace(path, old, new) {
            Ok(true) => continue,
            Ok(false) => refuse(409, format!("{} has just changed; try again", old.name)),
            Err(refusal) => refusal,
        };
        let stuck = pending[..done]
            .iter()
            .filter(|(path, (old, new))| !matches!(replace(path, new, old), Ok(true)));
        let stuck: Vec<_> = stuck.map(|(_, (old, _))| &*old.name).collect();
        return Err(match stuck.is_empty() {
            true => failure,
            false => refuse(
                500,
                format!(
                    "cannot write {}, nor take back the change to {}",
                    old.name,
                    stuck.join(", ")
                ),
            ),
        });
    }
    Ok(())
}

/// `false` if the file no longer holds the old text.
fn replace(path: &Path, old: &File, new: &File) -> Result<bool, Refusal> {
    atomic::replace(path, &old.source.text, &new.source.text).map_err(|error| {
        let status = if error.kind() == ErrorKind::PermissionDenied { 403 } else { 500 };
        refuse(status, format!("cannot write {}: {error}", old.name))
    })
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
    if file.trees()[index].version != *version {
        return Ok(Some(Outcome::Conflict(Some((file.clone(), index)))));
    }
    file.require_parsed(index).map(|()| None)
}
