//! Notes each place that has one of a few words, with what its tokens say about it.

use std::collections::HashSet;
use std::ops::Range;

use proc_macro2::{Delimiter, Group, Ident, TokenTree};

use super::items::{is, is_punct};
use super::{Meaning, Names, ScopeId, unraw};

const SHADOWED: &str = "something else here may have this name";
const IN_MACRO: &str = "a macro decides what it means";

#[derive(Default)]
pub struct Search {
    pub words: Vec<String>,
    found: Vec<Found>,
    /// Each source with a word that it gives to a value or a type parameter.
    shadows: HashSet<(usize, String)>,
    /// Each enum with a word that is one of its variants.
    variants: Vec<(String, String)>,
}

/// One of the words, as a token.
pub struct Mention {
    pub source: usize,
    pub range: Range<usize>,
    /// Of the path that ends with it.
    pub meaning: Meaning,
    /// Why it may not mean that.
    pub doubt: Option<&'static str>,
}

struct Found {
    source: usize,
    range: Range<usize>,
    scope: ScopeId,
    path: Vec<String>,
    role: Role,
    /// No `::` follows it.
    is_last: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// It follows `use`, `tree` or `subtree`, so it is no local name.
    Item,
    /// It may be a type, a value or a pattern.
    Code,
    /// Whatever it is, a struct cannot stand there.
    Other,
}

/// What a pair of brackets holds.
#[derive(Clone, Default)]
pub enum Holds {
    #[default]
    Code,
    /// The ends of the paths that start with this one.
    Imports(Vec<String>),
    /// Of the enum with this name.
    Variants(String),
}

impl Search {
    pub fn of(words: &[String]) -> Self {
        Self { words: words.iter().map(|it| unraw(it).to_owned()).collect(), ..Self::default() }
    }

    pub fn note(
        &mut self,
        (source, scope): (usize, ScopeId),
        holds: &Holds,
        (before, word, after): (&[TokenTree], &Ident, &[TokenTree]),
    ) {
        let Some(name) = self.words.iter().find(|it| *it == unraw(&word.to_string())) else {
            return;
        };
        let (rest, mut path) = path_before(before, holds);
        path.push(name.clone());
        let is_last = !starts_with_colons(after);
        let role = match (holds, rest) {
            (Holds::Variants(owner), _) if path.len() == 1 => {
                self.variants.push((owner.clone(), name.clone()));
                Role::Other
            }
            (Holds::Imports(_), _) => Role::Item,
            (_, [.., word]) if is(word, "tree") || is(word, "subtree") => Role::Item,
            _ if statement(before).iter().any(|it| is(it, "use")) => Role::Item,
            _ if path.len() == 1 && is_last && declares_local(before, after) => {
                self.shadows.insert((source, name.clone()));
                Role::Other
            }
            _ if is_no_struct(rest, after) => Role::Other,
            _ => Role::Code,
        };
        let range = word.span().byte_range();
        self.found.push(Found { source, range, scope, path, role, is_last });
    }
}

impl Holds {
    /// For a group inside these brackets.
    pub fn inner(&self, before: &[TokenTree], group: &Group) -> Self {
        if group.delimiter() != Delimiter::Brace {
            return Self::Code;
        }
        let statement = statement(before);
        if matches!(self, Self::Imports(_)) || statement.iter().any(|it| is(it, "use")) {
            let is_capture = statement.iter().any(|it| is_punct(it, '<'));
            return if is_capture {
                Self::Code
            } else {
                Self::Imports(path_before(before, self).1)
            };
        }
        let name = statement.iter().skip_while(|it| !is(it, "enum")).nth(1);
        name.map_or(Self::Code, |name| Self::Variants(name.to_string()))
    }
}

impl Names {
    /// In the order of the sources, and of their text.
    pub fn mentions(&self) -> Vec<Mention> {
        let mention = |found: &Found| {
            let Found { source, range, scope, path, role, .. } = found;
            let owner = &path[..path.len() - 1];
            let is_member = owner.first().is_some_and(|it| it == "Self")
                || matches!(self.resolve(*scope, owner), Meaning::NoTree | Meaning::Tree(_));
            let meaning = match *role == Role::Other || is_member {
                true => Meaning::NoTree,
                false => self.resolve(*scope, path),
            };
            Mention { source: *source, range: range.clone(), meaning, doubt: self.doubt(found) }
        };
        let mut mentions: Vec<_> = self.search.found.iter().map(mention).collect();
        mentions.sort_by_key(|it| (it.source, it.range.start));
        mentions
    }

    fn doubt(
        &self,
        Found { source, scope, path, role, is_last, .. }: &Found,
    ) -> Option<&'static str> {
        let ([name], Role::Code) = (&path[..], role) else { return None };
        let is_imported = |owner: &String| {
            self.scopes.iter().flat_map(|it| &it.globs).any(|glob| glob.path.last() == Some(owner))
        };
        let may_be_value = !name.starts_with(char::is_uppercase)
            || self.search.variants.iter().any(|(owner, it)| it == name && is_imported(owner));
        if self.search.shadows.contains(&(*source, name.clone())) || (*is_last && may_be_value) {
            return Some(SHADOWED);
        }
        (*is_last && self.scopes[*scope].is_in_macro).then_some(IN_MACRO)
    }
}

/// The segments that lead up to a word, and the tokens before those.
fn path_before<'a>(mut before: &'a [TokenTree], holds: &Holds) -> (&'a [TokenTree], Vec<String>) {
    let mut path = Vec::new();
    while let [rest @ .., _, _] = before
        && starts_with_colons(&before[rest.len()..])
    {
        let [rest @ .., TokenTree::Ident(segment)] = rest else {
            path.push(String::new());
            break;
        };
        path.push(segment.to_string());
        before = rest;
    }
    // The name after `as` is a new one, and is not in the module that the list is of.
    if let (Holds::Imports(start), false) = (holds, before.last().is_some_and(|it| is(it, "as"))) {
        path.extend(start.iter().rev().cloned());
    }
    path.reverse();
    (before, path)
}

fn starts_with_colons(tokens: &[TokenTree]) -> bool {
    matches!(tokens, [TokenTree::Punct(first), second, ..]
        if first.as_char() == ':' && first.spacing() == proc_macro2::Spacing::Joint && is_punct(second, ':'))
}

/// The tokens since the last `;` or braces.
fn statement(before: &[TokenTree]) -> &[TokenTree] {
    let ends = |token: &TokenTree| match token {
        TokenTree::Group(group) => group.delimiter() == Delimiter::Brace,
        other => is_punct(other, ';'),
    };
    &before[before.iter().rposition(ends).map_or(0, |at| at + 1)..]
}

/// Whether the word is being given to a value or to a type parameter.
fn declares_local(before: &[TokenTree], after: &[TokenTree]) -> bool {
    let has_type = after.first().is_some_and(|it| is_punct(it, ':'));
    match before {
        [.., word] if is(word, "fn") => true,
        [.., word] if is(word, "const") || is(word, "static") || is(word, "mut") => has_type,
        [.., sign] if is_punct(sign, '<') || is_punct(sign, ',') => {
            is_in_generics(statement(before))
        }
        _ => false,
    }
}

/// Whether the innermost open `<` starts the parameters of an item.
fn is_in_generics(mut before: &[TokenTree]) -> bool {
    let mut depth = 0;
    loop {
        before = match before {
            [rest @ .., dash, arrow] if is_punct(dash, '-') && is_punct(arrow, '>') => rest,
            [rest @ .., open] if is_punct(open, '<') && depth == 0 => {
                let items = ["enum", "fn", "struct", "trait", "tree", "type", "union"];
                return matches!(rest, [.., word] if is(word, "impl"))
                    || matches!(rest, [.., word, _] if items.iter().any(|it| is(word, it)));
            }
            [rest @ .., token] => {
                depth += i32::from(is_punct(token, '>')) - i32::from(is_punct(token, '<'));
                rest
            }
            [] => return false,
        };
    }
}

/// A field, a method, a macro, a call or the name of another item. `before` ends where its path starts.
fn is_no_struct(before: &[TokenTree], after: &[TokenTree]) -> bool {
    let follows = match before {
        [.., first, second] if is_punct(first, '.') && is_punct(second, '.') => false,
        [.., sign] if ['.', '$', '\''].iter().any(|it| is_punct(sign, *it)) => true,
        [.., word] => ["enum", "struct", "trait", "type", "union"].iter().any(|it| is(word, it)),
        [] => false,
    };
    let is_bounded = || statement(before).iter().any(|it| is(it, "where"));
    follows
        || match after {
            [TokenTree::Group(group), ..] => group.delimiter() == Delimiter::Parenthesis,
            [bang, TokenTree::Group(_), ..] if is_punct(bang, '!') => true,
            [colon, ..] if is_punct(colon, ':') => !starts_with_colons(after) && !is_bounded(),
            _ => false,
        }
}
