//! The targets that must be checked for every tree to be compiled.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use cargo_metadata::Metadata;
use cargo_metadata::cargo_platform::CfgExpr;

use super::conditions::{Conditions, Module};
use super::environment;
use super::features::Options;
use super::inputs::Inputs;
use super::runner::Turn;
use super::targets::Target;
use crate::edit::workspace::File;
use crate::project::{folder_of, package_around};

/// A tree, or a file in which none can be made out.
pub struct Subject {
    /// For the user.
    pub title: String,
    pub file: PathBuf,
    pub conditions: Conditions,
}

impl Subject {
    pub fn condition(&self) -> CfgExpr {
        match &self.conditions[..] {
            [only] => only.clone(),
            all => CfgExpr::All(all.to_vec()),
        }
    }
}

#[derive(Default)]
pub struct Plan {
    pub targets: Vec<(Rc<Target>, Vec<Subject>)>,
    /// Why the other files cannot be checked.
    pub obstacles: Vec<String>,
}

pub struct Planner<'a> {
    turn: &'a Turn<'a>,
    options: &'a Options,
    inputs: &'a mut Inputs,
    workspaces: Vec<Metadata>,
    /// By the package's folder.
    packages: HashMap<PathBuf, Result<Vec<Rc<Target>>, String>>,
}

impl<'a> Planner<'a> {
    pub fn new(turn: &'a Turn<'a>, options: &'a Options, inputs: &'a mut Inputs) -> Self {
        Self { turn, options, inputs, workspaces: Vec::new(), packages: HashMap::new() }
    }

    /// Targets come in the order of `files`.
    pub fn plan(mut self, files: &[Arc<File>]) -> Plan {
        let mut plan = Plan::default();
        for file in files {
            let path = dunce::canonicalize(&file.source.path).unwrap_or(file.source.path.clone());
            match self.holders(file, &path) {
                Ok(targets) => targets.into_iter().for_each(|it| plan.add(it, file, &path)),
                Err(obstacle) => plan.obstacles.push(obstacle),
            }
        }
        plan
    }

    fn holders(&mut self, file: &File, path: &Path) -> Result<Vec<Rc<Target>>, String> {
        let reaching = |mut targets: Vec<Rc<Target>>| {
            targets.retain(|target| target.trees_in(path).is_some());
            Some(targets).filter(|it| !it.is_empty())
        };
        let home = package_around(&file.source.path);
        let mut own = home.map_or(Ok(Vec::new()), |folder| self.targets(folder))?;
        if let Some(targets) = reaching(own.clone()) {
            return Ok(targets);
        }
        // A `#[path]` may lead here from any package.
        for folder in self.known_packages() {
            if let Some(targets) = self.targets(&folder).ok().and_then(reaching) {
                return Ok(targets);
            }
        }
        let nearest = own.iter().filter_map(|target| target.nearness(path)).max();
        nearest.ok_or_else(|| format!("{} is in no target of a Cargo package", file.name))?;
        own.retain(|target| target.nearness(path) == nearest);
        Ok(own)
    }

    /// Those under PATH, and the members of the workspaces that have been seen.
    fn known_packages(&self) -> BTreeSet<PathBuf> {
        let files = self.inputs.snapshot.files.iter();
        let members = self.workspaces.iter().flat_map(|it| &it.packages).map(folder_of);
        files
            .filter_map(|it| package_around(&it.source.path))
            .chain(members)
            .map(Into::into)
            .collect()
    }

    fn targets(&mut self, folder: &Path) -> Result<Vec<Rc<Target>>, String> {
        if !self.packages.contains_key(folder) {
            let targets = self.load(folder);
            self.packages.insert(folder.into(), targets);
        }
        self.packages[folder].clone()
    }

    /// A workspace's own folder may have no package, and then has no targets.
    fn load(&mut self, folder: &Path) -> Result<Vec<Rc<Target>>, String> {
        for manifest in folder.ancestors().map(|it| it.join("Cargo.toml")).filter(|it| it.is_file())
        {
            self.inputs.read(&manifest);
        }
        let is_here = |it: &&_| same_file::is_same_file(folder_of(it), folder).unwrap_or(false);
        if !self.workspaces.iter().flat_map(|it| &it.packages).any(|it| is_here(&it)) {
            let mut command = environment::cargo(folder);
            command.args(["metadata", "--no-deps", "--format-version=1"]);
            let metadata = serde_json::from_str(&self.turn.run(&mut command)?.into_output()?);
            self.workspaces
                .push(metadata.map_err(|it| format!("cannot read cargo metadata: {it}"))?);
        }
        let found =
            self.workspaces.iter().find_map(|it| Some((it.packages.iter().find(is_here)?, it)));
        Ok(found.map_or(Vec::new(), |(package, workspace)| {
            Target::all_of(package, workspace, self.options, self.inputs)
        }))
    }
}

impl Plan {
    fn add(&mut self, target: Rc<Target>, file: &File, path: &Path) {
        let trees = match target.trees_in(path) {
            Some(trees) => trees.to_vec(),
            None => Module::at(path.into(), Vec::new()).contents(&file.source.text).trees,
        };
        let subject = |title, conditions| Subject { title, file: path.into(), conditions };
        let whole = trees.is_empty().then(|| subject(file.name.clone(), Vec::new()));
        let trees =
            trees.into_iter().map(|(name, it)| subject(format!("{name} in {}", file.name), it));
        let subjects: Vec<_> = trees.chain(whole).collect();
        match self.targets.iter_mut().find(|(known, _)| Rc::ptr_eq(known, &target)) {
            Some((_, earlier)) => earlier.extend(subjects),
            None => self.targets.push((target, subjects)),
        }
    }
}
