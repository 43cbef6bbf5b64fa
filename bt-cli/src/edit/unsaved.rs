//! Keeps copies of the page's unsaved edits, since a browser's storage is lost with its tab or its port.
//!
//! Each copy is one file in the user's data folder, which all projects and servers share.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use etcetera::BaseStrategy;
use serde::{Deserialize, Serialize};

use super::workspace::Workspace;

/// 32 hexadecimal digits, and so safe as a file's name.
#[derive(Deserialize, Serialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(try_from = "String")]
pub struct Key(String);

/// The unsaved edits of one tree.
#[derive(Deserialize, Serialize)]
struct Stored {
    key: Key,
    /// The tree's Rust file, in full. It says whose edits these are, and is never opened.
    source: PathBuf,
    /// Only the page reads them.
    edits: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Update {
    add: Option<Stored>,
    remove: Vec<Key>,
}

#[derive(Default, Serialize)]
pub struct Listing {
    copies: Vec<Listed>,
    problems: Vec<String>,
}

#[derive(Serialize)]
struct Listed {
    key: Key,
    file: String,
    edits: String,
}

/// The copies that belong to the workspace's files. One that cannot be read is named, and left as it is.
pub fn list(workspace: &Workspace) -> Listing {
    let mut listing = Listing::default();
    let found = folder().and_then(|folder| Ok((keys(&folder)?, folder)));
    let (keys, folder) = match found {
        Ok(found) => found,
        Err(error) => return Listing { problems: vec![format!("{error:#}")], ..listing },
    };
    for key in keys {
        let path = key.path_in(&folder);
        match fs::read(&path).and_then(|json| Ok(serde_json::from_slice(&json)?)) {
            Ok(Stored { source, edits, .. }) => {
                let file = workspace.name_if_own(&source);
                listing.copies.extend(file.map(|file| Listed { key, file, edits }));
            }
            // Another server has just replaced it.
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            Err(error) => listing
                .problems
                .push(format!("cannot read the unsaved edits in {}: {error}", path.display())),
        }
    }
    listing
}

/// Removes nothing until the new copy is safe. Gives the keys of all the copies that are left.
pub fn update(Update { add, remove }: &Update) -> Result<Vec<Key>> {
    let folder = folder()?;
    if let Some(copy) = add {
        write(&folder, copy).with_context(|| format!("cannot write in {}", folder.display()))?;
    }
    for path in remove.iter().map(|key| key.path_in(&folder)) {
        match fs::remove_file(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            outcome => outcome.with_context(|| format!("cannot remove {}", path.display()))?,
        }
    }
    keys(&folder)
}

fn folder() -> Result<PathBuf> {
    let user = etcetera::choose_base_strategy().context("there is no folder for unsaved edits")?;
    Ok(user.data_dir().join("cargo-bt").join("unsaved"))
}

fn write(folder: &Path, copy: &Stored) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let mut temporary = tempfile::NamedTempFile::new_in(folder)?;
    temporary.write_all(&serde_json::to_vec(copy)?)?;
    temporary.as_file().sync_all()?;
    temporary.persist_noclobber(copy.key.path_in(folder))?;
    Ok(())
}

fn keys(folder: &Path) -> Result<Vec<Key>> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        outcome => outcome
            .with_context(|| format!("cannot read the unsaved edits in {}", folder.display()))?,
    };
    let key = |entry: fs::DirEntry| {
        Key::try_from(entry.file_name().to_str()?.strip_suffix(".json")?.to_owned()).ok()
    };
    let mut keys: Vec<_> = entries.flatten().filter_map(key).collect();
    keys.sort();
    Ok(keys)
}

impl Key {
    fn path_in(&self, folder: &Path) -> PathBuf {
        folder.join(&self.0).with_extension("json")
    }
}

impl TryFrom<String> for Key {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let is_key = text.len() == 32 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        is_key.then_some(Self(text)).ok_or("a key is 32 hexadecimal digits")
    }
}
