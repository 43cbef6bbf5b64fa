//! Names that are used twice, or where they cannot be seen.

use proc_macro2::{Delimiter, Ident, TokenTree};

use crate::code::Code;
use crate::code::scan::{is_punct, is_word};
use crate::nodes::Kind;
use crate::report::Errors;
use crate::syntax::{Key, MAX_NESTING, Node, Tree};

pub fn check(tree: &Tree, errors: &mut Errors) {
    let mut scope = Scope { names: Vec::new(), errors, too_deep: false };
    scope.names.extend(tree.bb().map(|bb| (bb, "the blackboard")));
    let references = tree.references.iter().map(|reference| &reference.name);
    let parameters: Vec<_> = references.chain(tree.values.iter().map(|it| &it.name)).collect();
    for name in &parameters {
        scope.declare(name, "a parameter");
    }
    scope.visit(&tree.root, 1);

    let fields = tree.blackboard.iter().flat_map(|blackboard| &blackboard.fields);
    for initial in fields.filter_map(|field| field.initial.as_ref()) {
        if let Some(name) = parameter_read_by(initial, &parameters) {
            let message = format!(
                "an initial value cannot read the parameter `{name}`; set the field in an `action`"
            );
            errors.add(name.span(), message);
        }
    }

    let slots = tree.root.walk().filter_map(Node::slot);
    repeats(slots, errors, |name| format!("the slot `{name}` already stands in this tree"));
    for node in tree.root.walk() {
        repeats(&node.claims, errors, |name| format!("`{name}` is claimed twice by this node"));
        let bodies = node.children.iter().filter_map(Node::fills);
        repeats(bodies, errors, |name| format!("the slot `{name}` already has a body"));
    }
}

/// Looks only where no closure or block can have bound the name anew. rustc finds the rest.
fn parameter_read_by(code: &Code, parameters: &[&Ident]) -> Option<Ident> {
    let mut pending = vec![code.tokens.clone()];
    while let Some(tokens) = pending.pop() {
        let binds = |token: &TokenTree| {
            is_punct(token, '|')
                || is_punct(token, '!')
                || is_word(token, "let")
                || is_word(token, "for")
        };
        if tokens.iter().any(binds) {
            continue;
        }
        for (index, token) in tokens.iter().enumerate() {
            let is_member = index > 0 && ".:".chars().any(|it| is_punct(&tokens[index - 1], it));
            let is_item = tokens
                .get(index + 1)
                .is_some_and(|next| is_punct(next, ':') || matches!(next, TokenTree::Group(_)));
            match token {
                TokenTree::Ident(name) if !is_member && !is_item && parameters.contains(&name) => {
                    return Some(name.clone());
                }
                TokenTree::Group(group) if group.delimiter() != Delimiter::Brace => {
                    pending.push(group.stream().into_iter().collect());
                }
                _ => {}
            }
        }
    }
    None
}

fn repeats<'a>(
    names: impl IntoIterator<Item = &'a Ident>,
    errors: &mut Errors,
    message: impl Fn(&Ident) -> String,
) {
    let mut seen = std::collections::BTreeSet::new();
    for name in names.into_iter().filter(|name| !seen.insert(name.to_string())) {
        errors.add(name.span(), message(name));
    }
}

struct Scope<'a> {
    /// Each name in scope, and what it stands for.
    names: Vec<(Ident, &'static str)>,
    errors: &'a mut Errors,
    too_deep: bool,
}

impl Scope<'_> {
    fn declare(&mut self, name: &Ident, meaning: &'static str) {
        match self.names.iter().find(|(earlier, _)| earlier == name) {
            Some((_, earlier)) => {
                self.errors.add(
                    name.span(),
                    format!("`{name}` is already {earlier}; choose another name"),
                );
            }
            None => self.names.push((name.clone(), meaning)),
        }
    }

    fn visit(&mut self, node: &Node, mut depth: usize) {
        let outer = self.names.len();
        let item = node.binding().filter(|_| node.kind() == Kind::For);
        for binding in node.arm_bindings().iter().chain(node.received()).chain(item) {
            self.declare(&binding.name, "a stored value");
        }
        if let Some(Key::Slot { receives, .. }) = node.key() {
            repeats(receives.iter().flatten(), self.errors, |name| {
                format!("`{name}` is received twice")
            });
        }
        for child in &node.children {
            self.visit(child, depth);
            let Some(binding) = child.binding().filter(|_| child.kind() == Kind::Let) else {
                continue;
            };
            // Later siblings run inside the frame that holds the value.
            depth += 1;
            if depth <= MAX_NESTING {
                self.declare(&binding.name, "a stored value");
            } else if !std::mem::replace(&mut self.too_deep, true) {
                let message = format!(
                    "at most {} `let`s may be in scope at once; give each step a `sequence` of its own",
                    MAX_NESTING - 1
                );
                self.errors.add(child.span, message);
            }
        }
        self.names.truncate(outer);
    }
}
