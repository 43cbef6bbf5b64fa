//! A quick scan of a file's tokens for the names that it declares or renames.

use proc_macro2::{TokenStream, TokenTree};

#[derive(Default)]
pub struct Mentions {
    /// Its trees and its types.
    pub declared: Vec<String>,
    /// Each `old as new`.
    pub renamed: Vec<(String, String)>,
    /// It has a `mod name;` or a public `use`, so a path may lead through it.
    pub exports_paths: bool,
}

impl Mentions {
    pub fn of(text: &str) -> Self {
        let mut mentions = Self::default();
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
                        mentions.declared.push(name.into());
                    }
                    [old, "as", new] => mentions.renamed.push((old.into(), new.into())),
                    ["mod", _, ";"] | ["pub", "use", _] | ["pub", "()", "use"] => {
                        mentions.exports_paths = true;
                    }
                    _ => {}
                }
            }
        }
        mentions
    }
}
