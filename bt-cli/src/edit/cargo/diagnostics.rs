//! Cargo's messages, and the trees and nodes that its errors are about.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::edit::workspace::{File, Snapshot};

const MAX_ERRORS: usize = 200;

pub struct Messages<'a> {
    root: &'a Path,
    lines: Vec<Line>,
}

#[derive(Deserialize)]
struct Line {
    message: Option<Diagnostic>,
    /// What was built.
    #[serde(default)]
    filenames: Vec<PathBuf>,
}

#[derive(Deserialize)]
struct Diagnostic {
    level: String,
    message: String,
    rendered: Option<String>,
    spans: Vec<Span>,
}

#[derive(Deserialize)]
struct Span {
    file_name: String,
    /// In the file as it is on disk: a BOM and each CR count.
    byte_start: usize,
    line_start: usize,
    is_primary: bool,
    label: Option<String>,
    expansion: Option<Box<Expansion>>,
}

#[derive(Deserialize)]
struct Expansion {
    /// Where the macro was called.
    span: Span,
}

#[derive(Clone, PartialEq, Serialize)]
pub struct Error {
    tree: Option<String>,
    version: Option<String>,
    node: Option<usize>,
    file: String,
    line: usize,
    message: String,
    rendered: String,
}

impl<'a> Messages<'a> {
    /// Skips other lines, which a procedural macro may print.
    pub fn parse(output: &str, root: &'a Path) -> Self {
        let lines = output.lines().filter_map(|line| serde_json::from_str(line).ok());
        Self { root, lines: lines.collect() }
    }

    /// Whether rustc read this file, going by the list that it leaves beside what it builds.
    pub fn cover(&self, file: &Path) -> bool {
        let lists_file = |built: &PathBuf| {
            let stem = built.file_stem()?.to_str()?;
            let list = built.with_file_name(format!("{}.d", stem.strip_prefix("lib")?));
            let list = std::fs::read_to_string(list).ok()?.replace("\\ ", " ");
            let mut read = list.lines().filter_map(|line| line.strip_suffix(':'));
            let is_file = |it| same_file::is_same_file(self.root.join(it), file).unwrap_or(false);
            Some(read.any(is_file))
        };
        // The target comes after all that it depends on. With no list to go by, Cargo is believed.
        let mut lists = self.lines.iter().rev().flat_map(|it| &it.filenames).filter_map(lists_file);
        lists.next().is_none_or(|last| last || lists.any(|lists_file| lists_file))
    }

    /// The snapshots are from before and after the check. Needs a large stack.
    pub fn errors(&self, before: &Snapshot, after: &Snapshot) -> Vec<Error> {
        // Of a file that changed meanwhile, nobody knows which text rustc read.
        let is_steady = |file: &&Arc<File>| after.files.iter().any(|it| Arc::ptr_eq(it, file));
        let files: HashMap<_, _> = (before.files.iter().filter(is_steady))
            .filter_map(|file| Some((dunce::canonicalize(&file.source.path).ok()?, &**file)))
            .collect();
        let file_of = |span: &Span| {
            files.get(&dunce::canonicalize(self.root.join(&span.file_name)).ok()?).copied()
        };
        let diagnostics = self.lines.iter().filter_map(|line| line.message.as_ref());
        let errors = diagnostics.filter(|it| it.level == "error");
        errors.filter_map(|it| it.place(file_of)).take(MAX_ERRORS).collect()
    }
}

impl Diagnostic {
    /// `None` for one without a place, such as the count of the others.
    fn place<'a>(&self, file_of: impl Fn(&Span) -> Option<&'a File>) -> Option<Error> {
        let primary = self.spans.iter().find(|span| span.is_primary)?;
        // When generated code is blamed, the other spans may tell which node it was made for.
        let others = self.spans.iter().filter(|it| primary.expansion.is_some() && !it.is_primary);
        let calls = [primary].into_iter().chain(others).flat_map(|span| {
            std::iter::successors(Some(span), |span| span.expansion.as_ref().map(|it| &it.span))
        });
        let error_at = |span: &Span, file: Option<&File>| {
            let tree = file.and_then(|file| file.tree_at(span.byte_start));
            Error {
                tree: tree.map(|tree| tree.id.clone()),
                version: tree.map(|tree| tree.version.clone()),
                node: tree.and_then(|tree| tree.written.node_at(span.byte_start)),
                file: file.map_or(&span.file_name, |file| &file.name).clone(),
                line: span.line_start,
                message: match &primary.label {
                    Some(label) if !label.is_empty() => format!("{}: {label}", self.message),
                    _ => self.message.clone(),
                },
                rendered: self.rendered.clone().unwrap_or_default(),
            }
        };
        let known = calls.filter_map(|span| Some(error_at(span, Some(file_of(span)?))));
        let most_exact = known.min_by_key(|error| (error.node.is_none(), error.tree.is_none()));
        Some(most_exact.unwrap_or_else(|| error_at(primary, None)))
    }
}
