//! The trees that can be drawn, and which of them the user means.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};
use bt_compiler::outline::Node;

use crate::project::{self, Entry, Index, Problem, Scan, Selection, Source, Unreadable};

pub struct Catalog {
    files: Vec<PathBuf>,
    sources: Vec<Source>,
    unreadable: Vec<Unreadable>,
    pub index: Index,
}

impl Catalog {
    pub fn read(selection: &Selection) -> Result<Self> {
        let path = &selection.path;
        let Scan { sources, unreadable } = selection.scan()?;
        let index = Index::of(&sources);
        let is_empty =
            index.entries.is_empty() && index.unparsed.is_empty() && unreadable.is_empty();
        ensure!(!is_empty, "there is no `behavior_tree!` in {}", path.display());
        let mut files = project::rust_files(path)?;
        // A member of a workspace may lie outside its folder.
        files.extend(sources.iter().map(|it| &it.path).filter(|it| !it.starts_with(path)).cloned());
        Ok(Self { files, sources, unreadable, index })
    }

    /// Whether `path` is one of the source files, or a link to one.
    pub fn has_read(&self, path: &Path) -> bool {
        // The comparison opens the path, which on a named pipe would wait for a writer.
        path.is_file()
            && self.files.iter().any(|file| same_file::is_same_file(file, path).unwrap_or(false))
    }

    /// The tree that the user named, or all of them.
    pub fn choose(&self, wanted: Option<&str>) -> Result<Vec<&Entry>> {
        let unparsed = self.index.unparsed.iter().map(|problem| self.describe(problem));
        let mistakes: Vec<_> =
            self.unreadable.iter().map(ToString::to_string).chain(unparsed).collect();
        let Some(wanted) = wanted else {
            ensure!(mistakes.is_empty(), "{}", mistakes.join("\n"));
            return Ok(self.index.entries.iter().collect());
        };
        let mut modules: Vec<_> = wanted.split("::").collect();
        let name = modules.pop().unwrap_or_default();
        let from_root = modules.first() == Some(&"crate");
        let modules = &modules[usize::from(from_root)..];
        let mut found: Vec<_> = self.index.named(name).filter(|it| it.is_within(modules)).collect();
        if (from_root || !modules.is_empty()) && found.iter().any(|it| it.scope == modules) {
            found.retain(|it| it.scope == modules);
        }
        match found.as_slice() {
            [] => {
                let names = self.index.entries.iter().map(|it| format!("\n  {}", self.title(it)));
                // The tree may be in what could not be read.
                let mistakes = mistakes.iter().map(|mistake| format!("\n{mistake}"));
                let list: String = names.chain(mistakes).collect();
                bail!("there is no tree named `{wanted}`; the trees are:{list}")
            }
            // No name tells apart the trees of one scope, such as those under `#[cfg]`.
            [first, rest @ ..] if rest.iter().all(|it| it.scope == first.scope) => Ok(found),
            _ => {
                let line = |it: &&Entry| format!("\n  {} at {}", self.title(it), self.place_of(it));
                let list: String = found.iter().map(line).collect();
                bail!("several trees are named `{wanted}`; choose one of:{list}")
            }
        }
    }

    /// Its name, with its path if another tree has the same name.
    pub fn title(&self, entry: &Entry) -> String {
        match self.index.named(&entry.tree.name).nth(1) {
            None => entry.tree.name.clone(),
            Some(_) if entry.scope.is_empty() => format!("crate::{}", entry.tree.name),
            Some(_) => format!("{}::{}", entry.scope.join("::"), entry.tree.name),
        }
    }

    /// Fails with the syntax errors of the tree's block, if the tree could not be parsed.
    pub fn root<'a>(&self, entry: &'a Entry) -> Result<&'a Node> {
        entry.tree.root.as_ref().ok_or_else(|| {
            let mistakes = self.index.unparsed[entry.unparsed.clone()].iter();
            anyhow!("{}", mistakes.map(|it| self.describe(it)).collect::<Vec<_>>().join("\n"))
        })
    }

    fn describe(&self, Problem { source, range, message, .. }: &Problem) -> String {
        format!("{}: {message}", self.sources[*source].locate(range.start))
    }

    fn place_of(&self, entry: &Entry) -> String {
        self.sources[entry.source].locate(entry.tree.span.byte_range().start)
    }
}
