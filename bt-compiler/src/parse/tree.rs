//! One tree: its header and its body.

use proc_macro2::{Delimiter, Group, TokenTree};

use super::cursor::Cursor;
use super::node::NodeParser;
use super::{depth, handed, header, hygiene, rust};
use crate::code::scan::{is_group, is_punct, type_len};
use crate::report::Errors;
use crate::syntax::{MAX_NESTING, NO_NODE, Tree};

/// `None` if not even its name can be made out. Always takes a token.
pub fn parse(input: &mut Cursor, errors: &mut Errors) -> Option<Tree> {
    let (errors_before, start) = (errors.count(), input.position);
    let ends = |rest: &[TokenTree]| is_group(&rest[0], Delimiter::Brace) || is_punct(&rest[0], ';');
    let header_len = type_len(input.rest(), ends);
    let end = input.rest()[header_len.min(input.rest().len() - 1)].span();
    let mut header = Cursor::new(input.take(header_len).to_vec(), end);
    let braces = input.group(Delimiter::Brace);
    input.eat_separator();
    let mut tree = header::parse(&mut header, errors)?;
    match braces {
        Some(braces) => body(&mut tree, &braces, errors),
        None if errors.count() > errors_before => {}
        None => errors.add(end, format!("`{}` needs a body in braces", tree.name)),
    }
    tree.root.number(0, NO_NODE);
    handed::resolve(&mut tree, errors);
    rust::check(&mut tree, errors);
    hygiene::share_blackboard(&mut tree);
    tree.names_for_now = hygiene::names_for_now(&mut tree);
    hygiene::mark_readers_of_now(&mut tree);
    if errors.count() == errors_before {
        crate::foreseen::check(&mut tree, input.since(start), errors);
    }
    tree.broken = errors.count() > errors_before;
    Some(tree)
}

fn body(tree: &mut Tree, braces: &Group, errors: &mut Errors) {
    match depth::excess_bracket(braces) {
        Some(span) => {
            let message = format!(
                "brackets nest too deeply here, and nodes may nest at most {MAX_NESTING} deep; \
                 move part of this tree into a subtree or a function"
            );
            errors.add(span, message);
        }
        None => NodeParser::new(tree, errors).body(braces),
    }
}
