//! A draft from the page: the file that it would make, and what would be wrong with it.

pub mod delete;
mod overlay;
pub mod rename;
mod uses;

use std::sync::Arc;

use bt_compiler::draft::{self, Draft, Flaw};
use serde::{Deserialize, Serialize};

use super::reach;
use super::tree::Tree;
use super::workspace::{File, Snapshot};
use crate::project::survey;
use crate::server::http::{Refusal, refuse};
use overlay::Overlay;

/// A draft that replaces the tree with this `id` or, without an `id`, is added to `file`.
#[derive(Deserialize)]
pub struct Change {
    pub id: Option<String>,
    pub version: Option<String>,
    file: Option<String>,
    pub draft: Draft,
    /// The unsaved edits of other trees, which a check takes as saved.
    #[serde(default)]
    others: Vec<Change>,
}

#[derive(Default, Serialize)]
pub struct Verdict {
    problems: Vec<Flaw>,
    warnings: Vec<Warning>,
    links: Vec<Link>,
    text: Option<String>,
    saveable: bool,
}

#[derive(Serialize)]
struct Warning {
    node: Option<usize>,
    name: &'static str,
    message: String,
    mend: String,
}

#[derive(Serialize)]
struct Link {
    node: usize,
    tree: String,
}

/// Where a draft goes.
pub struct Place<'a> {
    pub file: &'a Arc<File>,
    /// The tree that it replaces.
    pub index: Option<usize>,
}

impl Change {
    pub fn place<'a>(&self, snapshot: &'a Snapshot) -> Result<Place<'a>, Refusal> {
        match (&self.id, &self.file) {
            (Some(id), _) => snapshot.tree(id).map(|(file, at)| Place { file, index: Some(at) }),
            (None, Some(name)) => Ok(Place { file: snapshot.file(name)?, index: None }),
            (None, None) => Err(refuse(400, "give a tree's `id`, or the `file` for a new tree")),
        }
    }
}

impl Place<'_> {
    /// The file as it would be, and the draft's place among its trees.
    pub fn apply(&self, draft: &Draft) -> Result<(File, usize), Vec<Flaw>> {
        let flaw = |message| vec![Flaw { node: None, message }];
        let (text, old) = (&self.file.source.text, self.file.trees());
        let edited = self.file.with_text(match self.index {
            Some(index) => draft::replace(text, &old[index].written, draft)?,
            None => draft::append(text, draft)?,
        });
        let new = edited.trees();
        let is_same = |a: &Tree, b: &Tree| {
            (&a.written.name, &a.written.scope) == (&b.written.name, &b.written.scope)
        };
        let index = (self.index)
            .unwrap_or_else(|| old.iter().zip(new).take_while(|(a, b)| is_same(a, b)).count());
        if new.len() != old.len() + usize::from(self.index.is_none())
            || new[index].written.draft.is_err()
        {
            return Err(flaw(format!("this tree would not read back from {}", edited.name)));
        }
        // Trees under different `#[cfg]`s may share a name already.
        let keeps_name = self.index.is_some() && is_same(&old[index], &new[index]);
        if !keeps_name && old.iter().any(|other| is_same(other, &new[index])) {
            let name = &new[index].written.name;
            return Err(flaw(format!("{} already has a tree named `{name}`", edited.name)));
        }
        Ok((edited, index))
    }
}

pub fn check(snapshot: &Snapshot, change: &Change) -> Result<Verdict, Refusal> {
    let mut overlay = Overlay::of(snapshot);
    if let Err(problems) = overlay.apply(change)? {
        return Ok(Verdict { problems, ..Verdict::default() });
    }
    let overlay = overlay.with(&change.others);
    let (file, index) = overlay.places[0].expect("it was applied");
    let files: Vec<&File> = overlay.files.iter().map(|file| &**file).collect();
    let edited = files[file];
    let tree = &edited.trees()[index];
    let found = survey(&reach::sources(&files, [tree].into_iter()));

    let is_here =
        |source: usize, offset: usize| source == file && tree.written.range.contains(&offset);
    let problems = (found.problems.into_iter())
        .filter(|it| is_here(it.source, it.range.start))
        .map(|it| Flaw { node: tree.written.node_at(it.range.start), message: it.message });
    let warnings = (found.warnings.into_iter())
        .filter(|it| is_here(it.source, it.found.range.start))
        .map(|it| Warning {
            node: tree.written.node_at(it.found.range.start),
            name: it.found.suspicion.name(),
            message: it.found.message,
            mend: it.found.mend,
        });
    let links = found.links.iter().filter(|it| is_here(it.source, it.offset)).filter_map(|it| {
        let target = overlay.on_disk((it.target, files[it.target].index_at(it.target_offset)?))?;
        Some(Link { node: tree.written.node_at(it.offset)?, tree: target.id.clone() })
    });
    Ok(Verdict {
        problems: problems.collect(),
        warnings: warnings.collect(),
        links: links.collect(),
        text: Some(edited.source.text[tree.written.range.clone()].to_owned()),
        saveable: true,
    })
}
