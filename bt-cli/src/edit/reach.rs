//! Picks the files that can affect some trees, so that checking them does not parse a whole crate.

use std::collections::{HashMap, HashSet};

use bt_compiler::draft::Draft;

use super::mentions::Mentions;
use super::tree::Tree;
use super::workspace::File;
use crate::project::Source;

/// One source for each file, with its text left out if it cannot affect any of `trees`.
pub fn sources<'a>(files: &[&'a File], trees: impl Iterator<Item = &'a Tree>) -> Vec<Source> {
    let mut next = HashMap::<&str, Vec<&str>>::new();
    for file in files {
        for (old, new) in &file.mentions().renamed {
            next.entry(new).or_default().push(old);
        }
        for tree in file.trees() {
            if let Ok(draft) = &tree.written.draft {
                next.entry(name_of(tree)).or_default().extend(called_names(draft));
            }
        }
    }
    let (mut pending, mut wanted): (Vec<_>, _) = (trees.map(name_of).collect(), HashSet::new());
    while let Some(name) = pending.pop() {
        wanted.insert(name);
        pending.extend(next.remove(name).unwrap_or_default());
    }
    let source = |file: &&File| {
        let Mentions { declared, exports_paths, .. } = file.mentions();
        let mut names = declared.iter().map(String::as_str).chain(file.trees().iter().map(name_of));
        let matters = *exports_paths || names.any(|name| wanted.contains(name));
        file.source_with(if matters { file.source.text.clone() } else { String::new() })
    };
    files.iter().map(source).collect()
}

fn name_of(tree: &Tree) -> &str {
    tree.written.name.trim_start_matches("r#")
}

/// Every word of each `subtree` node. Some are not names of trees, which only costs time.
fn called_names(draft: &Draft) -> impl Iterator<Item = &str> {
    let is_gap = |it: char| it.is_whitespace() || (it.is_ascii_punctuation() && it != '_');
    let calls = draft.nodes().filter(|node| node.kind == "subtree");
    calls.flat_map(move |call| call.arguments.split(is_gap)).filter(|word| !word.is_empty())
}
