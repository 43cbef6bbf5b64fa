//! Renames a tree and all that certainly means it, on disk and in unsaved edits.

use std::path::PathBuf;
use std::sync::Arc;

use bt_compiler::draft::Draft;
use serde::{Deserialize, Serialize};

use super::Change;
use super::overlay::{At, Overlay};
use super::uses::{self, Use, Uses};
use crate::edit::save;
use crate::edit::tree::Shown;
use crate::edit::workspace::{File, Snapshot, Workspace};
use crate::project::place;
use crate::server::http::{Refusal, refuse};

/// So that one long line cannot fill the page.
const MAX_QUOTED_CHARS: usize = 160;

#[derive(Deserialize)]
pub struct Request {
    target: Target,
    /// Without it, the uses are only listed.
    name: Option<String>,
    #[serde(default)]
    unsaved: Vec<Change>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Target {
    Id(String),
    /// A tree that has never been saved, by its place in `unsaved`.
    Draft(usize),
}

#[derive(Serialize)]
pub struct Plan {
    uses: Vec<Listed>,
    objection: Option<String>,
    /// All the files, as they are to be.
    #[serde(skip)]
    files: Vec<Arc<File>>,
    #[serde(skip)]
    drafts: Vec<Option<Draft>>,
}

#[derive(Clone, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
struct Listed {
    file: String,
    /// `None` if it is only in unsaved edits.
    line: Option<usize>,
    text: String,
    tree: Option<String>,
    is_own: bool,
    doubt: Option<&'static str>,
}

#[derive(Serialize)]
pub struct Renamed<'a> {
    uses: &'a [Listed],
    trees: Vec<Rewritten<'a>>,
    /// Each of the unsaved drafts, if it changes or its tree on disk does.
    drafts: &'a [Option<Draft>],
}

#[derive(Serialize)]
struct Rewritten<'a> {
    was: &'a str,
    version: &'a str,
    tree: Shown<'a>,
}

pub fn plan(snapshot: &Snapshot, request: &Request) -> Result<Plan, Refusal> {
    let overlay = Overlay::of(snapshot).with(&request.unsaved);
    let (saved, edited) = locate(snapshot, &overlay, &request.target)?;
    let old = &overlay.files[edited.0].trees()[edited.1].written.name;
    let objection = request.name.as_deref().and_then(|name| objection(old, name));
    let name = request.name.as_deref().filter(|_| objection.is_none());
    let libraries = uses::libraries(&overlay.files[edited.0]);
    let find = |files, at| Uses::find(files, at, name.unwrap_or(old), &libraries);
    let on_disk = saved.map(|at| find(&snapshot.files, at));
    let unsaved = (!request.unsaved.is_empty()).then(|| find(&overlay.files, edited));

    let mut listed: Vec<_> =
        on_disk.iter().flat_map(|it| &it.all).map(|it| list(&snapshot.files, it, saved)).collect();
    listed.dedup();
    let in_drafts = unsaved.iter().flat_map(|it| &it.all).filter(|it| {
        let tree = overlay.files[it.file].index_at(it.range.start);
        tree.is_some_and(|tree| overlay.places.contains(&Some((it.file, tree))))
    });
    for found in in_drafts.map(|it| list(&overlay.files, it, Some(edited))) {
        if !listed.iter().any(|it| *it == Listed { line: it.line, ..found.clone() }) {
            listed.push(Listed { line: None, ..found });
        }
    }
    let skipped = request.unsaved.iter().zip(&overlay.places).filter(|(_, at)| at.is_none());
    listed.extend(skipped.filter_map(|(change, _)| unreadable(snapshot, change, old)));

    let mut plan = Plan { uses: listed, objection, files: Vec::new(), drafts: Vec::new() };
    if name.is_none() {
        return Ok(plan);
    }
    let renamed = |uses: Option<Uses>| uses.map_or(Ok(snapshot.files.clone()), |it| it.renamed());
    match renamed(on_disk).and_then(|files| Ok((files, renamed(unsaved)?))) {
        Err(cause) => plan.objection = Some(cause),
        Ok((files, edited)) => {
            let draft = |&(file, index): &At| {
                let (before, after) =
                    (&overlay.files[file].trees()[index], &edited[file].trees()[index]);
                let is_rewritten = overlay.on_disk((file, index)).is_some_and(|saved| {
                    files[file].trees().iter().all(|tree| tree.version != saved.version)
                });
                after
                    .written
                    .draft
                    .clone()
                    .ok()
                    .filter(|_| is_rewritten || before.version != after.version)
            };
            plan.drafts = overlay.places.iter().map(|at| draft(at.as_ref()?)).collect();
            plan.files = files;
        }
    }
    Ok(plan)
}

impl Plan {
    /// Gives the paths that have changed.
    pub fn write(
        &self,
        workspace: &Workspace,
        snapshot: &Snapshot,
    ) -> Result<Vec<PathBuf>, Refusal> {
        if self.files.is_empty() {
            return Err(refuse(422, self.objection.as_deref().unwrap_or("`name` is missing")));
        }
        let changed: Vec<_> = self.changed(snapshot).collect();
        save::write_all(workspace, &changed)?;
        Ok(changed.iter().map(|(old, _)| old.source.path.clone()).collect())
    }

    pub fn answer<'a>(&'a self, snapshot: &'a Snapshot) -> Renamed<'a> {
        let trees = self.changed(snapshot).flat_map(|(old, new)| {
            let pairs = old.trees().iter().zip(new.trees()).enumerate();
            let changed = pairs.filter(|(_, (a, b))| (&a.id, &a.version) != (&b.id, &b.version));
            changed.map(|(index, (was, _))| Rewritten {
                was: &was.id,
                version: &was.version,
                tree: new.shown(index),
            })
        });
        Renamed { uses: &self.uses, trees: trees.collect(), drafts: &self.drafts }
    }

    fn changed<'a>(&'a self, snapshot: &'a Snapshot) -> impl Iterator<Item = (&'a File, &'a File)> {
        let pairs = snapshot.files.iter().zip(&self.files);
        pairs.filter(|(old, new)| !Arc::ptr_eq(old, new)).map(|(old, new)| (&**old, &**new))
    }
}

/// The tree's place on disk, if it has one, and among the unsaved edits.
fn locate(
    snapshot: &Snapshot,
    overlay: &Overlay,
    target: &Target,
) -> Result<(Option<At>, At), Refusal> {
    match target {
        Target::Id(id) => {
            let (file, index) = snapshot.tree(id)?;
            file.require_parsed(index)?;
            let at = (snapshot.position(file), index);
            Ok((Some(at), overlay.moved(at)))
        }
        Target::Draft(index) => match overlay.places.get(*index) {
            Some(Some(at)) => Ok((None, *at)),
            _ => Err(refuse(422, "this tree cannot be read until its problems are mended")),
        },
    }
}

fn objection(old: &str, name: &str) -> Option<String> {
    // `gen` is a keyword since the 2024 edition, which `syn` does not assume.
    let is_word = name != "gen" && syn::parse_str::<syn::Ident>(name).is_ok_and(|it| it == name);
    match is_word {
        false => {
            Some(format!("`{name}` is no name: a name is one word, and not a keyword of Rust"))
        }
        true => (name == old).then(|| format!("it is named `{name}` already")),
    }
}

fn list(files: &[Arc<File>], Use { file, range, doubt }: &Use, target: Option<At>) -> Listed {
    let (index, file) = (*file, &files[*file]);
    let text = &file.source.text;
    let start = text[..range.start].rfind('\n').map_or(0, |at| at + 1);
    let line = text[start..].lines().next().unwrap_or_default().trim_start_matches('\u{feff}');
    let tree = file.index_at(range.start);
    Listed {
        file: file.name.clone(),
        line: Some(place(text, range.start).0),
        text: line.trim().chars().take(MAX_QUOTED_CHARS).collect(),
        tree: tree.map(|tree| file.trees()[tree].written.name.clone()),
        is_own: tree.is_some_and(|tree| target == Some((index, tree))),
        doubt: *doubt,
    }
}

/// For edits that cannot be printed, and that may have the name.
fn unreadable(snapshot: &Snapshot, change: &Change, name: &str) -> Option<Listed> {
    let has_name =
        |text: &str| text.split(|it: char| !it.is_alphanumeric() && it != '_').any(|it| it == name);
    let node = change.draft.nodes().find(|it| has_name(&it.arguments) || has_name(&it.r#type))?;
    Some(Listed {
        file: change.place(snapshot).map(|it| it.file.name.clone()).unwrap_or_default(),
        line: None,
        text: format!("{} {}", node.kind, node.arguments).chars().take(MAX_QUOTED_CHARS).collect(),
        tree: Some(change.draft.name.clone()),
        is_own: false,
        doubt: Some("these edits cannot be read until their problems are mended"),
    })
}
