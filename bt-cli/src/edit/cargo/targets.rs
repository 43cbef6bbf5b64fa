//! Which package and which targets hold a file.

use std::path::{Path, PathBuf};
use std::process::Command;

use cargo_metadata::{Metadata, Package, Target, TargetKind};

pub struct Plan {
    /// What rustc's paths are relative to.
    pub root: PathBuf,
    file: PathBuf,
    manifest: PathBuf,
    flags: Vec<String>,
}

/// Cargo runs in the file's folder, so that the package's own configuration and toolchain apply.
fn cargo(file: &Path) -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    command.current_dir(file.parent().unwrap_or(file)).arg("--color=never");
    command
}

pub fn metadata(file: &Path) -> Command {
    let mut command = cargo(file);
    command.args(["metadata", "--no-deps", "--format-version=1"]);
    command
}

impl Plan {
    /// Chooses the targets whose root files are nearest to `file`, in the output of [`metadata`].
    pub fn new(metadata: &str, file: &Path) -> Option<Self> {
        let Metadata { packages, workspace_root, .. } = serde_json::from_str(metadata).ok()?;
        let nearest = |it: &Package| it.targets.iter().filter_map(|it| nearness(it, file)).max();
        let (best, package) = (packages.into_iter())
            .filter_map(|package| Some((nearest(&package)?, package)))
            .max_by_key(|(nearness, _)| *nearness)?;
        let targets = package.targets.iter().filter(|target| nearness(target, file) == Some(best));
        let flags = targets.flat_map(flags).collect();
        Some(Self {
            root: workspace_root.into(),
            file: file.into(),
            manifest: package.manifest_path.into(),
            flags,
        })
    }

    pub fn check(&self, as_tests: bool) -> Command {
        let mut command = cargo(&self.file);
        command.args(["check", "--message-format=json", "--manifest-path"]).arg(&self.manifest);
        command.args(&self.flags).args(as_tests.then_some("--profile=test"));
        command
    }
}

/// Higher is nearer. `None` if the file is not under the folder of the target's root file.
fn nearness(target: &Target, file: &Path) -> Option<usize> {
    let root = dunce::canonicalize(&target.src_path).ok()?;
    if root == file {
        return Some(usize::MAX);
    }
    let folder = root.parent().filter(|_| !target.is_custom_build())?;
    file.starts_with(folder).then(|| folder.components().count())
}

fn flags(target: &Target) -> Vec<String> {
    use TargetKind::{Bench, Bin, CustomBuild, Example, Test};
    let selector = match target.kind.first() {
        Some(kind @ (Bin | Example | Test | Bench)) => format!("--{kind}={}", target.name),
        Some(CustomBuild) => return Vec::new(),
        _ => "--lib".into(),
    };
    let features = target.required_features.iter().map(|name| format!("--features={name}"));
    features.chain([selector]).collect()
}
