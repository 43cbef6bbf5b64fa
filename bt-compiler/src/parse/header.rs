//! What stands before a tree's body: `pub const tree Name<T>(parameters) where …`.

use proc_macro2::{Delimiter, Group, Ident, TokenTree};
use syn::{Generics, Type, Visibility, WhereClause};

use super::cursor::{self, Cursor};
use crate::code::scan::{angles_len, is_punct, is_word};
use crate::nodes::Kind;
use crate::report::{Errors, Result, fail};
use crate::syntax::{Binding, Node, Reference, Tree, unknown_type};

const USAGE: &str = "`tree Name(me: &mut Agent) { … }`";

/// A tree with no body yet.
pub fn parse(input: &mut Cursor, errors: &mut Errors) -> Option<Tree> {
    let mut attributes = errors.note(input.attributes()).unwrap_or_default();
    let save = errors.note(super::save::of_tree(&mut attributes)).flatten();
    let visibility = errors.note(visibility(input)).unwrap_or(Visibility::Inherited);
    let is_const = input.eat_word("const");
    if !input.eat_word("tree") {
        let first = input.rest().first().map(ToString::to_string).unwrap_or_default();
        if Kind::from_keyword(&first).is_some() {
            errors.add(input.span(), format!("a node must stand inside a tree: {USAGE}"));
            return None;
        }
        errors.add(input.span(), format!("expected `tree`: {USAGE}"));
        // `fn Name(…)` and `Name(…)` still say what the tree is called.
        if matches!(input.rest(), [_, TokenTree::Ident(_), ..]) {
            input.take(1);
        }
        let is_type = |name: &Ident| name.to_string().starts_with(char::is_uppercase);
        if !matches!(input.rest(), [TokenTree::Ident(name), TokenTree::Group(_), ..] if is_type(name))
        {
            return None;
        }
    }
    let name = errors.note(input.name(&format!("expected the tree's name: {USAGE}")))?;
    let mut tree = Tree {
        attributes,
        save,
        visibility,
        is_const,
        root: Node::invalid(name.span(), Vec::new()),
        name,
        generics: Generics::default(),
        references: Vec::new(),
        values: Vec::new(),
        clock: None,
        names_for_now: Vec::new(),
        random: None,
        error: None,
        blackboard: None,
        doubts: Vec::new(),
        unreceived: Vec::new(),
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
    while !input.is_done() {
        let before = errors.count();
        let parsed = parameter(tree, &mut input, errors);
        errors.note(parsed);
        input.end_item("parameter", errors.count() > before, errors);
    }
}

/// One with a mistake is still added, so that calls keep their number of arguments.
fn parameter(tree: &mut Tree, input: &mut Cursor, errors: &mut Errors) -> Result<()> {
    let mut start = input.rest().iter().take_while(|it| !is_punct(it, ',') && !is_punct(it, ':'));
    if let Some(receiver) = start.find(|token| is_word(token, "self")) {
        let message = "a tree has no `self`; name what it acts on: `me: &mut Agent`";
        add_unknown(tree);
        return fail(receiver.span(), message);
    }
    let by_ref = input.eat_word("ref");
    let mutable = input.refuse_mut();
    let name = input.name("expected a parameter: `me: &mut Agent`")?;
    let ty = input.type_of(&name).inspect_err(|_| add_unknown(tree))?;
    let mut binding = Binding { name, by_ref, ty };
    let references = tree.references.iter().map(|reference| &reference.name);
    if references.chain(tree.values.iter().map(|value| &value.name)).any(|it| *it == binding.name) {
        let message = format!("there is already a parameter named `{}`", binding.name);
        errors.add(binding.name.span(), message);
        binding.name = spare_name(tree);
    }
    add_parameter(tree, binding)?;
    mutable?;
    if input.at("=") {
        return fail(input.span(), "a parameter cannot have a default value; pass it in each call");
    }
    Ok(())
}

fn spare_name(tree: &Tree) -> Ident {
    quote::format_ident!("__parameter{}", tree.references.len() + tree.values.len())
}

/// Most parameters are references, so one without a type is taken for one.
fn add_unknown(tree: &mut Tree) {
    let name = spare_name(tree);
    tree.references.push(Reference { name, mutable: false, ty: unknown_type(&tree.name) });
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
            let span = bounds.impl_token.span;
            tree.values.push(Binding { ty: unknown_type(&tree.name), ..binding });
            return fail(span, message);
        }
        _ => tree.values.push(binding),
    }
    Ok(())
}
