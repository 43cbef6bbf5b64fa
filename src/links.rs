//! The pages' links lead somewhere, and their excerpts are true to the files that they link.

use std::fs;
use std::path::{Path, PathBuf};

use crate::PAGES;

const OTHER_PAGES: [&str; 4] = [
    "CHANGELOG.md",
    "examples/firmware/README.md",
    "examples/sensor/README.md",
    "tests/traces/README.md",
];

fn pages() -> impl Iterator<Item = PathBuf> {
    let paths = PAGES.iter().map(|page| page.0).chain(OTHER_PAGES);
    paths.map(|path| Path::new(env!("CARGO_MANIFEST_DIR")).join(path))
}

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// What is outside blocks of code.
fn prose(text: &str) -> impl Iterator<Item = &str> {
    text.split("```").step_by(2)
}

fn links(prose: &str) -> impl Iterator<Item = &str> {
    prose.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0))
}

/// As GitHub makes them from headings.
fn anchors(text: &str) -> impl Iterator<Item = String> {
    let headings = prose(text).flat_map(str::lines).filter(|line| line.starts_with('#'));
    headings.map(|line| {
        let title = line.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        title.chars().filter(|it| it.is_alphanumeric() || matches!(it, '-' | '_')).collect()
    })
}

fn leads_somewhere(page: &Path, link: &str) -> bool {
    let (file, anchor) = link.split_once('#').map_or((link, None), |it| (it.0, Some(it.1)));
    let target = if file.is_empty() { page.into() } else { page.with_file_name(file) };
    target.exists() && anchor.is_none_or(|anchor| anchors(&read(&target)).any(|it| it == anchor))
}

#[test]
fn every_relative_link_and_anchor_exists() {
    let mut broken = Vec::new();
    for page in pages() {
        let text = read(&page);
        let relative = prose(&text).flat_map(links).filter(|link| !link.contains("://"));
        let dead = relative.filter(|link| !leads_somewhere(&page, link));
        broken.extend(dead.map(|link| format!("{}: {link}", page.display())));
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn a_missing_file_or_anchor_is_noticed() {
    let readme = pages().next().unwrap();
    let links = ["#limits", "docs/leaves.md#fired-wait_for", "#limit", "docs/leaf.md"];
    assert_eq!(links.map(|link| leads_somewhere(&readme, link)), [true, true, false, false]);
}

/// Firmware and programs of several files cannot be doctests, so they quote files that CI runs.
#[test]
fn each_excerpt_is_in_the_file_linked_before_it() {
    let mut excerpts = 0;
    for page in pages() {
        let text = read(&page);
        for pair in text.split("```").collect::<Vec<_>>().chunks_exact(2) {
            let (language, code) = pair[1].split_once('\n').unwrap();
            let quotes_all_files = page.ends_with("embedded.md");
            if language == "rust,ignore" || quotes_all_files && !matches!(language, "rust" | "sh") {
                let link = links(pair[0]).last().unwrap_or_else(|| panic!("no link for:\n{code}"));
                assert!(read(&page.with_file_name(link)).contains(code), "{link} lacks:\n{code}");
                excerpts += 1;
            }
        }
    }
    assert!(excerpts > 0);
}
