//! The few files of a large crate that a survey of some trees has to parse.

use std::collections::{HashMap, HashSet};

use bt_compiler::draft::Node;
use proc_macro2::{TokenStream, TokenTree};

use super::tree::Tree;
use super::workspace::File;
use crate::project::Source;

/// What a file does with names.
#[derive(Default)]
pub struct Names {
    /// Its trees and its types.
    declared: Vec<String>,
    /// Each `old as new`.
    renamed: Vec<(String, String)>,
    /// It has a `mod name;` or a public `use`, so a path may lead through it.
    leads_on: bool,
}

impl Names {
    pub fn of(text: &str) -> Self {
        let mut names = Self::default();
        let mut pending = Vec::from_iter(text.parse::<TokenStream>());
        while let Some(tokens) = pending.pop() {
            let word = |token| match token {
                TokenTree::Group(group) => {
                    pending.push(group.stream());
                    "()".to_owned()
                }
                TokenTree::Literal(_) => String::new(),
                other => other.to_string().trim_start_matches("r#").to_owned(),
            };
            let words: Vec<_> = tokens.into_iter().map(word).collect();
            for window in words.windows(3) {
                match [&*window[0], &*window[1], &*window[2]] {
                    ["tree" | "struct" | "enum" | "type" | "trait", name, _] => {
                        names.declared.push(name.into());
                    }
                    [old, "as", new] => names.renamed.push((old.into(), new.into())),
                    ["mod", _, ";"] | ["pub", "use", _] | ["pub", "()", "use"] => {
                        names.leads_on = true;
                    }
                    _ => {}
                }
            }
        }
        names
    }
}

/// A source for each file. It is empty unless it could affect a tree with one of these names.
pub fn sources<'a>(files: &[&'a File], trees: impl Iterator<Item = &'a Tree>) -> Vec<Source> {
    let mut next = HashMap::<&str, Vec<&str>>::new();
    for file in files {
        for (old, new) in &file.names().renamed {
            next.entry(new).or_default().push(old);
        }
        for tree in file.trees() {
            if let Ok(draft) = &tree.written.draft {
                add_called(&draft.body.items, next.entry(name_of(tree)).or_default());
            }
        }
    }
    let (mut pending, mut wanted): (Vec<_>, _) = (trees.map(name_of).collect(), HashSet::new());
    while let Some(name) = pending.pop() {
        wanted.insert(name);
        pending.extend(next.remove(name).unwrap_or_default());
    }
    let source = |file: &&File| {
        let Names { declared, leads_on, .. } = file.names();
        let mut names = declared.iter().map(String::as_str).chain(file.trees().iter().map(name_of));
        let matters = *leads_on || names.any(|name| wanted.contains(name));
        file.source_with(if matters { file.source.text.clone() } else { String::new() })
    };
    files.iter().map(source).collect()
}

fn name_of(tree: &Tree) -> &str {
    tree.written.name.trim_start_matches("r#")
}

/// Every word of each `subtree`, since a name too many costs only time.
fn add_called<'a>(nodes: &'a [Node], names: &mut Vec<&'a str>) {
    for node in nodes {
        if node.kind == "subtree" {
            let is_gap = |it: char| it.is_whitespace() || (it.is_ascii_punctuation() && it != '_');
            names.extend(node.arguments.split(is_gap).filter(|word| !word.is_empty()));
        }
        add_called(&node.children.items, names);
    }
}
