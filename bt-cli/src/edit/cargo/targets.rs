//! Which targets of a package hold a file, and under what conditions.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::rc::Rc;

use cargo_metadata::{Metadata, Package, TargetKind};

use super::conditions::{Conditions, Module};
use super::environment;
use super::features::Options;
use super::inputs::Inputs;
use crate::project::folder_of;

pub struct Target {
    pub package: Rc<Package>,
    /// What rustc's paths are relative to.
    pub workspace_root: PathBuf,
    root_file: PathBuf,
    kind: Option<TargetKind>,
    flags: Vec<String>,
    /// The trees of each file that `mod` items lead to.
    files: HashMap<PathBuf, Vec<(String, Conditions)>>,
}

impl Target {
    pub fn all_of(
        package: &Package,
        workspace: &Metadata,
        options: &Options,
        inputs: &mut Inputs,
    ) -> Vec<Rc<Self>> {
        let shared = Rc::new(package.clone());
        let target = |target: &cargo_metadata::Target| {
            let root_file = dunce::canonicalize(&target.src_path).ok()?;
            Some(Rc::new(Self {
                package: shared.clone(),
                workspace_root: workspace.workspace_root.clone().into(),
                kind: target.kind.first().cloned(),
                flags: [flags(target), options.flags(package, workspace)].concat(),
                files: follow_modules(target.src_path.as_ref(), inputs),
                root_file,
            }))
        };
        package.targets.iter().filter_map(target).collect()
    }

    /// `None` if no `mod` was found for the file.
    pub fn trees_in(&self, file: &Path) -> Option<&[(String, Conditions)]> {
        self.files.get(file).map(Vec::as_slice)
    }

    /// How likely it is to hold a file that no `mod` was found for, as after an `include!`.
    pub fn nearness(&self, file: &Path) -> Option<usize> {
        use TargetKind::{Bench, CustomBuild, Example, Test};
        let folder = self.root_file.parent().filter(|folder| file.starts_with(folder));
        match self.kind {
            Some(CustomBuild) => None,
            Some(Bench | Example | Test) => folder.map(|it| it.components().count()),
            _ => Some(folder.map_or(0, |it| it.components().count())),
        }
    }

    pub fn cargo(&self, verb: &str) -> Command {
        let mut command = environment::cargo(folder_of(&self.package));
        command.arg(verb).arg("--manifest-path").arg(&self.package.manifest_path);
        // A workspace's `default-members` may leave out its root package.
        command.arg(format!("--package={}", self.package.id)).args(&self.flags);
        command
    }
}

fn follow_modules(root: &Path, inputs: &mut Inputs) -> HashMap<PathBuf, Vec<(String, Conditions)>> {
    let (mut files, mut pending) = (HashMap::new(), vec![Module::at(root.into(), Vec::new())]);
    while let Some(module) = pending.pop() {
        let Ok(file) = dunce::canonicalize(&module.file) else { continue };
        files.entry(file).or_insert_with_key(|file| {
            let contents = module.contents(inputs.read(file));
            pending.extend(contents.modules);
            contents.trees
        });
    }
    files
}

fn flags(target: &cargo_metadata::Target) -> Vec<String> {
    use TargetKind::{Bench, Bin, CustomBuild, Example, Test};
    let selector = match target.kind.first() {
        Some(kind @ (Bin | Example | Test | Bench)) => format!("--{kind}={}", target.name),
        Some(CustomBuild) => return Vec::new(),
        _ => "--lib".into(),
    };
    let features = target.required_features.iter().map(|name| format!("--features={name}"));
    features.chain([selector]).collect()
}
