//! A tree in a file, with the id and the version by which the page knows it.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hasher};

use bt_compiler::Mistake;
use bt_compiler::draft::{self, Compiled, Draft, Written};
use serde::Serialize;

use crate::project::place;

pub struct Tree {
    /// `file/path.N`, where N counts earlier trees with that path. Edits to other trees keep it.
    pub id: String,
    /// A hash of its own text.
    pub version: String,
    pub line: usize,
    pub written: Written,
}

#[derive(Serialize)]
pub struct Shown<'a> {
    id: &'a str,
    name: &'a str,
    file: &'a str,
    line: usize,
    version: &'a str,
    text: &'a str,
    draft: Option<&'a Draft>,
    compiled: Option<Compiled>,
    error: Option<Error<'a>>,
}

#[derive(Serialize)]
struct Error<'a> {
    message: &'a str,
    line: usize,
    column: usize,
}

pub fn read(file: &str, text: &str) -> Result<Vec<Tree>, Mistake> {
    if !text.contains("behavior_tree") {
        return Ok(Vec::new());
    }
    let (mut seen, mut line, mut counted) = (HashMap::new(), 1, 0);
    let tree = |written: Written| {
        let path = [&written.scope[..], std::slice::from_ref(&written.name)].concat().join("::");
        let namesakes = *seen.entry(path.clone()).and_modify(|count| *count += 1).or_insert(0);
        let mut hasher = DefaultHasher::new();
        hasher.write(text[written.range.clone()].as_bytes());
        line += text[counted..written.range.start].matches('\n').count();
        counted = written.range.start;
        let version = format!("{:016x}", hasher.finish());
        Tree { id: format!("{file}/{path}.{namesakes}"), version, line, written }
    };
    Ok(draft::read(text)?.into_iter().map(tree).collect())
}

pub fn file_of(id: &str) -> &str {
    id.rsplit_once('/').map_or(id, |(file, _)| file)
}

impl Tree {
    /// `file` and `text` are the name and the whole text of its file.
    pub fn shown<'a>(&'a self, file: &'a str, text: &'a str) -> Shown<'a> {
        let error = self.written.draft.as_ref().err().map(|mistake| {
            let (line, column) = place(text, mistake.range.start);
            Error { message: &mistake.message, line, column }
        });
        Shown {
            id: &self.id,
            name: &self.written.name,
            file,
            line: self.line,
            version: &self.version,
            text: &text[self.written.range.clone()],
            draft: self.written.draft.as_ref().ok(),
            compiled: self.written.compiled(text),
            error,
        }
    }
}
