//! One tree: its header, its settings and its body.

use proc_macro2::{Delimiter, Group, TokenTree};

use super::cursor::Cursor;
use super::header;
use super::node::NodeParser;
use crate::code::scan::{expression_len, is_group, is_punct};
use crate::report::{Errors, Result, fail};
use crate::syntax::{Blackboard, Field, NO_NODE, Source, Tree};

/// `None` if not even its name can be made out. Always takes a token.
pub fn parse(input: &mut Cursor, errors: &mut Errors) -> Option<Tree> {
    let errors_before = errors.count();
    let header_len =
        crate::code::scan::type_len(input.rest(), |rest| is_group(&rest[0], Delimiter::Brace));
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
    tree.broken = errors.count() > errors_before;
    Some(tree)
}

fn body(tree: &mut Tree, braces: &Group, errors: &mut Errors) {
    let mut input = Cursor::inside(braces);
    let mut parser = NodeParser::new(errors);
    let mut nodes = Vec::new();
    while !input.is_done() {
        match setting(tree, &mut input, parser.errors) {
            Ok(true) => {}
            Ok(false) => nodes.push(parser.child(&mut input)),
            Err(error) => {
                parser.errors.note::<()>(Err(error));
                input.skip_item();
            }
        }
    }
    if nodes.is_empty() {
        parser.errors.add(tree.name.span(), format!("`{}` needs at least one node", tree.name));
    }
    if let Some(root) = parser.root(nodes, braces.span()) {
        tree.root = root;
    }
}

/// Parses a `clock`, a `random` or a `blackboard`, if one comes next.
fn setting(tree: &mut Tree, input: &mut Cursor, errors: &mut Errors) -> Result<bool> {
    let keyword = input.span();
    let twice = |name: &str| format!("this tree already has a `{name}`");
    let assigns = matches!(input.rest(), [_, equals, ..] if is_punct(equals, '='));
    if input.eat_word("blackboard") {
        let Some(braces) = input.group(Delimiter::Brace) else {
            return fail(keyword, "expected fields: `blackboard { name: Type = value }`");
        };
        let fields = fields(&braces, errors);
        if tree.blackboard.is_some() {
            errors.add(keyword, twice("blackboard"));
        }
        tree.blackboard.get_or_insert(Blackboard { keyword, fields });
    } else if input.at_word("clock") || (input.at_word("random") && assigns) {
        let name = input.take(1)[0].to_string();
        let source = if name == "clock" { &mut tree.clock } else { &mut tree.random };
        // Set before the value is read, so that a bad value does not count as a missing one too.
        let earlier = source.replace(Source { keyword, value: None });
        let usage = format!("expected a value: `{name} = expression;`");
        if !input.eat("=") {
            return fail(keyword, usage);
        }
        let value = input.code(expression_len, &usage)?;
        if earlier.is_some() {
            return fail(keyword, twice(&name));
        }
        let inherits = value.as_name().is_some_and(|name| name == "super");
        *source = Some(Source { keyword, value: (!inherits).then_some(value) });
    } else {
        return Ok(false);
    }
    input.eat_separator();
    Ok(true)
}

fn fields(braces: &Group, errors: &mut Errors) -> Vec<Field> {
    let mut input = Cursor::inside(braces);
    let mut fields = Vec::<Field>::new();
    while !input.is_done() {
        match errors.note(field(&mut input)) {
            Some(field) if fields.iter().any(|earlier| earlier.name == field.name) => {
                let message = format!("the blackboard already has a field `{}`", field.name);
                errors.add(field.name.span(), message);
            }
            field => fields.extend(field),
        }
        input.skip_item();
    }
    fields
}

fn field(input: &mut Cursor) -> Result<Field> {
    let attributes = input.attributes()?;
    if let Some(cfg) = attributes.iter().find(|attribute| attribute.path().is_ident("cfg")) {
        let message =
            "`#[cfg]` cannot stand on a field; put it on the tree, or on the field's type";
        return fail(cfg.bracket_token.span.join(), message);
    }
    if input.at_word("pub") || input.at_word("ref") {
        let word = input.rest().first().map(TokenTree::to_string).unwrap_or_default();
        return fail(input.span(), format!("a blackboard field needs no `{word}`"));
    }
    let binding = input.binding("name: Type = value")?;
    let initial = input.eat("=").then(|| input.code(expression_len, "expected an initial value"));
    Ok(Field { attributes, name: binding.name, ty: binding.ty, initial: initial.transpose()? })
}
