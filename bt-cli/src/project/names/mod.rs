//! What a path means, by Rust's rules for `mod` and `use`. Wherever another crate, a macro or a
//! `#[cfg]` could decide, the meaning is unknown.

mod items;
mod modules;
mod search;

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use bt_compiler::outline::Tree;

use super::Source;
pub use search::Mention;
use search::Search;

/// How many names are looked up for one path. Only a circle of `use` items needs more.
const MAX_STEPS: usize = 256;

type ScopeId = usize;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    /// An index into the entries.
    Tree(usize),
    /// The type of that tree's blackboard.
    Blackboard(usize),
    /// A struct or an enum.
    NoTree,
    Module(ScopeId),
    Unknown,
}

#[derive(Default)]
pub struct Names {
    scopes: Vec<Scope>,
    /// The scope around each `behavior_tree!`, by its source and the byte of its bracket.
    blocks: HashMap<(usize, usize), ScopeId>,
    /// The roots of the libraries that any file may name.
    libraries: HashMap<String, ScopeId>,
    search: Search,
}

/// A module, or the inside of some other brackets.
#[derive(Default)]
struct Scope {
    parent: Option<ScopeId>,
    is_module: bool,
    is_crate: bool,
    is_in_macro: bool,
    /// It may have items that were not read.
    is_partial: bool,
    items: HashMap<String, Item>,
    /// Names given to macros, which may declare them.
    macro_arguments: HashSet<String>,
    globs: Vec<Glob>,
}

struct Item {
    is_public: bool,
    target: Target,
}

enum Target {
    Is(Meaning),
    Import(Vec<String>),
}

/// A `use path::*`.
struct Glob {
    is_public: bool,
    path: Vec<String>,
    module: Option<ScopeId>,
}

enum Lookup<'a> {
    Found(ScopeId, &'a Target),
    Absent,
    Unsure,
}

impl Names {
    /// It notes the [mentions](Self::mentions) of `words`. A library is a name and a root file.
    pub fn of(sources: &[Source], words: &[String], libraries: &[(String, PathBuf)]) -> Self {
        let mut names = Self { search: Search::of(words), ..Self::default() };
        let files: Vec<_> =
            sources.iter().enumerate().map(|(at, it)| names.read(at, &it.text)).collect();
        names.join_files(sources, &files);
        for (name, root) in libraries {
            let source = sources.iter().position(|source| source.path == *root);
            names.libraries.extend(source.map(|source| (name.clone(), files[source].scope)));
        }
        names
    }

    /// `None` if the block is only quoted, and so is not code.
    pub fn around_block(&self, source: usize, offset: usize) -> Option<ScopeId> {
        self.blocks.get(&(source, offset)).copied()
    }

    pub fn add_tree(&mut self, scope: ScopeId, tree: &Tree, id: usize) {
        self.declare(scope, &tree.name, tree.is_public, Target::Is(Meaning::Tree(id)));
    }

    pub fn add_blackboard(&mut self, scope: ScopeId, name: &str, tree: &Tree, id: usize) {
        self.declare(scope, name, tree.is_public, Target::Is(Meaning::Blackboard(id)));
    }

    /// For when all is declared. The path of one glob may lead through another.
    pub fn follow_globs(&mut self) {
        let globs = |(id, scope): (_, &Scope)| (0..scope.globs.len()).map(move |glob| (id, glob));
        let mut pending: Vec<_> = self.scopes.iter().enumerate().flat_map(globs).collect();
        loop {
            let before = pending.len();
            pending.retain(|&(scope, glob)| {
                let meaning = self.resolve(scope, &self.scopes[scope].globs[glob].path);
                let Meaning::Module(module) = meaning else { return true };
                self.scopes[scope].globs[glob].module = Some(module);
                false
            });
            if pending.len() == before {
                return;
            }
        }
    }

    pub fn resolve(&self, scope: ScopeId, path: &[String]) -> Meaning {
        self.follow(scope, path).unwrap_or(Meaning::Unknown)
    }

    fn follow(&self, mut scope: ScopeId, path: &[String]) -> Option<Meaning> {
        let mut rest: Vec<_> = path.iter().rev().collect();
        let mut starts_path = true;
        for _ in 0..MAX_STEPS {
            let Some(name) = rest.pop() else { return Some(Meaning::Module(scope)) };
            let mut modules = self.outward(scope).filter(|&it| self.scopes[it].is_module);
            let library = self.libraries.get(name).filter(|_| starts_path);
            starts_path = false;
            scope = match name.as_str() {
                "crate" => modules.find(|&it| self.scopes[it].is_crate)?,
                "self" => modules.next()?,
                "super" => modules.nth(1)?,
                name => match self.look_outward(scope, unraw(name)) {
                    None => *library?,
                    Some((owner, Target::Import(path))) => {
                        rest.extend(path.iter().rev());
                        starts_path = true;
                        owner
                    }
                    Some((_, Target::Is(Meaning::Module(module)))) => *module,
                    Some((_, Target::Is(meaning))) => return rest.is_empty().then_some(*meaning),
                },
            };
        }
        None
    }

    /// Through the blocks around, as far as their module.
    fn look_outward(&self, scope: ScopeId, name: &str) -> Option<(ScopeId, &Target)> {
        for scope in self.outward(scope) {
            match self.look_in(scope, name) {
                Lookup::Found(owner, target) => return Some((owner, target)),
                Lookup::Absent if !self.scopes[scope].is_module => {}
                Lookup::Absent | Lookup::Unsure => break,
            }
        }
        None
    }

    /// Among a scope's own items, and then those that its globs bring in.
    fn look_in(&self, start: ScopeId, name: &str) -> Lookup<'_> {
        let (mut found, mut is_unsure) = (None, false);
        let (mut pending, mut seen) = (vec![(start, start)], HashSet::from([start]));
        while let Some((id, importer)) = pending.pop() {
            let scope = &self.scopes[id];
            let is_inside = |inner| self.outward(inner).any(|it| it == id);
            let is_visible = |is_public| is_public || (is_inside(importer) && is_inside(start));
            if let Some(item) = scope.items.get(name) {
                // Two can only be told apart by `#[cfg]`.
                if is_visible(item.is_public) && found.replace((id, &item.target)).is_some() {
                    return Lookup::Unsure;
                }
            } else if scope.is_partial || scope.macro_arguments.contains(name) {
                is_unsure = true;
            } else {
                for glob in scope.globs.iter().filter(|glob| is_visible(glob.is_public)) {
                    is_unsure |= glob.module.is_none();
                    pending.extend(glob.module.filter(|&it| seen.insert(it)).map(|it| (it, id)));
                }
            }
        }
        match found {
            Some((owner, target)) => Lookup::Found(owner, target),
            None if is_unsure => Lookup::Unsure,
            None => Lookup::Absent,
        }
    }

    fn outward(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&scope| self.scopes[scope].parent)
    }

    fn add_scope(&mut self, scope: Scope) -> ScopeId {
        self.scopes.push(scope);
        self.scopes.len() - 1
    }

    /// Of two items with one name, neither is known to be meant.
    fn declare(&mut self, scope: ScopeId, name: &str, is_public: bool, target: Target) {
        let twins = Item { is_public: true, target: Target::Is(Meaning::Unknown) };
        let entry = self.scopes[scope].items.entry(unraw(name).to_owned());
        entry.and_modify(|item| *item = twins).or_insert(Item { is_public, target });
    }
}

fn unraw(name: &str) -> &str {
    name.strip_prefix("r#").unwrap_or(name)
}
