//! Tokens to syntax. The parser knows likely mistakes, says how to mend them, and carries on.

mod amount;
mod arguments;
mod cursor;
mod header;
mod node;
mod pattern;
mod stored_type;
mod tree;

use proc_macro2::{Delimiter, Span, TokenStream};

use crate::report::Errors;
use crate::syntax::Tree;
use cursor::Cursor;

/// The path of the runtime, and the trees.
pub fn invocation(input: TokenStream, errors: &mut Errors) -> (TokenStream, Vec<Tree>) {
    let mut input = Cursor::new(input, Span::call_site());
    let runtime = input.group(Delimiter::Bracket).map(|path| path.stream()).unwrap_or_default();
    if input.is_done() {
        errors.add(Span::call_site(), "expected a tree: `tree Name(me: &mut Agent) { … }`");
    }
    let mut trees = Vec::<Tree>::new();
    while !input.is_done() {
        let Some(tree) = tree::parse(&mut input, errors) else { continue };
        if trees.iter().any(|earlier| earlier.name == tree.name) {
            errors.add(tree.name.span(), format!("there is already a tree named `{}`", tree.name));
        } else {
            trees.push(tree);
        }
    }
    (runtime, trees)
}
