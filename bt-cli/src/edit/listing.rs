//! All that the page lists: the trees, the files, and what a tree can be made of.

use std::collections::HashMap;

use bt_compiler::draft::{self, Draft, Entry, Offer};
use serde::Serialize;

use super::reach;
use super::sentence::first_sentence;
use super::tasks::{self, Task};
use super::tree::Tree;
use super::workspace::{File, Snapshot, Workspace};
use crate::project::{place, survey};

#[derive(Serialize)]
pub struct Project<'a> {
    name: String,
    path: String,
    folder: String,
    command: Option<&'a str>,
    palette: Vec<Offer>,
    files: Vec<&'a str>,
    tasks: Vec<Task<'a>>,
    trees: Vec<Summary<'a>>,
    unreadable: Vec<Unreadable<'a>>,
}

#[derive(Serialize)]
struct Summary<'a> {
    id: &'a str,
    name: &'a str,
    file: &'a str,
    line: usize,
    version: &'a str,
    doc: String,
    parameters: &'a [Entry],
    slots: Vec<&'a str>,
    /// The slots that a caller need not fill.
    defaults: Vec<&'a str>,
    broken: bool,
    problems: usize,
    warnings: usize,
}

#[derive(Serialize)]
struct Unreadable<'a> {
    file: String,
    line: usize,
    column: usize,
    message: &'a str,
}

pub fn project<'a>(
    workspace: &Workspace,
    snapshot: &'a Snapshot,
    command: Option<&'a str>,
) -> Project<'a> {
    let mut files: Vec<&File> = snapshot.files.iter().map(|file| &**file).collect();
    let sources = reach::sources(&files, files.iter().flat_map(|file| file.trees()));
    let found = survey(&sources);
    let problems = by_tree(snapshot, found.problems.iter().map(|it| (it.source, it.range.start)));
    let warnings =
        by_tree(snapshot, found.warnings.iter().map(|it| (it.source, it.found.range.start)));
    let trees = snapshot.files.iter().flat_map(|file| {
        let counts =
            |tree: &Tree| [&problems, &warnings].map(|it| it.get(&*tree.id).copied().unwrap_or(0));
        file.trees().iter().map(move |tree| summary(file, tree, counts(tree)))
    });
    files.retain(|file| workspace.writable(file).is_ok() && file.parsed().is_ok());
    files.sort_by_key(|file| file.trees().is_empty());
    Project {
        name: workspace.title(),
        path: workspace.path.to_string_lossy().into(),
        folder: workspace.folder.to_string_lossy().into(),
        command,
        palette: draft::palette(),
        files: files.iter().map(|file| &*file.name).collect(),
        tasks: tasks::find(&snapshot.files),
        trees: trees.collect(),
        unreadable: unreadable(workspace, snapshot),
    }
}

/// Counts places, each a file's index and a byte, by the id of the tree that they are in.
fn by_tree(
    snapshot: &Snapshot,
    places: impl Iterator<Item = (usize, usize)>,
) -> HashMap<&str, usize> {
    let mut counts = HashMap::new();
    for tree in places.filter_map(|(file, byte)| snapshot.files[file].tree_at(byte)) {
        *counts.entry(&*tree.id).or_default() += 1;
    }
    counts
}

fn summary<'a>(file: &'a File, tree: &'a Tree, [problems, warnings]: [usize; 2]) -> Summary<'a> {
    let draft = tree.written.draft.as_ref().ok();
    let notes = draft.iter().flat_map(|draft| &draft.notes.above);
    let doc = notes.filter_map(|note| note.strip_prefix("///").filter(|it| !it.starts_with('/')));
    let (mut slots, mut defaults) = (Vec::new(), Vec::new());
    for node in draft.into_iter().flat_map(Draft::nodes) {
        // The values that a slot hands over follow its name.
        let name = node.arguments.split('(').next().unwrap_or_default().trim();
        if node.kind == "slot" && !slots.contains(&name) {
            slots.push(name);
            defaults.extend((!node.children.items.is_empty()).then_some(name));
        }
    }
    Summary {
        id: &tree.id,
        name: &tree.written.name,
        file: &file.name,
        line: tree.line,
        version: &tree.version,
        doc: first_sentence(&doc.collect::<Vec<_>>().join("\n")),
        parameters: draft.map_or(&[], |draft| &draft.parameters.items),
        slots,
        defaults,
        broken: draft.is_none(),
        problems: problems.max(usize::from(draft.is_none())),
        warnings,
    }
}

fn unreadable<'a>(workspace: &Workspace, snapshot: &'a Snapshot) -> Vec<Unreadable<'a>> {
    let without_text = snapshot.unreadable.iter().map(|it| Unreadable {
        file: workspace.name_of(&it.path),
        line: it.line,
        column: it.column,
        message: &it.message,
    });
    let without_tokens = snapshot.files.iter().filter_map(|file| {
        let mistake = file.parsed().as_ref().err()?;
        let (line, column) = place(&file.source.text, mistake.range.start);
        Some(Unreadable { file: file.name.clone(), line, column, message: &mistake.message })
    });
    without_text.chain(without_tokens).collect()
}
