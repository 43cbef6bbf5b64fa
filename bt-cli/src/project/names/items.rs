//! Reads the names that a file declares and imports. It goes by tokens, so that a mistake in the
//! Rust around a tree hides nothing.

use std::path::PathBuf;

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};

use super::search::Holds;
use super::{Glob, Meaning, Names, Scope, ScopeId, Target, unraw};

/// Macros whose arguments are not compiled where they stand.
const QUOTING: [&str; 4] = ["parse_quote", "quote", "quote_spanned", "stringify"];
/// What stands before a `!` and declares nothing: the standard macros that take code, and keywords.
const PLAIN: [&str; 23] = [
    "assert",
    "assert_eq",
    "assert_ne",
    "dbg",
    "debug_assert",
    "debug_assert_eq",
    "debug_assert_ne",
    "eprint",
    "eprintln",
    "format",
    "format_args",
    "if",
    "in",
    "match",
    "matches",
    "panic",
    "print",
    "println",
    "return",
    "vec",
    "while",
    "write",
    "writeln",
];
/// Each item of a `use` list copies the path before it, so a longer path is not followed.
const MAX_SEGMENTS: usize = 256;

pub struct File {
    pub scope: ScopeId,
    pub has_main: bool,
    pub children: Vec<Child>,
}

/// A `mod name;`.
pub struct Child {
    pub scope: ScopeId,
    pub name: String,
    pub is_public: bool,
    /// The inline modules around it.
    pub folder: PathBuf,
    pub location: Location,
}

pub enum Location {
    ByName,
    Path(String),
    Unknown,
}

/// The inside of a pair of brackets.
struct Level {
    tokens: TokenStream,
    scope: ScopeId,
    folder: PathBuf,
    holds: Holds,
}

impl Names {
    pub(super) fn read(&mut self, source: usize, text: &str) -> File {
        // No path to a tree leads through other files, and reading them would take most of the time.
        let is_searched = self.search.words.iter().any(|word| text.contains(word));
        let matters = is_searched
            || ["behavior_tree", "mod ", "pub use", ") use"].iter().any(|it| text.contains(it));
        let tokens = matters.then(|| text.parse::<TokenStream>().ok()).flatten();
        let scope = Scope { is_module: true, is_partial: tokens.is_none(), ..Scope::default() };
        let mut file = File { scope: self.add_scope(scope), has_main: false, children: Vec::new() };
        let top = tokens.map(|tokens| Level {
            tokens,
            scope: file.scope,
            folder: PathBuf::new(),
            holds: Holds::Code,
        });
        // A list and not recursion, since nothing bounds the nesting of a file.
        let mut pending = Vec::from_iter(top);
        while let Some(Level { tokens, scope, folder, holds }) = pending.pop() {
            let tokens: Vec<_> = tokens.into_iter().collect();
            for (at, token) in tokens.iter().enumerate() {
                let (before, after) = (&tokens[..at], &tokens[at + 1..]);
                if is_searched && let TokenTree::Ident(word) = token {
                    self.search.note((source, scope), &holds, (before, word, after));
                }
                match (token, after) {
                    (TokenTree::Group(group), _) => {
                        let Some(inner) = self.enter(source, scope, before, group) else {
                            continue;
                        };
                        let folder = match before {
                            [.., word, name] if is(word, "mod") => {
                                folder.join(unraw(&name.to_string()))
                            }
                            _ => folder.clone(),
                        };
                        let holds =
                            if is_searched { holds.inner(before, group) } else { Holds::Code };
                        pending.push(Level { tokens: group.stream(), scope: inner, folder, holds });
                    }
                    (word, _) if is(word, "use") => self.import(scope, is_public(before), after),
                    (word, [name, end, ..]) if is(word, "mod") && is_punct(end, ';') => {
                        file.children.push(Child {
                            scope,
                            name: unraw(&name.to_string()).to_owned(),
                            is_public: is_public(before),
                            folder: folder.clone(),
                            location: location(before),
                        });
                    }
                    (TokenTree::Ident(word), [TokenTree::Ident(name), ..]) => {
                        file.has_main |= scope == file.scope && word == "fn" && name == "main";
                        let meaning = match word.to_string().as_str() {
                            "struct" | "enum" => Meaning::NoTree,
                            "type" | "trait" => Meaning::Unknown,
                            _ => continue,
                        };
                        self.declare(
                            scope,
                            &name.to_string(),
                            is_public(before),
                            Target::Is(meaning),
                        );
                    }
                    _ => {}
                }
            }
        }
        file
    }

    /// The scope of what is in the brackets, if that is to be read.
    fn enter(
        &mut self,
        source: usize,
        outer: ScopeId,
        before: &[TokenTree],
        group: &Group,
    ) -> Option<ScopeId> {
        let is_in_macro = self.scopes[outer].is_in_macro;
        let block = Scope { parent: Some(outer), is_in_macro, ..Scope::default() };
        match before {
            [.., name, bang] if is(name, "behavior_tree") && is_punct(bang, '!') => {
                self.blocks.insert((source, group.span().byte_range().start), outer);
                (!self.search.words.is_empty()).then(|| self.add_scope(block))
            }
            // Its names mean what they do wherever it is used.
            [.., word, _, _] if is(word, "macro_rules") => Some(self.add_scope(Scope::default())),
            [.., name, bang] if is_punct(bang, '!') && PLAIN.iter().any(|it| is(name, it)) => {
                Some(self.add_scope(block))
            }
            [.., TokenTree::Ident(name), bang] if is_punct(bang, '!') => {
                let scope = &mut self.scopes[outer];
                // To list the words at each level of nested macros would take quadratic time.
                if is_in_macro || name == "include" {
                    scope.is_partial = true;
                } else {
                    scope.macro_arguments.extend(words(group));
                }
                let block = Scope { is_in_macro: true, ..block };
                (!QUOTING.iter().any(|it| name == it)).then(|| self.add_scope(block))
            }
            [before @ .., word, name] if is(word, "mod") => {
                let module = self.add_scope(Scope { is_module: true, ..block });
                let target = Target::Is(Meaning::Module(module));
                self.declare(outer, &name.to_string(), is_public(before), target);
                Some(module)
            }
            _ if group.delimiter() == Delimiter::Brace => Some(self.add_scope(block)),
            _ => Some(outer),
        }
    }

    /// `tokens` follow a `use`.
    fn import(&mut self, scope: ScopeId, is_public: bool, tokens: &[TokenTree]) {
        // A `<` shows that this is the `use<'a>` of a type.
        let end = tokens.iter().position(|it| is_punct(it, ';') || is_punct(it, '<'));
        let Some(end) = end.filter(|&end| is_punct(&tokens[end], ';')) else { return };
        let mut pending = vec![(Vec::<String>::new(), tokens[..end].to_vec())];
        while let Some((mut path, tokens)) = pending.pop() {
            let (tokens, alias) = match &tokens[..] {
                [tokens @ .., word, alias] if is(word, "as") => (tokens, Some(alias.to_string())),
                tokens => (tokens, None),
            };
            if tokens.first().is_some_and(|it| is_punct(it, ':')) {
                path.push(String::new());
            }
            let names = tokens.iter().filter(|it| matches!(it, TokenTree::Ident(_)));
            path.extend(names.map(ToString::to_string));
            match tokens.last() {
                _ if path.len() > MAX_SEGMENTS => self.scopes[scope].is_partial = true,
                Some(TokenTree::Group(list)) => {
                    let list: Vec<_> = list.stream().into_iter().collect();
                    let parts = list.split(|it| is_punct(it, ','));
                    pending.extend(parts.map(|part| (path.clone(), part.to_vec())));
                }
                Some(TokenTree::Ident(last)) => {
                    if last == "self" && path.len() > 1 {
                        path.pop();
                    }
                    let Some(name) = alias.or_else(|| path.last().cloned()) else { continue };
                    self.declare(scope, &name, is_public, Target::Import(path));
                }
                Some(star) if is_punct(star, '*') => {
                    self.scopes[scope].globs.push(Glob { is_public, path, module: None });
                }
                _ => {}
            }
        }
    }
}

/// At any depth.
fn words(group: &Group) -> Vec<String> {
    let (mut words, mut pending) = (Vec::new(), vec![group.stream()]);
    while let Some(tokens) = pending.pop() {
        for token in tokens {
            match token {
                TokenTree::Ident(word) => words.push(word.to_string()),
                TokenTree::Group(inner) => pending.push(inner.stream()),
                _ => {}
            }
        }
    }
    words
}

/// The tokens before a keyword, without a visibility at their end.
fn without_visibility(before: &[TokenTree]) -> &[TokenTree] {
    match before {
        [rest @ .., word] | [rest @ .., word, TokenTree::Group(_)] if is(word, "pub") => rest,
        _ => before,
    }
}

fn is_public(before: &[TokenTree]) -> bool {
    without_visibility(before).len() < before.len()
}

fn location(before: &[TokenTree]) -> Location {
    let mut before = without_visibility(before);
    while let [rest @ .., hash, TokenTree::Group(attribute)] = before
        && is_punct(hash, '#')
    {
        match &attribute.stream().into_iter().collect::<Vec<_>>()[..] {
            [word, _, text] if is(word, "path") => {
                return Location::Path(text.to_string().trim_matches('"').to_owned());
            }
            [word, TokenTree::Group(inner)]
                if is(word, "cfg_attr") && inner.stream().into_iter().any(|it| is(&it, "path")) =>
            {
                return Location::Unknown;
            }
            _ => before = rest,
        }
    }
    Location::ByName
}

pub fn is(token: &TokenTree, word: &str) -> bool {
    matches!(token, TokenTree::Ident(ident) if ident == word)
}

pub fn is_punct(token: &TokenTree, symbol: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == symbol)
}
