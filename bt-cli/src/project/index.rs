//! Every tree in some files, and which of them each `subtree` means.

use std::collections::HashMap;
use std::ops::Range;
use std::path::PathBuf;

use bt_compiler::outline::{self, Tree};

use super::names::{Meaning, Mention, Names};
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

/// A word in the code, as seen from one tree.
pub struct Sighting {
    pub source: usize,
    pub range: Range<usize>,
    /// Whether its path leads to the tree or to its blackboard's type. `None` if that is unknown.
    pub means_tree: Option<bool>,
    /// Why it may not mean what its path does.
    pub doubt: Option<&'static str>,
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
        let mut names = Names::of(sources, &[], &[]);
        let (mut index, homes) = Self::read(sources, &mut names);
        names.follow_globs();
        for (entry, home) in index.entries.iter_mut().zip(homes) {
            entry.meanings =
                entry.tree.calls.iter().map(|it| names.resolve(home, &it.path)).collect();
        }
        index
    }

    /// Each place that has one of `words`, and whether anything beside the tree in those bytes of
    /// that source has its name or its blackboard's. It needs a large stack.
    ///
    /// A library is a name and a root file. `blackboard_at` names the type of the blackboard of the
    /// tree at a byte of a source, if it has one.
    pub fn sight(
        sources: &[Source],
        (own_source, bytes): (usize, &Range<usize>),
        words: &[String],
        libraries: &[(String, PathBuf)],
        blackboard_at: impl Fn(usize, usize) -> Option<String>,
    ) -> (Vec<Sighting>, bool) {
        let mut names = Names::of(sources, words, libraries);
        let (index, homes) = Self::read(sources, &mut names);
        let (mut own, mut own_names) = (None, Vec::new());
        for (id, (Entry { tree, source, .. }, home)) in index.entries.iter().zip(homes).enumerate()
        {
            let name = tree.span.byte_range();
            let blackboard = blackboard_at(*source, name.start);
            if let Some(blackboard) = &blackboard {
                names.add_blackboard(home, blackboard, tree, id);
            }
            if *source == own_source && bytes.contains(&name.start) {
                own = Some((id, name));
                own_names.extend(
                    blackboard.into_iter().chain([tree.name.clone()]).map(|it| (home, [it])),
                );
            }
        }
        names.follow_globs();
        let sighting = |Mention { source, range, meaning, doubt }| {
            let means_tree = match (meaning, &own) {
                (_, Some((_, name))) if (source, &range) == (own_source, name) => Some(true),
                (Meaning::Unknown, _) => None,
                (Meaning::Tree(id) | Meaning::Blackboard(id), Some((own, _))) => Some(id == *own),
                _ => Some(false),
            };
            Sighting { source, range, means_tree, doubt }
        };
        let has_twin =
            own_names.iter().any(|(home, name)| names.resolve(*home, name) == Meaning::Unknown);
        (names.mentions().into_iter().map(sighting).collect(), has_twin)
    }

    /// Also gives the scope of each tree.
    fn read(sources: &[Source], names: &mut Names) -> (Self, Vec<usize>) {
        let (mut index, mut homes) = (Self::default(), Vec::new());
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
        (index, homes)
    }

    pub fn named(&self, name: &str) -> impl Iterator<Item = &Entry> {
        self.by_name.get(name).into_iter().flatten().map(|&id| &self.entries[id])
    }

    /// The tree that a call runs or, where that is not certain, those that its path suggests. A
    /// suggestion is good enough to draw or to go to, but not to find fault with.
    pub fn candidates(&self, caller: &Entry, call: usize) -> Vec<&Entry> {
        match caller.meanings[call] {
            Meaning::Tree(id) => vec![&self.entries[id]],
            Meaning::NoTree | Meaning::Blackboard(_) | Meaning::Module(_) => Vec::new(),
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
