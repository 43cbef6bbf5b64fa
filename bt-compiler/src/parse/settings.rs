//! A tree's `clock`, `random`, `error` and `blackboard`. One with a mistake still counts as given, so that
//! the nodes and the code that need it add no errors.

use proc_macro2::{Delimiter, Group, Ident, TokenTree};

use super::cursor::Cursor;
use crate::code::scan::{is_group, starts_with, value_len};
use crate::nodes::Kind;
use crate::report::{Errors, nearest};
use crate::syntax::{Blackboard, ErrorPlace, Field, Source, Tree, unknown_type};

pub const NAMES: [&str; 4] = ["clock", "random", "error", "blackboard"];

/// The setting that comes next, even if it is misspelt.
pub fn upcoming(input: &Cursor) -> Option<&'static str> {
    let [TokenTree::Ident(word), rest @ ..] = input.rest() else { return None };
    let word = word.to_string().to_lowercase();
    let assigns = ["=", ":"].iter().any(|it| starts_with(rest, it))
        && !["==", "=>", "::"].iter().any(|it| starts_with(rest, it));
    let braced = rest.first().is_some_and(|next| is_group(next, Delimiter::Brace));
    match word.as_str() {
        "clock" => Some("clock"),
        "blackboard" => Some("blackboard"),
        "time" | "now" if assigns => Some("clock"),
        "seed" | "rng" if assigns => Some("random"),
        _ if assigns => nearest(&word, NAMES),
        "bb" if braced => Some("blackboard"),
        _ if braced && Kind::from_keyword(&word).is_none() => nearest(&word, ["blackboard"]),
        _ => None,
    }
}

/// Takes the setting that [`upcoming`] found.
pub fn parse(name: &str, tree: &mut Tree, input: &mut Cursor, errors: &mut Errors) {
    let keyword = input.span();
    let written = input.take(1)[0].to_string();
    if written != name {
        errors.add(keyword, format!("there is no setting `{written}`; did you mean `{name}`?"));
    }
    let is_repeated = if name == "blackboard" {
        let assigns = input.eat("=") || input.eat(":");
        let braces = input.group(Delimiter::Brace);
        if assigns || braces.is_none() {
            errors.add(keyword, "`blackboard` is written `blackboard { name: Type = value }`");
        }
        let is_repeated = tree.blackboard.is_some();
        let blackboard = tree.blackboard.get_or_insert(Blackboard { keyword, fields: Vec::new() });
        match braces {
            Some(braces) => fields(&braces, &tree.name, &mut blackboard.fields, errors),
            None => input.skip_value(),
        }
        input.eat_separator();
        is_repeated
    } else if name == "error" {
        let place = error_place(&tree.name, input, errors);
        tree.error.replace(place).is_some()
    } else {
        let source = Source { keyword, value: value(name, input, errors) };
        if name == "clock" { &mut tree.clock } else { &mut tree.random }.replace(source).is_some()
    };
    if is_repeated {
        let article = if name == "error" { "an" } else { "a" };
        errors.add(keyword, format!("this tree already has {article} `{name}`; keep only one"));
    }
}

fn error_place(tree: &Ident, input: &mut Cursor, errors: &mut Errors) -> ErrorPlace {
    let (span, before) = (input.span(), errors.count());
    let ty = input.eat(":").then(|| errors.note(input.ty()).unwrap_or_else(|| unknown_type(tree)));
    match (ty, value("error", input, errors)) {
        (None, Some(place)) => return ErrorPlace::Own(place),
        (Some(ty), None) => return ErrorPlace::Callers(Box::new(ty)),
        _ if errors.count() > before => {}
        (None, None) => {
            errors.add(span, "the caller needs the errors' type: write `error: Type = super;`")
        }
        (Some(_), Some(_)) => errors.add(span, "a place has its own type: write `error = place;`"),
    }
    ErrorPlace::Callers(Box::new(unknown_type(tree)))
}

/// `None` for `super`.
fn value(name: &str, input: &mut Cursor, errors: &mut Errors) -> Option<crate::code::Code> {
    let usage = format!("`{name}` is written `{name} = expression;`");
    let value = match input.eat("=") {
        true => input.code(value_len, &usage),
        false => crate::report::fail(input.span(), usage),
    };
    let Some(value) = errors.note(value) else {
        input.skip_value();
        input.eat_separator();
        return None;
    };
    if !input.eat_separator() && !input.is_done() {
        errors.add(input.last_span(), format!("expected `;` after the value of `{name}`"));
    }
    Some(value).filter(|value| value.as_name().is_none_or(|name| name != "super"))
}

fn fields(braces: &Group, tree: &Ident, fields: &mut Vec<Field>, errors: &mut Errors) {
    let mut input = Cursor::inside(braces);
    while !input.is_done() {
        let before = errors.count();
        match field(&mut input, tree, errors) {
            Some(field) if fields.iter().any(|earlier| earlier.name == field.name) => {
                let message = format!("the blackboard already has a field `{}`", field.name);
                errors.add(field.name.span(), message);
            }
            field => fields.extend(field),
        }
        input.end_item("field", errors.count() > before, errors);
    }
}

fn field(input: &mut Cursor, tree: &Ident, errors: &mut Errors) -> Option<Field> {
    let mut attributes = errors.note(input.attributes()).unwrap_or_default();
    let unsaved = errors.note(super::save::is_skipped(&mut attributes)).unwrap_or(true);
    attributes.retain(|attribute| {
        let is_cfg = attribute.path().is_ident("cfg");
        if is_cfg {
            let message = "`#[cfg]` cannot stand on a field; put it on two versions of the tree, \
                           or of a type alias";
            errors.add(attribute.bracket_token.span.join(), message);
        }
        !is_cfg
    });
    for word in ["pub", "let", "ref", "mut"] {
        let span = input.span();
        if input.eat_word(word) {
            input.group(Delimiter::Parenthesis);
            errors.add(span, format!("a blackboard field needs no `{word}`; remove it"));
        }
    }
    let name = errors.note(input.name("expected a field: `name: Type = value`"))?;
    let ty = errors.note(input.type_of(&name)).unwrap_or_else(|| unknown_type(tree));
    let initial = input.eat("=").then(|| input.code(value_len, "expected a value after `=`"));
    Some(Field {
        attributes,
        unsaved,
        name,
        ty,
        initial: initial.and_then(|code| errors.note(code)),
    })
}
