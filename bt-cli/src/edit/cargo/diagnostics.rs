//! Cargo's messages, and the trees and nodes that its errors are about.

use std::collections::HashMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cargo_metadata::Message;
use cargo_metadata::camino::Utf8PathBuf;
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel, DiagnosticSpan};
use serde::Serialize;

use crate::edit::workspace::{File, Snapshot};

const MAX_ERRORS: usize = 200;

pub struct Messages<'a> {
    root: &'a Path,
    built: Vec<Utf8PathBuf>,
    diagnostics: Vec<Diagnostic>,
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
    pub fn parse(output: &str, root: &'a Path) -> Self {
        let (mut built, mut diagnostics) = (Vec::new(), Vec::new());
        for message in Message::parse_stream(output.as_bytes()).flatten() {
            match message {
                Message::CompilerArtifact(artifact) => built.extend(artifact.filenames),
                Message::CompilerMessage(compiler) => diagnostics.push(compiler.message),
                _ => {}
            }
        }
        Self { root, built, diagnostics }
    }

    /// Whether rustc read this file, according to the `.d` file that it writes beside each output.
    pub fn cover(&self, file: &Path) -> bool {
        let lists_file = |built: &Utf8PathBuf| {
            let stem = built.file_stem()?;
            let list = built.with_file_name(format!("{}.d", stem.strip_prefix("lib")?));
            let list = std::fs::read_to_string(list).ok()?.replace("\\ ", " ");
            let mut read = list.lines().filter_map(|line| line.strip_suffix(':'));
            let is_file = |it| same_file::is_same_file(self.root.join(it), file).unwrap_or(false);
            Some(read.any(is_file))
        };
        // The checked target is built last. If there are no `.d` files, assume the file was read.
        let mut lists = self.built.iter().rev().filter_map(lists_file);
        lists.next().is_none_or(|last| last || lists.any(|lists_file| lists_file))
    }

    pub fn files_with_errors(&self) -> impl Iterator<Item = PathBuf> {
        let errors = self.diagnostics.iter().filter(|it| it.level == DiagnosticLevel::Error);
        errors.flat_map(|it| &it.spans).map(|span| self.root.join(&span.file_name))
    }

    /// The snapshots are from before and after the check. Needs a large stack.
    pub fn errors(&self, before: &Snapshot, after: &Snapshot) -> Vec<Error> {
        // Skip files that changed during the check, since rustc may have read either text.
        let is_steady = |file: &&Arc<File>| after.files.iter().any(|it| Arc::ptr_eq(it, file));
        let files: HashMap<_, _> = (before.files.iter().filter(is_steady))
            .filter_map(|file| Some((dunce::canonicalize(&file.source.path).ok()?, &**file)))
            .collect();
        let file_of = |span: &DiagnosticSpan| {
            files.get(&dunce::canonicalize(self.root.join(&span.file_name)).ok()?).copied()
        };
        let errors = self.diagnostics.iter().filter(|it| it.level == DiagnosticLevel::Error);
        errors.filter_map(|it| Error::of(it, file_of)).take(MAX_ERRORS).collect()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}:{}: {}", self.file, self.line, self.message)
    }
}

impl Error {
    pub fn is_in_tree(&self) -> bool {
        self.tree.is_some()
    }

    /// `None` for a diagnostic with no place in the source, such as the final count of errors.
    fn of<'a>(
        diagnostic: &Diagnostic,
        file_of: impl Fn(&DiagnosticSpan) -> Option<&'a File>,
    ) -> Option<Self> {
        let Diagnostic { spans, message, rendered, .. } = diagnostic;
        let primary = spans.iter().find(|span| span.is_primary)?;
        // When generated code is blamed, the other spans may tell which node it was made for.
        let others = spans.iter().filter(|it| primary.expansion.is_some() && !it.is_primary);
        let calls = [primary].into_iter().chain(others).flat_map(|span| {
            std::iter::successors(Some(span), |span| span.expansion.as_ref().map(|it| &it.span))
        });
        let error_at = |span: &DiagnosticSpan, file: Option<&File>| {
            let offset = span.byte_start as usize;
            let tree = file.and_then(|file| file.tree_at(offset));
            Self {
                tree: tree.map(|tree| tree.id.clone()),
                version: tree.map(|tree| tree.version.clone()),
                node: tree.and_then(|tree| tree.written.node_at(offset)),
                file: file.map_or(&span.file_name, |file| &file.name).clone(),
                line: span.line_start,
                message: match &primary.label {
                    Some(label) if !label.is_empty() => format!("{message}: {label}"),
                    _ => message.clone(),
                },
                rendered: rendered.clone().unwrap_or_default(),
            }
        };
        let known = calls.filter_map(|span| Some(error_at(span, Some(file_of(span)?))));
        let most_exact = known.min_by_key(|error| (error.node.is_none(), error.tree.is_none()));
        Some(most_exact.unwrap_or_else(|| error_at(primary, None)))
    }
}
