//! Tokens to syntax. The parser knows likely mistakes, says how to mend them, and carries on.

mod amount;
mod arguments;
mod attributes;
mod cursor;
mod depth;
mod fragments;
mod handed;
mod header;
mod hygiene;
mod keyword;
mod node;
mod pattern;
mod rust;
mod save;
mod settings;
mod stored_type;
mod tree;

use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};

use crate::code::scan::{is_group, is_punct, is_word};
use crate::report::Errors;
use crate::syntax::Tree;
pub use amount::{duration, whole_number};
pub use arguments::Arguments;
pub use cursor::{Cursor, is_name, parse as with_syn};
pub use depth::suits_syn;
pub use hygiene::scope_of;
#[cfg(all(test, feature = "source"))]
pub use settings::NAMES as SETTINGS;
pub use stored_type::as_built;
#[cfg(feature = "source")]
pub use {node::label, pattern::arm_len};

pub struct Invocation {
    /// The path of the runtime crate.
    pub runtime: TokenStream,
    pub trees: Vec<Tree>,
    /// Rust items that stood among the trees. They are kept, so that their uses add no errors.
    pub strays: TokenStream,
}

pub fn invocation(input: TokenStream, errors: &mut Errors) -> Invocation {
    let mut input = Cursor::new(fragments::parenthesized(input), Span::call_site());
    let runtime = input.group(Delimiter::Bracket).map(|path| path.stream()).unwrap_or_default();
    if input.is_done() {
        errors.add(Span::call_site(), "expected a tree: `tree Name(me: &mut Agent) { … }`");
    }
    let (mut trees, mut strays) = (Vec::<Tree>::new(), TokenStream::new());
    while !input.is_done() {
        if let Some((keyword, len)) = stray_item(input.rest()) {
            let message =
                format!("`behavior_tree!` holds only trees; move this `{keyword}` out of it");
            errors.add(keyword.span(), message);
            strays.extend(input.take(len).iter().cloned());
            continue;
        }
        let Some(tree) = tree::parse(&mut input, errors) else { continue };
        let has_cfg = |tree: &Tree| !tree.cfg().is_empty();
        if trees.iter().any(|other| other.name == tree.name && !(has_cfg(other) && has_cfg(&tree)))
        {
            errors.add(tree.name.span(), format!("there is already a tree named `{}`", tree.name));
        } else {
            trees.push(tree);
        }
    }
    Invocation { runtime, trees, strays }
}

/// The keyword and the length of the ordinary Rust item that the tokens start with.
fn stray_item(tokens: &[TokenTree]) -> Option<(TokenTree, usize)> {
    let is_word_of = |token: &TokenTree, words: &str| words.split(' ').any(|it| is_word(token, it));
    let mut words = tokens.iter().filter(|it| matches!(it, TokenTree::Ident(_)));
    let keyword = words.find(|word| !is_word(word, "pub"))?;
    let name = words.next()?.to_string();
    let braced = is_word_of(keyword, "enum impl mod struct trait")
        // `fn Patrol(…)` is meant to be a tree.
        || (is_word(keyword, "fn") && !name.starts_with(char::is_uppercase));
    if !braced && (!is_word_of(keyword, "const static type use") || name == "tree") {
        return None;
    }
    let ends = |it: &TokenTree| is_punct(it, ';') || (braced && is_group(it, Delimiter::Brace));
    let item = &tokens[..=tokens.iter().position(ends)?];
    let is_item = cursor::parse::<syn::Item>(item, keyword.span()).is_ok();
    is_item.then(|| (keyword.clone(), item.len()))
}
