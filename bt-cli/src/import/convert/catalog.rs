//! The trees and the declared nodes of all files, and which of them a name means.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::report::{Remark, quoted};
use super::xml::{Element, PARTS};

pub struct File {
    /// Absolute, and without links.
    pub real_path: PathBuf,
    pub root: Element,
    /// Indices of files.
    pub includes: Vec<usize>,
}

impl File {
    /// Version 4 says so, and version 3 says nothing.
    pub fn is_version_3(&self) -> bool {
        self.root.attribute("BTCPP_format").is_none_or(|it| it.trim().starts_with('3'))
    }

    /// What stands in the root, and is not imported.
    pub fn strays(&self) -> impl Iterator<Item = Remark> {
        self.root.children.iter().filter_map(|element| {
            let message = match (element.name.as_str(), element.attribute("ros_pkg")) {
                ("include", Some(package)) => format!(
                    "The package {} is not searched. Add its folder to the paths.",
                    quoted(package)
                ),
                (name, _) if PARTS.contains(&name) => return None,
                (name, _) => format!("{} is left out, since it is not in a tree.", quoted(name)),
            };
            Some((element.place.clone(), message))
        })
    }
}

/// A tree, or an entry of a `TreeNodesModel`.
#[derive(Clone, Copy)]
pub struct Item<'a> {
    pub file: usize,
    pub element: &'a Element,
}

impl<'a> Item<'a> {
    pub fn id(&self) -> &'a str {
        self.element.attribute("ID").unwrap_or("BehaviorTree")
    }

    /// Those that a declaration lists, by name.
    pub fn ports(&self) -> impl Iterator<Item = (&'a str, &'a Element)> + use<'a> {
        let ports = self.element.children.iter().filter(|it| it.name.ends_with("_port"));
        ports.filter_map(|it| Some((it.attribute("name").filter(|it| is_port(it))?, it)))
    }
}

pub fn is_port(attribute: &str) -> bool {
    attribute != "name" && !attribute.starts_with('_')
}

pub struct Catalog<'a> {
    pub files: &'a [File],
    pub trees: Vec<Item<'a>>,
    /// For each tree.
    pub tree_declarations: Vec<Option<Item<'a>>>,
    trees_by_id: HashMap<&'a str, Vec<usize>>,
    /// By ID, and by whether they declare a tree.
    declarations: HashMap<(&'a str, bool), Vec<Item<'a>>>,
    /// Each tag that an ID is written with, as in `<Condition ID="IsFlying"/>`.
    tags: HashSet<(&'a str, &'a str)>,
    common_folders: usize,
}

/// The tree that a call means.
#[derive(Clone, Copy)]
pub struct Callee {
    pub tree: usize,
    /// How many trees it was picked from, with no include to say which.
    pub rivals: usize,
}

impl<'a> Catalog<'a> {
    pub fn of(files: &'a [File]) -> Self {
        let (mut trees, mut tags) = (Vec::new(), HashSet::new());
        let (mut trees_by_id, mut declarations) = (HashMap::new(), HashMap::new());
        for (file, File { root, .. }) in files.iter().enumerate() {
            for element in root.children_named("BehaviorTree") {
                let tree = Item { file, element };
                trees_by_id.entry(tree.id()).or_insert_with(Vec::new).push(trees.len());
                trees.push(tree);
            }
            for element in root.children_named("TreeNodesModel").flat_map(|it| &it.children) {
                let item = Item { file, element };
                let key = (item.id(), element.name.starts_with("SubTree"));
                declarations.entry(key).or_insert_with(Vec::new).push(item);
            }
            root.visit(&mut |it| tags.extend(it.attribute("ID").map(|id| (it.name.as_str(), id))));
        }
        let in_common = |file: &File| {
            let folder = file.real_path.parent().unwrap_or(&file.real_path);
            shared_parts(folder, &files[0].real_path)
        };
        let common_folders = files.iter().map(in_common).min().unwrap_or(0);
        let tree_declarations = Vec::new();
        let catalog = Self {
            files,
            trees,
            tree_declarations,
            trees_by_id,
            declarations,
            tags,
            common_folders,
        };
        let declared = |tree: &Item<'a>| catalog.declaration_of_tree(tree.id(), tree.file);
        Self { tree_declarations: catalog.trees.iter().map(declared).collect(), ..catalog }
    }

    /// Without the folders that all files are in.
    pub fn short_path(&self, file: usize) -> String {
        let parts = self.files[file].real_path.iter().skip(self.common_folders);
        Vec::from_iter(parts.map(|it| it.to_string_lossy())).join("/")
    }

    pub fn is_condition(&self, id: &str) -> bool {
        self.tags.contains(&("Condition", id)) && !self.tags.contains(&("Action", id))
    }

    pub fn trees_with_id(&self, id: &str) -> &[usize] {
        self.trees_by_id.get(id).map_or(&[], Vec::as_slice)
    }

    /// In the caller's file, or else in those that it includes, or else in the nearest folder.
    pub fn callee(&self, id: &str, caller: usize) -> Option<Callee> {
        let candidates = self.trees_with_id(id);
        let (mut files, mut seen, mut next) = (vec![caller], HashSet::from([caller]), 0);
        while let Some(&file) = files.get(next) {
            let here = Vec::from_iter(candidates.iter().filter(|it| self.trees[**it].file == file));
            if let Some(&&tree) = here.first() {
                return Some(Callee { tree, rivals: here.len() });
            }
            files.extend(self.files[file].includes.iter().filter(|it| seen.insert(**it)));
            next += 1;
        }
        let nearness = |tree: &&usize| self.nearness(caller, self.trees[**tree].file);
        let tree = *candidates.iter().rev().max_by_key(nearness)?;
        Some(Callee { tree, rivals: candidates.len() })
    }

    pub fn declarations_of_node(&self, id: &'a str) -> &[Item<'a>] {
        self.declarations.get(&(id, false)).map_or(&[], Vec::as_slice)
    }

    pub fn nearest_declaration_of_node(&self, id: &'a str, file: usize) -> Option<Item<'a>> {
        self.nearest(self.declarations_of_node(id).iter(), file)
    }

    /// One in a file with another tree of that ID is about that other tree.
    pub fn declaration_of_tree(&self, id: &'a str, file: usize) -> Option<Item<'a>> {
        let homes: HashSet<_> =
            self.trees_with_id(id).iter().map(|it| self.trees[*it].file).collect();
        let declarations = self.declarations.get(&(id, true))?.iter();
        self.nearest(declarations.filter(|it| it.file == file || !homes.contains(&it.file)), file)
    }

    fn nearest<'s>(
        &self,
        items: impl DoubleEndedIterator<Item = &'s Item<'a>>,
        file: usize,
    ) -> Option<Item<'a>>
    where
        'a: 's,
    {
        items.rev().max_by_key(|it| self.nearness(file, it.file)).copied()
    }

    /// How many folders, and then whether the name, two files have in common.
    fn nearness(&self, one: usize, other: usize) -> usize {
        shared_parts(&self.files[one].real_path, &self.files[other].real_path)
    }
}

fn shared_parts(one: &Path, other: &Path) -> usize {
    one.iter().zip(other).take_while(|(one, other)| one == other).count()
}
