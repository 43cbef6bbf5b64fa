//! `generate/vars.rs` explains the names that fragments of generated code share.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

const VARS: &str = include_str!("../src/generate/vars.rs");

fn names(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
    words.filter(|word| word.len() > 2 && word.starts_with("__"))
}

fn gather(path: &Path, users: &mut BTreeMap<String, BTreeSet<PathBuf>>) {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().for_each(|entry| gather(&entry.unwrap().path(), users));
    }
    let text = fs::read_to_string(path).unwrap();
    for name in text.lines().filter(|line| !line.trim_start().starts_with("//")).flat_map(names) {
        users.entry(name.to_owned()).or_default().insert(path.to_owned());
    }
}

#[test]
fn the_listed_names_are_those_that_several_files_use() {
    let mut users = BTreeMap::new();
    gather(Path::new("src"), &mut users);
    users.retain(|_, files| files.len() > 1);
    let listed: BTreeSet<_> = names(VARS).collect();

    let stale: Vec<_> = listed.iter().filter(|name| !users.contains_key(**name)).collect();
    assert!(stale.is_empty(), "listed, but not shared: {stale:?}");
    users.retain(|name, _| !listed.contains(name.as_str()));
    assert!(users.is_empty(), "shared, but not listed: {users:#?}");
}
