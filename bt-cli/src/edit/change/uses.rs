//! Finds the places that have a tree's name, and makes the text that has another name there.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use bt_compiler::draft::Draft;
use cargo_metadata::{MetadataCommand, TargetKind};

use super::overlay::At;
use crate::edit::tree::Tree;
use crate::edit::workspace::File;
use crate::project::{Index, package_around, place};

const UNRESOLVED: &str = "its path cannot be followed to this tree";
const NO_CODE: &str = "it is in a comment or in text";
const UNREADABLE: &str = "the file does not parse";

#[derive(Clone)]
pub struct Use {
    pub file: usize,
    pub range: Range<usize>,
    /// Why it may mean something else.
    pub doubt: Option<&'static str>,
}

/// One of the words in the code, and whether its path leads to the tree, if that is known.
type Token = (Use, Option<bool>);

pub struct Uses<'a> {
    files: &'a [Arc<File>],
    target: At,
    libraries: &'a [(String, PathBuf)],
    /// The tree's name and its blackboard's, and the same two for the new name.
    words: [String; 4],
    tokens: Vec<Token>,
    /// In the order of the files, and of their text.
    pub all: Vec<Use>,
}

impl<'a> Uses<'a> {
    pub fn find(
        files: &'a [Arc<File>],
        target: At,
        new: &str,
        libraries: &'a [(String, PathBuf)],
    ) -> Self {
        let old = &files[target.0].trees()[target.1].written.name;
        let words = [old.clone(), blackboard_of(old), new.to_owned(), blackboard_of(new)];
        let (tokens, _) = sight(files, target, &words, libraries);
        let mut uses = Self { files, target, libraries, words, tokens, all: Vec::new() };
        uses.all = uses.tokens.iter().filter_map(|it| uses.of_token(it)).collect();
        uses.all.extend(uses.outside_tokens());
        uses.all.sort_by_key(|it| (it.file, it.range.start));
        uses
    }

    /// The files with the new name wherever the tree is certainly meant, or why it cannot have it.
    pub fn renamed(&self) -> Result<Vec<Arc<File>>, String> {
        let rewrite = |(index, file): (usize, &Arc<File>)| {
            let mut text = file.source.text.clone();
            for it in self.all.iter().rev().filter(|it| it.file == index && it.doubt.is_none()) {
                let word = self.old_word(index, &it.range).unwrap_or_default();
                text.replace_range(it.range.clone(), &self.words[word + 2]);
            }
            if text == file.source.text { file.clone() } else { Arc::new(file.with_text(text)) }
        };
        let files: Vec<_> = self.files.iter().enumerate().map(rewrite).collect();
        let (home, new) = (&self.files[self.target.0].name, &self.words[2]);
        if files.iter().zip(self.files).any(|(a, b)| parsed_trees(a) != parsed_trees(b)) {
            return Err(format!("`{new}` cannot be the name of a tree"));
        }
        let (after, has_twin) = sight(&files, self.target, &self.words, self.libraries);
        // The index holds only the first of two namesakes in one block.
        let trees = files[self.target.0].trees().iter().map(|tree| &tree.written);
        let scope = &files[self.target.0].trees()[self.target.1].written.scope;
        let namesakes =
            trees.filter(|it| unraw(&it.name) == unraw(new) && it.scope == *scope).count();
        if namesakes > 1 || has_twin {
            let blackboard = self.has_blackboard().then(|| format!(" or `{}`", self.words[3]));
            return Err(format!("{home} already has `{new}`{}", blackboard.unwrap_or_default()));
        }
        // Each name must mean what it did, apart from an old one that is left behind.
        for ((it, before), (_, now)) in self.tokens.iter().zip(&after) {
            let is_renamed = *before == Some(true) && it.doubt.is_none();
            if before != now && (is_renamed || self.old_word(it.file, &it.range).is_none()) {
                let file = &self.files[it.file];
                let (line, _) = place(&file.source.text, it.range.start);
                return Err(format!(
                    "`{new}` already means something else at {}:{line}",
                    file.name
                ));
            }
        }
        Ok(files)
    }

    fn of_token(&self, (token, means_tree): &Token) -> Option<Use> {
        self.old_word(token.file, &token.range)?;
        match means_tree {
            Some(means_tree) => means_tree.then(|| token.clone()),
            None => Some(Use { doubt: token.doubt.or(Some(UNRESOLVED)), ..token.clone() }),
        }
    }

    fn outside_tokens(&self) -> Vec<Use> {
        let is_in_word = |it: char| it.is_alphanumeric() || it == '_';
        let mut uses = Vec::new();
        for (index, file) in self.files.iter().enumerate() {
            let text = &file.source.text;
            let tokens: Vec<_> =
                self.tokens.iter().map(|it| &it.0).filter(|it| it.file == index).collect();
            for (start, word) in
                self.old_words().iter().flat_map(|it| text.match_indices(unraw(it)))
            {
                let range = start..start + word.len();
                let is_whole = !text[..start].ends_with(is_in_word)
                    && !text[range.end..].starts_with(is_in_word);
                if is_whole && !tokens.iter().any(|it| it.range.contains(&start)) {
                    let is_rust =
                        !tokens.is_empty() || text.parse::<proc_macro2::TokenStream>().is_ok();
                    let doubt = Some(if is_rust { NO_CODE } else { UNREADABLE });
                    uses.push(Use { file: index, range, doubt });
                }
            }
        }
        uses
    }

    fn has_blackboard(&self) -> bool {
        has_blackboard(&self.files[self.target.0].trees()[self.target.1])
    }

    fn old_words(&self) -> &[String] {
        &self.words[..=usize::from(self.has_blackboard())]
    }

    /// Which of the old words stands there.
    fn old_word(&self, file: usize, range: &Range<usize>) -> Option<usize> {
        let text = unraw(&self.files[file].source.text[range.clone()]);
        self.old_words().iter().position(|word| unraw(word) == text)
    }
}

/// The name and the root of each library in a file's Cargo workspace. Without them, a path that
/// starts with such a name is a doubt.
pub fn libraries(file: &File) -> Vec<(String, PathBuf)> {
    let Some(package) = package_around(&file.source.path) else { return Vec::new() };
    let metadata =
        MetadataCommand::new().manifest_path(package.join("Cargo.toml")).no_deps().exec();
    let targets = metadata.into_iter().flat_map(|it| it.packages).flat_map(|it| it.targets);
    let kinds = [TargetKind::Lib, TargetKind::RLib, TargetKind::DyLib];
    let libraries = targets.filter(|target| target.kind.iter().any(|it| kinds.contains(it)));
    libraries.map(|it| (it.name.replace('-', "_"), it.src_path.into())).collect()
}

fn sight(
    files: &[Arc<File>],
    (file, index): At,
    words: &[String],
    libraries: &[(String, PathBuf)],
) -> (Vec<Token>, bool) {
    let sources: Vec<_> = files.iter().map(|file| file.source.clone()).collect();
    let blackboard_at = |source: usize, byte| {
        let tree = files[source].tree_at(byte).filter(|tree| has_blackboard(tree))?;
        Some(blackboard_of(&tree.written.name))
    };
    let tree = (file, &files[file].trees()[index].written.range);
    let (found, has_twin) = Index::sight(&sources, tree, words, libraries, blackboard_at);
    let tokens = found
        .into_iter()
        .map(|it| (Use { file: it.source, range: it.range, doubt: it.doubt }, it.means_tree));
    (tokens.collect(), has_twin)
}

fn has_blackboard(tree: &Tree) -> bool {
    matches!(tree.written.draft, Ok(Draft { blackboard: Some(_), .. }))
}

/// The only public type that the macro names after a tree.
fn blackboard_of(tree: &str) -> String {
    format!("{}Blackboard", unraw(tree))
}

fn parsed_trees(file: &File) -> Vec<bool> {
    file.trees().iter().map(|tree| tree.written.draft.is_ok()).collect()
}

fn unraw(name: &str) -> &str {
    name.strip_prefix("r#").unwrap_or(name)
}
