//! Tells the folders that Cargo fills from those that hold the project's own sources.
//!
//! Their names are the user's choice, so they are known by the files that Cargo leaves in them.

use std::fs;
use std::path::Path;

/// Cargo writes it only into a target folder that it has created itself.
const CACHE_MARK: &str = "CACHEDIR.TAG";
/// A build leaves these in any target folder and in each profile's, even if sources are there too.
const BUILD_MARKS: [&str; 2] = [".rustc_info.json", ".cargo-lock"];
/// `cargo vendor` writes it into each crate.
const VENDORED_MARK: &str = ".cargo-checksum.json";
/// A folder with one of these is a package, or holds modules.
const SOURCE_MARKS: [&str; 4] = ["Cargo.toml", "lib.rs", "main.rs", "mod.rs"];

/// Whether it is build output or a vendored crate.
pub fn is_foreign(folder: &Path) -> bool {
    is_vendored(folder) || is_output(folder)
}

/// Whether it holds vendored crates and nothing else, apart from hidden files.
pub fn is_vendor_folder(folder: &Path) -> bool {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut visible = entries.filter(|it| !it.file_name().to_string_lossy().starts_with('.'));
    visible.all(|it| is_vendored(&it.path()))
}

fn is_vendored(folder: &Path) -> bool {
    folder.join(VENDORED_MARK).exists()
}

fn is_output(folder: &Path) -> bool {
    let is_built_in = holds_any(folder, &BUILD_MARKS) || is_default_target(folder);
    folder.join(CACHE_MARK).exists() || (is_built_in && !holds_any(folder, &SOURCE_MARKS))
}

/// It may have lost its marks in a copy. Among modules, `target` is one of them.
fn is_default_target(folder: &Path) -> bool {
    let Some(parent) = folder.parent().filter(|_| folder.ends_with("target")) else { return false };
    !holds_any(parent, &["target.rs", "lib.rs", "main.rs", "mod.rs"])
        && !parent.with_extension("rs").is_file()
}

fn holds_any(folder: &Path, names: &[&str]) -> bool {
    names.iter().any(|name| folder.join(name).exists())
}
