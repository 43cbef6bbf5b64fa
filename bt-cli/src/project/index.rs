//! Every tree in some files, and which of them each `subtree` means.

use std::collections::HashMap;
use std::ops::Range;

use bt_compiler::outline::{self, Tree};

use super::names::{Meaning, Names};
use super::{Problem, Source};

#[derive(Default)]
pub struct Index {
    pub entries: Vec<Entry>,
    /// What the parser could not read.
    pub unparsed: Vec<Problem>,
    by_name: HashMap<String, Vec<usize>>,
}

pub struct Entry {
    pub tree: Tree,
    pub source: usize,
    /// The modules and functions around it, going by the names of folders and files.
    pub scope: Vec<String>,
    /// The part of [`Index::unparsed`] that is in its block.
    pub unparsed: Range<usize>,
    /// What each of its calls names.
    pub(super) meanings: Vec<Meaning>,
}

impl Entry {
    /// Other names may come between, since a module may export what is deeper inside it.
    pub fn is_within(&self, modules: &[impl AsRef<str>]) -> bool {
        let mut scope = self.scope.iter();
        modules.iter().all(|module| scope.any(|name| name == module.as_ref()))
    }
}

impl Index {
    /// It needs a large stack.
    pub fn of(sources: &[Source]) -> Self {
        let (mut index, mut names, mut homes) = (Self::default(), Names::of(sources), Vec::new());
        for (source, Source { text, module, .. }) in sources.iter().enumerate() {
            if !text.contains("behavior_tree") {
                continue;
            }
            let blocks = outline::blocks(text).unwrap_or_else(|mistake| {
                index.unparsed.push(Problem::of(source, mistake));
                Vec::new()
            });
            for block in blocks {
                let Some(home) = names.around_block(source, block.offset) else { continue };
                let first = index.unparsed.len();
                index.unparsed.extend(block.mistakes.into_iter().map(|it| Problem::of(source, it)));
                for tree in block.trees {
                    let id = index.entries.len();
                    names.add_tree(home, &tree, id);
                    homes.push(home);
                    index.by_name.entry(tree.name.clone()).or_default().push(id);
                    index.entries.push(Entry {
                        tree,
                        source,
                        scope: [&module[..], &block.scope].concat(),
                        unparsed: first..index.unparsed.len(),
                        meanings: Vec::new(),
                    });
                }
            }
        }
        names.follow_globs();
        for (entry, home) in index.entries.iter_mut().zip(homes) {
            entry.meanings =
                entry.tree.calls.iter().map(|it| names.resolve(home, &it.path)).collect();
        }
        index
    }

    pub fn named(&self, name: &str) -> impl Iterator<Item = &Entry> {
        self.by_name.get(name).into_iter().flatten().map(|&id| &self.entries[id])
    }

    /// The tree that a call runs or, where that is not certain, those that its path suggests. A
    /// suggestion is good enough to draw or to go to, but not to find fault with.
    pub fn candidates(&self, caller: &Entry, call: usize) -> Vec<&Entry> {
        match caller.meanings[call] {
            Meaning::Tree(id) => vec![&self.entries[id]],
            Meaning::NoTree | Meaning::Module(_) => Vec::new(),
            Meaning::Unknown => self.suggested(caller, &caller.tree.calls[call].path),
        }
    }

    fn suggested(&self, caller: &Entry, path: &[String]) -> Vec<&Entry> {
        let Some((name, modules)) = path.split_last() else { return Vec::new() };
        let is_prefix = |word: &&String| matches!(word.as_str(), "" | "crate" | "self" | "super");
        let (prefix, modules) = modules.split_at(modules.iter().take_while(is_prefix).count());
        let innermost = prefix.iter().fold(caller.scope.len(), |depth, word| match word.as_str() {
            "" | "crate" => 0,
            "super" => depth.saturating_sub(1),
            _ => depth,
        });
        let candidates: Vec<_> = self.named(name).filter(|it| it.is_within(modules)).collect();
        for depth in (0..=innermost).rev() {
            let scope = [&caller.scope[..depth], modules].concat();
            // A bare name from another file came through a `use`, which could point anywhere.
            let is_meant =
                |it: &&Entry| it.scope == scope && (path.len() > 1 || it.source == caller.source);
            let found: Vec<_> = candidates.iter().copied().filter(is_meant).collect();
            if !found.is_empty() {
                return found;
            }
        }
        candidates
    }
}
