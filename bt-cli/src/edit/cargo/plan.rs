//! Which package and which targets hold a file.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde::Deserialize;

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
    workspace_root: PathBuf,
}

#[derive(Deserialize)]
struct Package {
    manifest_path: PathBuf,
    targets: Vec<Target>,
}

#[derive(Deserialize)]
struct Target {
    name: String,
    kind: Vec<String>,
    src_path: PathBuf,
    #[serde(default, rename = "required-features")]
    required_features: Vec<String>,
}

pub struct Plan {
    /// What rustc's paths are relative to.
    pub root: PathBuf,
    file: PathBuf,
    manifest: PathBuf,
    flags: Vec<String>,
}

/// It runs beside the file, so that the package's own configuration and toolchain apply.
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
    /// Takes the targets whose roots are nearest to the file, from the output of [`metadata`].
    pub fn new(metadata: &str, file: &Path) -> Option<Self> {
        let Metadata { packages, workspace_root } = serde_json::from_str(metadata).ok()?;
        let nearest = |it: &Package| it.targets.iter().filter_map(|it| it.nearness(file)).max();
        let (best, package) = (packages.into_iter())
            .filter_map(|package| Some((nearest(&package)?, package)))
            .max_by_key(|(nearness, _)| *nearness)?;
        let targets = package.targets.iter().filter(|target| target.nearness(file) == Some(best));
        let flags = targets.flat_map(Target::flags).collect();
        Some(Self {
            root: workspace_root,
            file: file.into(),
            manifest: package.manifest_path,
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

impl Target {
    /// `None` if the file is not in the folder of this target's root, or below it.
    fn nearness(&self, file: &Path) -> Option<usize> {
        let root = dunce::canonicalize(&self.src_path).ok()?;
        if root == file {
            return Some(usize::MAX);
        }
        let folder = root.parent().filter(|_| self.kind != ["custom-build"])?;
        file.starts_with(folder).then(|| folder.components().count())
    }

    fn flags(&self) -> Vec<String> {
        let target = match self.kind.first().map(String::as_str) {
            Some(kind @ ("bin" | "example" | "test" | "bench")) => {
                format!("--{kind}={}", self.name)
            }
            Some("custom-build") => return Vec::new(),
            _ => "--lib".into(),
        };
        let features = self.required_features.iter().map(|name| format!("--features={name}"));
        features.chain([target]).collect()
    }
}
