//! What stands before a tree's body: `pub const tree Name<T>(parameters) where …`.

use proc_macro2::{Delimiter, Group};
use syn::{Generics, Type, Visibility, WhereClause};

use super::cursor::{self, Cursor};
use crate::code::scan::angles_len;
use crate::kinds::Kind;
use crate::report::{Errors, Result, fail};
use crate::syntax::{Binding, Node, Reference, Tree};

const USAGE: &str = "`tree Name(me: &mut Agent) { … }`";

/// A tree with no body yet.
pub fn parse(input: &mut Cursor, errors: &mut Errors) -> Option<Tree> {
    let attributes = errors.note(input.attributes()).unwrap_or_default();
    let visibility = errors.note(visibility(input)).unwrap_or(Visibility::Inherited);
    let is_const = input.eat_word("const");
    if !input.eat_word("tree") {
        errors.add(input.span(), format!("expected `tree`: {USAGE}"));
        // `fn Name(…)` and `Name(…)` still say what the tree is called.
        if matches!(input.rest(), [_, proc_macro2::TokenTree::Ident(_), ..]) {
            input.take(1);
        }
        if !matches!(input.rest(), [proc_macro2::TokenTree::Ident(_), _, ..]) {
            return None;
        }
    }
    let name = errors.note(input.name(&format!("expected the tree's name: {USAGE}")))?;
    let mut tree = Tree {
        attributes,
        visibility,
        is_const,
        root: Node::new(Kind::Invalid, name.span(), Vec::new()),
        name,
        generics: Generics::default(),
        references: Vec::new(),
        values: Vec::new(),
        clock: None,
        random: None,
        blackboard: None,
        broken: false,
    };
    let signature = signature(&mut tree, input, errors);
    errors.note(signature);
    Some(tree)
}

fn visibility(input: &mut Cursor) -> Result<Visibility> {
    let start = input.position;
    if input.eat_word("pub") {
        input.group(Delimiter::Parenthesis);
    } else {
        input.group(Delimiter::None);
    }
    cursor::parse(input.since(start), input.span())
}

fn signature(tree: &mut Tree, input: &mut Cursor, errors: &mut Errors) -> Result<()> {
    let span = input.span();
    if input.at("<") {
        tree.generics = cursor::parse(input.take(angles_len(input.rest())), span)?;
    }
    let Some(list) = input.group(Delimiter::Parenthesis) else {
        let message = format!("expected parameters, even if none: `tree {}() {{ … }}`", tree.name);
        return fail(tree.name.span(), message);
    };
    parameters(tree, &list, errors);
    if input.at_word("where") {
        tree.generics.where_clause = Some(cursor::parse::<WhereClause>(input.rest(), span)?);
    } else if input.at("->") {
        return fail(input.span(), "a tree has no return type: its `tick` always gives a `Status`");
    } else if !input.is_done() {
        return fail(input.span(), "expected the tree's body, in braces");
    }
    Ok(())
}

fn parameters(tree: &mut Tree, list: &Group, errors: &mut Errors) {
    let mut input = Cursor::inside(list);
    let mut names = Vec::new();
    while !input.is_done() {
        let parsed = input.binding("me: &mut Agent").and_then(|binding| {
            if names.contains(&binding.name) {
                let message = format!("there is already a parameter named `{}`", binding.name);
                return fail(binding.name.span(), message);
            }
            names.push(binding.name.clone());
            add_parameter(tree, binding)?;
            if input.at("=") {
                return fail(input.span(), "a parameter cannot have a default value");
            }
            Ok(())
        });
        errors.note(parsed);
        input.skip_item();
    }
}

fn add_parameter(tree: &mut Tree, binding: Binding) -> Result<()> {
    let mut ty = &binding.ty;
    while let Type::Group(syn::TypeGroup { elem, .. }) | Type::Paren(syn::TypeParen { elem, .. }) =
        ty
    {
        ty = elem;
    }
    match ty {
        // A shared `&'static` can be stored, and cannot be what is borrowed for one tick.
        Type::Reference(reference)
            if !binding.by_ref
                && (reference.mutability.is_some()
                    || reference.lifetime.as_ref().is_none_or(|life| life.ident != "static")) =>
        {
            let mutable = reference.mutability.is_some();
            tree.references.push(Reference { name: binding.name, mutable, ty: ty.clone() });
        }
        Type::ImplTrait(bounds) => {
            let message = "a value parameter is stored, so its type needs a name: \
                           declare `tree Name<T: Trait>`, or take `&mut impl Trait`";
            return fail(bounds.impl_token.span, message);
        }
        _ => tree.values.push(binding),
    }
    Ok(())
}
