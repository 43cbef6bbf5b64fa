//! The trees and the `mod` items of a file, each with the `#[cfg]` conditions around it. It goes by
//! tokens, so that it also sees into macros such as `cfg_if!`.

use std::path::{Path, PathBuf};

use cargo_metadata::cargo_platform::CfgExpr;
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};

/// All of them must hold.
pub type Conditions = Vec<CfgExpr>;

#[derive(Default)]
pub struct Contents {
    pub trees: Vec<(String, Conditions)>,
    pub modules: Vec<Module>,
}

/// A file that is compiled as a module, or as the root of a crate.
#[derive(Clone)]
pub struct Module {
    pub file: PathBuf,
    /// Where the files of its own modules are.
    pub folder: PathBuf,
    pub conditions: Conditions,
}

/// The inside of a pair of brackets.
#[derive(Clone)]
struct Level {
    folder: PathBuf,
    /// What a `#[path]` is relative to.
    path_base: PathBuf,
    conditions: Conditions,
    holds_trees: bool,
}

/// The attributes of the item that is being passed.
#[derive(Default)]
struct Attributes {
    conditions: Conditions,
    path: Option<String>,
}

impl Module {
    /// One whose modules lie beside it, as those of a `lib.rs` or a `mod.rs` do.
    pub fn at(file: PathBuf, conditions: Conditions) -> Self {
        Self { folder: folder_of(&file), file, conditions }
    }

    /// `text` is that of its file.
    pub fn contents(&self, text: &str) -> Contents {
        let mut contents = Contents::default();
        let matters = text.contains("mod") || text.contains("behavior_tree");
        let Some(tokens) = matters.then(|| text.parse().ok()).flatten() else { return contents };
        let Self { file, folder, conditions } = self.clone();
        let top = Level { folder, path_base: folder_of(&file), conditions, holds_trees: false };
        // A list and not recursion, since nothing bounds the nesting of a file.
        let mut pending = vec![(top, tokens)];
        while let Some((level, tokens)) = pending.pop() {
            pending.extend(level.read(tokens, &mut contents));
        }
        contents
    }
}

impl Level {
    /// Gives the brackets inside it.
    fn read(mut self, tokens: TokenStream, contents: &mut Contents) -> Vec<(Self, TokenStream)> {
        use TokenTree::{Group, Ident};
        let tokens = Vec::from_iter(tokens);
        let (mut item, mut inner) = (Attributes::default(), Vec::new());
        // The conditions of the `if` branches so far, in a `cfg_if!`.
        let mut branches = Vec::new();
        for (at, token) in tokens.iter().enumerate() {
            let conditions = || [&self.conditions[..], &item.conditions].concat();
            match (&tokens[..at], token) {
                ([.., hash], Group(attribute)) if is(hash, '#') => item.note(attribute),
                ([.., hash, bang], Group(attribute)) if is(hash, '#') && is(bang, '!') => {
                    item.note(attribute);
                    self.conditions.append(&mut item.conditions);
                }
                ([.., Ident(word)], Ident(name)) if self.holds_trees && word == "tree" => {
                    contents.trees.push((name.to_string(), conditions()));
                }
                (_, Ident(word)) if word == "else" && !branches.is_empty() => {
                    item.conditions.push(CfgExpr::Not(CfgExpr::Any(branches.clone()).into()));
                }
                (before, Group(group)) => {
                    let mut level = Self { conditions: conditions(), ..self.clone() };
                    level.holds_trees =
                        matches!(before, [.., Ident(name), _] if name == "behavior_tree");
                    if let Some(name) = module_name(before) {
                        level.folder = match &item.path {
                            Some(path) => self.path_base.join(path),
                            None => self.folder.join(name),
                        };
                        level.path_base = level.folder.clone();
                    }
                    inner.push((level, group.stream()));
                    if group.delimiter() == Delimiter::Brace {
                        let ended = std::mem::take(&mut item).conditions;
                        match tokens.get(at + 1) {
                            Some(Ident(word)) if word == "else" => {
                                branches.extend(ended.last().cloned())
                            }
                            _ => branches.clear(),
                        }
                    }
                }
                (before, end) if is(end, ';') => {
                    let module =
                        module_name(before).map(|name| self.find(&name, &item, conditions()));
                    contents.modules.extend(module);
                    item = Attributes::default();
                }
                _ => {}
            }
        }
        inner
    }

    fn find(&self, name: &str, item: &Attributes, conditions: Conditions) -> Module {
        let (folder, file) = (self.folder.join(name), self.folder.join(format!("{name}.rs")));
        match &item.path {
            Some(path) => Module::at(self.path_base.join(path), conditions),
            None if file.is_file() => Module { file, folder, conditions },
            None => Module::at(folder.join("mod.rs"), conditions),
        }
    }
}

impl Attributes {
    fn note(&mut self, attribute: &Group) {
        use TokenTree::{Group, Ident, Literal};
        match &Vec::from_iter(attribute.stream())[..] {
            [Ident(word), Group(condition)] if word == "cfg" => {
                let condition = condition.stream().to_string();
                self.conditions.extend(condition.trim_end_matches([',', ' ']).parse());
            }
            [Ident(word), _, Literal(path)] if word == "path" => {
                self.path =
                    syn::parse_str(&path.to_string()).ok().map(|it: syn::LitStr| it.value());
            }
            [.., Ident(word)] if word == "test" => self.conditions.extend("test".parse()),
            _ => {}
        }
    }
}

/// The name, if these tokens end in `mod name`.
fn module_name(tokens: &[TokenTree]) -> Option<String> {
    let [.., TokenTree::Ident(word), TokenTree::Ident(name)] = tokens else { return None };
    (word == "mod").then(|| name.to_string().trim_start_matches("r#").to_owned())
}

fn is(token: &TokenTree, symbol: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == symbol)
}

fn folder_of(file: &Path) -> PathBuf {
    file.parent().unwrap_or(file).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn contents(text: &str) -> Contents {
        Module { file: "src/ai.rs".into(), folder: "src/ai".into(), conditions: Vec::new() }
            .contents(text)
    }

    #[test]
    fn a_tree_has_the_conditions_of_all_that_is_around_it() {
        let text = r#"
            #[cfg(a)] use x::{y};
            #[cfg(b)] const C: u8 = 0;
            behavior_tree! { #[cfg(c,)] pub tree A() { x } tree B() { action({ for tree in x {} }) } }
            #[cfg(d)] mod inner { #![cfg(feature = "e")] #[cfg(f)] bt::behavior_tree!(tree C() {}); }
            #[tokio::test] async fn trial(_: [u8; 1]) { behavior_tree! { tree D() {} } }
            cfg_if! {
                if #[cfg(g)] {} else if #[cfg(h)] { behavior_tree! { tree E() {} } }
                else { behavior_tree! { tree F() {} } }
            }
            fn plain() { if x {} else { behavior_tree! { tree G() {} } } }"#;
        let shown = |(name, conditions)| format!("{name} {}", CfgExpr::All(conditions));
        let mut trees: Vec<_> = contents(text).trees.into_iter().map(shown).collect();
        trees.sort();
        let expected = [
            "A all(c)",
            "B all()",
            r#"C all(d, feature = "e", f)"#,
            "D all(test)",
            "E all(not(any(g)), h)",
            "F all(not(any(g, h)))",
            "G all()",
        ];
        assert_eq!(trees, expected);
    }

    #[test]
    fn a_module_is_sought_where_rustc_seeks_it() {
        let text = r#"mod r#a; #[path = "../b.rs"] pub mod b; mod c { #[path = "d.rs"] mod d; }
            #[path = "other"] mod e { mod f; }"#;
        let mut files: Vec<_> = contents(text).modules.into_iter().map(|it| it.file).collect();
        files.sort();
        let expected = ["src/../b.rs", "src/ai/a/mod.rs", "src/ai/c/d.rs", "src/other/f/mod.rs"];
        assert_eq!(files, expected.map(PathBuf::from));
    }
}
