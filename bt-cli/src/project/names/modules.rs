//! Joins files into crates.

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};

use super::items::{Child, File, Location};
use super::{Meaning, Names, Scope, ScopeId, Target};
use crate::project::Source;

/// Cargo makes a crate of each file in these.
const CRATE_FOLDERS: [&str; 4] = ["benches", "bin", "examples", "tests"];

type Modules = HashMap<PathBuf, ScopeId>;

impl Names {
    pub(super) fn join_files(&mut self, sources: &[Source], files: &[File]) {
        let paths: Vec<_> = sources.iter().map(|source| normal(&source.path)).collect();
        let mut modules: Modules =
            paths.iter().cloned().zip(files.iter().map(|it| it.scope)).collect();
        for (path, file) in paths.iter().zip(files) {
            for child in &file.children {
                let module = places(path, child).iter().find_map(|it| modules.get(it).copied());
                let meaning = module.map_or(Meaning::Unknown, Meaning::Module);
                self.declare(child.scope, &child.name, child.is_public, Target::Is(meaning));
                if let Some(module) = module {
                    self.set_parent(module, child.scope);
                }
            }
        }
        for (path, file) in paths.iter().zip(files) {
            let scope = &mut self.scopes[file.scope];
            scope.is_crate = scope.parent.is_none() && (file.has_main || is_crate(path));
        }
        for (path, file) in paths.iter().zip(files) {
            self.adopt(file.scope, path, &mut modules);
        }
    }

    /// A file that two crates share is checked as part of the first.
    fn set_parent(&mut self, module: ScopeId, parent: ScopeId) {
        if self.outward(parent).all(|it| it != module) {
            self.scopes[module].parent.get_or_insert(parent);
        }
    }

    /// Places a file by its path if no `mod` was found for it, as when only part of a crate is read.
    fn adopt(&mut self, mut module: ScopeId, file: &Path, modules: &mut Modules) {
        let own = if file.ends_with("mod.rs") {
            file.with_file_name("")
        } else {
            file.with_extension("")
        };
        for (path, folder) in own.ancestors().zip(own.ancestors().skip(1)) {
            if self.scopes[module].is_crate || self.scopes[module].parent.is_some() {
                return;
            }
            let owners = ["mod.rs", "lib.rs", "main.rs"].map(|name| folder.join(name));
            let mut owners = owners.into_iter().chain([folder.with_extension("rs")]);
            let parent = owners.find_map(|it| modules.get(&it).copied()).unwrap_or_else(|| {
                let is_crate = folder.ends_with("src");
                let unread =
                    Scope { is_module: true, is_crate, is_partial: true, ..Scope::default() };
                *modules.entry(folder.join("mod.rs")).or_insert(self.add_scope(unread))
            });
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if !self.scopes[parent].items.contains_key(&*name) {
                self.declare(parent, &name, false, Target::Is(Meaning::Module(module)));
            }
            self.set_parent(module, parent);
            module = parent;
        }
    }
}

fn is_crate(file: &Path) -> bool {
    let folder = file.with_file_name("");
    file.ends_with("lib.rs")
        || file.ends_with("main.rs")
        || (!file.ends_with("mod.rs") && CRATE_FOLDERS.iter().any(|name| folder.ends_with(name)))
}

/// Where the file of a module may be, likeliest first.
fn places(parent: &Path, child: &Child) -> Vec<PathBuf> {
    // The second is for a `mod.rs`, the root of a crate, and a file that a `#[path]` names.
    let folders = [parent.with_extension(""), parent.with_file_name("")];
    let is_at_top = child.folder.as_os_str().is_empty();
    let skips_first = ["mod.rs", "lib.rs", "main.rs"].iter().any(|name| parent.ends_with(name))
        || (is_at_top && matches!(child.location, Location::Path(_)));
    let folders = folders.iter().skip(skips_first.into()).map(|it| it.join(&child.folder));
    match &child.location {
        Location::ByName => folders
            .map(|folder| folder.join(&child.name))
            .flat_map(|path| [path.with_extension("rs"), path.join("mod.rs")])
            .collect(),
        Location::Path(path) => folders.map(|folder| normal(&folder.join(path))).collect(),
        Location::Unknown => Vec::new(),
    }
}

/// Absolute, and without `..`.
fn normal(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for part in std::path::absolute(path).as_deref().unwrap_or(path).components() {
        if part != Component::ParentDir || !normal.pop() {
            normal.push(part);
        }
    }
    normal
}
