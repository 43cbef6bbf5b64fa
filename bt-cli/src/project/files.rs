//! Finds and reads the Rust files under a path.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::{DirEntry, WalkDir};

use super::foreign::{is_foreign, is_vendor_folder};

#[derive(Clone)]
pub struct Source {
    pub path: PathBuf,
    /// Its module path, guessed from the names of the file and of its folders under PATH.
    pub module: Vec<String>,
    /// Byte for byte, so that it can be written back.
    pub text: String,
}

impl Source {
    /// `path:line:column`.
    pub fn locate(&self, offset: usize) -> String {
        let (line, column) = place(&self.text, offset);
        format!("{}:{line}:{column}", self.path.display())
    }
}

/// The line and the column, both from 1, as rustc counts them.
pub fn place(text: &str, offset: usize) -> (usize, usize) {
    place_after(&text.as_bytes()[..offset.min(text.len())])
}

/// A file or a folder that may hold trees, but gives no text.
#[derive(Clone)]
pub struct Unreadable {
    pub path: PathBuf,
    pub line: usize,
    pub column: usize,
    pub message: String,
}

impl fmt::Display for Unreadable {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}:{}:{}: {}", self.path.display(), self.line, self.column, self.message)
    }
}

#[derive(Default)]
pub struct Scan {
    pub sources: Vec<Source>,
    pub unreadable: Vec<Unreadable>,
}

/// The project's own Rust files under `path`, sorted, or `path` itself. One that is not UTF-8 is
/// left out, and is listed as unreadable if it mentions the macro.
pub fn scan(path: &Path) -> Result<Scan> {
    let mut scan = Scan::default();
    let refused = |path: PathBuf, cause: &dyn fmt::Display| Unreadable {
        path,
        line: 1,
        column: 1,
        message: format!("cannot be read: {cause}"),
    };
    for found in walk(path)? {
        let file = match found {
            Ok(file) => file,
            Err(error) => {
                let cause = error.io_error().map_or_else(|| error.to_string(), |it| it.to_string());
                scan.unreadable.push(refused(error.path().unwrap_or(path).to_owned(), &cause));
                continue;
            }
        };
        match std::fs::read(&file).map(String::from_utf8) {
            Ok(Ok(text)) => {
                let module = module_of(file.strip_prefix(path)?);
                scan.sources.push(Source { path: file, module, text });
            }
            Ok(Err(error)) => scan.unreadable.extend(not_utf8(file, &error)),
            Err(error) => scan.unreadable.push(refused(file, &error)),
        }
    }
    Ok(scan)
}

/// The files that [`scan`] would try to read.
pub fn rust_files(path: &Path) -> Result<Vec<PathBuf>> {
    Ok(walk(path)?.flatten().collect())
}

fn walk(path: &Path) -> Result<impl Iterator<Item = walkdir::Result<PathBuf>>> {
    let metadata = path.metadata().with_context(|| format!("cannot read {}", path.display()))?;
    let is_folder = metadata.is_dir();
    let entries = WalkDir::new(path).sort_by_file_name().into_iter();
    // Build output and vendored crates are skipped, unless PATH itself is such a folder.
    let wants_foreign = is_foreign(path) || is_vendor_folder(path);
    let is_skipped = move |found: &DirEntry| {
        found.file_name().to_string_lossy().starts_with('.')
            || (!wants_foreign && found.file_type().is_dir() && is_foreign(found.path()))
    };
    let entries = entries.filter_entry(move |it| it.depth() == 0 || !is_skipped(it));
    let is_rust = |file: &Path| file.extension().is_some_and(|it| it == "rs") && file.is_file();
    let paths = entries.map(|found| found.map(DirEntry::into_path));
    Ok(paths.filter(move |found| !is_folder || found.as_deref().map_or(true, is_rust)))
}

fn not_utf8(path: PathBuf, error: &std::string::FromUtf8Error) -> Option<Unreadable> {
    let bytes = error.as_bytes();
    // Without its zeros, ASCII reads the same in UTF-16.
    if !String::from_utf8_lossy(bytes).replace('\0', "").contains("behavior_tree") {
        return None;
    }
    let valid = error.utf8_error().valid_up_to();
    let cause = match bytes {
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => "this file is UTF-16".to_owned(),
        _ => format!("the byte 0x{:02X} is not UTF-8", bytes[valid]),
    };
    let (line, column) = place_after(&bytes[..valid]);
    Some(Unreadable { path, line, column, message: format!("{cause}; save the file as UTF-8") })
}

fn place_after(before: &[u8]) -> (usize, usize) {
    let before = String::from_utf8_lossy(before);
    let line = before.trim_start_matches('\u{feff}').rsplit('\n').next().unwrap_or_default();
    (before.split('\n').count(), line.chars().count() + 1)
}

fn module_of(file: &Path) -> Vec<String> {
    let file = file.with_extension("");
    let names = file.iter().map(|name| name.to_string_lossy().replace('-', "_"));
    names.filter(|name| !matches!(name.as_str(), "src" | "lib" | "main" | "mod")).collect()
}
