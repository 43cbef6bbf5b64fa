//! The trees under a path, and which of them a name means.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use bt_compiler::Mistake;
use bt_compiler::outline::{self, Node};

use crate::project::{self, Scan, Source};

#[derive(Default)]
pub struct Catalog {
    files: Vec<PathBuf>,
    entries: Vec<Entry>,
    by_name: HashMap<String, Vec<usize>>,
    mistakes: Vec<String>,
}

pub struct Entry {
    pub name: String,
    /// The modules and functions around it, going by the names of folders and files.
    scope: Vec<String>,
    file: usize,
    place: String,
    /// The error is the text of its block's mistakes.
    pub root: Result<Node, String>,
}

impl Entry {
    fn full_name(&self) -> String {
        self.scope.iter().map(|name| format!("{name}::")).collect::<String>() + &self.name
    }

    /// Other names may come between, since a module may export what is deeper inside it.
    fn is_within(&self, modules: &[impl AsRef<str>]) -> bool {
        let mut scope = self.scope.iter();
        modules.iter().all(|module| scope.any(|name| name == module.as_ref()))
    }
}

impl Catalog {
    pub fn read(path: &Path) -> Result<Self> {
        let Scan { sources, unreadable } = project::scan(path)?;
        let mistakes = unreadable.iter().map(ToString::to_string).collect();
        let mut catalog = Self { files: project::rust_files(path)?, mistakes, ..Self::default() };
        sources.iter().enumerate().for_each(|(file, source)| catalog.add_file(file, source));
        let is_empty = catalog.entries.is_empty() && catalog.mistakes.is_empty();
        ensure!(!is_empty, "there is no `behavior_tree!` in {}", path.display());
        Ok(catalog)
    }

    fn add_file(&mut self, file: usize, source: &Source) {
        if !source.text.contains("behavior_tree") {
            return;
        }
        let place = |offset: usize| {
            let (line, column) = project::place(&source.text, offset);
            format!("{}:{line}:{column}", source.path.display())
        };
        let describe =
            |mistake: &Mistake| format!("{}: {}", place(mistake.range.start), mistake.message);
        let blocks = outline::blocks(&source.text).unwrap_or_else(|mistake| {
            self.mistakes.push(describe(&mistake));
            Vec::new()
        });
        for block in blocks {
            let mistakes: Vec<_> = block.mistakes.iter().map(describe).collect();
            for tree in block.trees {
                self.by_name.entry(tree.name.clone()).or_default().push(self.entries.len());
                self.entries.push(Entry {
                    name: tree.name,
                    scope: [&source.module[..], &block.scope].concat(),
                    file,
                    place: place(tree.span.byte_range().start),
                    root: tree.root.ok_or_else(|| mistakes.join("\n")),
                });
            }
            self.mistakes.extend(mistakes);
        }
    }

    /// Also under another name, through a link.
    pub fn has_read(&self, path: &Path) -> bool {
        // The comparison opens the path, which on a named pipe would wait for a writer.
        path.is_file()
            && self.files.iter().any(|file| same_file::is_same_file(file, path).unwrap_or(false))
    }

    /// The tree that the user named, or all of them.
    pub fn choose(&self, wanted: Option<&str>) -> Result<Vec<&Entry>> {
        let Some(wanted) = wanted else {
            ensure!(self.mistakes.is_empty(), "{}", self.mistakes.join("\n"));
            return Ok(self.entries.iter().collect());
        };
        let mut modules: Vec<_> = wanted.split("::").collect();
        let name = modules.pop().unwrap_or_default();
        let from_root = modules.first() == Some(&"crate");
        let modules = &modules[usize::from(from_root)..];
        let mut found: Vec<_> = self.named(name).filter(|it| it.is_within(modules)).collect();
        if (from_root || !modules.is_empty()) && found.iter().any(|it| it.scope == modules) {
            found.retain(|it| it.scope == modules);
        }
        match found.as_slice() {
            [] => {
                let names = self.entries.iter().map(|it| format!("\n  {}", self.title(it)));
                // The tree may be in what could not be read.
                let mistakes = self.mistakes.iter().map(|mistake| format!("\n{mistake}"));
                let list: String = names.chain(mistakes).collect();
                bail!("there is no tree named `{wanted}`; the trees are:{list}")
            }
            // No name tells apart the trees of one scope, such as those under `#[cfg]`.
            [first, rest @ ..] if rest.iter().all(|it| it.scope == first.scope) => Ok(found),
            _ => {
                let line = |it: &&Entry| format!("\n  {} at {}", self.title(it), it.place);
                let list: String = found.iter().map(line).collect();
                bail!("several trees are named `{wanted}`; choose one of:{list}")
            }
        }
    }

    /// Its name, with its path if another tree has the same name.
    pub fn title(&self, entry: &Entry) -> String {
        match self.named(&entry.name).nth(1) {
            None => entry.name.clone(),
            Some(_) if entry.scope.is_empty() => format!("crate::{}", entry.name),
            Some(_) => entry.full_name(),
        }
    }

    /// The trees that a `subtree` in `caller` may mean by this path. `use` items are not read.
    pub fn resolve(&self, caller: &Entry, path: &[String]) -> Vec<&Entry> {
        let Some((name, modules)) = path.split_last() else { return Vec::new() };
        let is_relative = |word: &&String| matches!(word.as_str(), "crate" | "self" | "super");
        let (prefix, modules) = modules.split_at(modules.iter().take_while(is_relative).count());
        let innermost = prefix.iter().fold(caller.scope.len(), |depth, word| match word.as_str() {
            "crate" => 0,
            "super" => depth.saturating_sub(1),
            _ => depth,
        });
        let candidates: Vec<_> = self.named(name).filter(|it| it.is_within(modules)).collect();
        for depth in (0..=innermost).rev() {
            let scope = [&caller.scope[..depth], modules].concat();
            // A bare name from another file came through a `use`, which could point anywhere.
            let is_meant =
                |it: &&Entry| it.scope == scope && (path.len() > 1 || it.file == caller.file);
            let found: Vec<_> = candidates.iter().copied().filter(is_meant).collect();
            if !found.is_empty() {
                return found;
            }
        }
        candidates
    }

    fn named(&self, name: &str) -> impl Iterator<Item = &Entry> {
        self.by_name.get(name).into_iter().flatten().map(|&index| &self.entries[index])
    }
}
