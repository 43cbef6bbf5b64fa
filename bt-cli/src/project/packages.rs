//! Cargo's options for choosing packages, which a command takes in place of PATH.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use cargo_metadata::{Metadata, MetadataCommand, Package};

use super::files::{Scan, scan};

#[derive(clap::Args)]
#[group(conflicts_with = "path")]
#[command(next_help_heading = "Packages, in place of PATH")]
pub struct Packages {
    /// This member of the workspace; it may be repeated
    #[arg(short, long, value_name = "NAME")]
    package: Vec<String>,
    /// Every member of the workspace
    #[arg(long, visible_alias = "all")]
    workspace: bool,
    /// The Cargo.toml of the package or the workspace
    #[arg(long, value_name = "FILE")]
    manifest_path: Option<PathBuf>,
}

/// What a command works on.
pub struct Selection {
    /// PATH, the folder of the only package, or the root of the workspace.
    pub path: PathBuf,
    /// The name and the folder of each. `None` if PATH was meant.
    packages: Option<Vec<(String, PathBuf)>>,
}

impl Packages {
    pub fn or(&self, path: &Path) -> Result<Selection> {
        if self.package.is_empty() && !self.workspace && self.manifest_path.is_none() {
            return Ok(Selection { path: path.into(), packages: None });
        }
        let mut command = MetadataCommand::new();
        if let Some(manifest) = &self.manifest_path {
            command.manifest_path(manifest);
        }
        let metadata = command.no_deps().exec().map_err(|error| match error {
            cargo_metadata::Error::CargoMetadata { stderr } => {
                anyhow!("{}", stderr.trim().trim_start_matches("error: "))
            }
            error => error.into(),
        })?;
        let place = |it: &Package| (it.name.to_string(), shortened(folder_of(it)));
        let packages: Vec<_> = self.among(&metadata)?.into_iter().map(place).collect();
        let path = match &packages[..] {
            [(_, only)] => only.clone(),
            _ => shortened(metadata.workspace_root.as_ref()),
        };
        Ok(Selection { path, packages: Some(packages) })
    }

    fn among<'a>(&self, metadata: &'a Metadata) -> Result<Vec<&'a Package>> {
        let mut members = metadata.workspace_packages();
        for name in &self.package {
            members.iter().find(|it| it.name == name).with_context(|| {
                let names: Vec<_> = members.iter().map(|it| it.name.as_str()).collect();
                format!("the workspace has no package `{name}`; it has {}", names.join(", "))
            })?;
        }
        match (self.workspace, self.package.is_empty()) {
            (true, _) => {}
            (false, true) => members = metadata.workspace_default_packages(),
            (false, false) => members.retain(|it| self.package.contains(&it.name)),
        }
        Ok(members)
    }
}

impl Selection {
    /// A package's files are those in its folder, but not those of another package inside that.
    pub fn scan(&self) -> Result<Scan> {
        let Some(packages) = &self.packages else { return scan(&self.path) };
        let mut all = Scan::default();
        for (name, folder) in packages {
            let is_own = |file: &Path| package_around(file) == Some(folder);
            let Scan { sources, unreadable } = scan(folder)?;
            all.unreadable.extend(unreadable.into_iter().filter(|it| is_own(&it.path)));
            for mut source in sources.into_iter().filter(|it| is_own(&it.path)) {
                if packages.len() > 1 {
                    source.module.insert(0, name.replace('-', "_"));
                }
                all.sources.push(source);
            }
        }
        Ok(all)
    }
}

/// The nearest folder with a `Cargo.toml`, starting from `path` itself.
pub fn package_around(path: &Path) -> Option<&Path> {
    path.ancestors().find(|folder| folder.join("Cargo.toml").is_file())
}

pub fn folder_of(package: &Package) -> &Path {
    package.manifest_path.parent().unwrap_or(&package.manifest_path).as_ref()
}

/// Relative to the current folder, if it is under that, for the sake of messages.
fn shortened(folder: &Path) -> PathBuf {
    let below = std::env::current_dir().ok().and_then(|here| folder.strip_prefix(here).ok());
    below.map_or(folder.into(), |below| {
        Path::new(".").components().chain(below.components()).collect()
    })
}
