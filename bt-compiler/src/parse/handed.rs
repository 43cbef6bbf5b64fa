//! Finds the stored values that slots hand to their bodies, since their types must be known.

use crate::nodes::Kind;
use crate::report::Errors;
use crate::syntax::{Binding, Node, Tree};

pub fn resolve(tree: &mut Tree, errors: &mut Errors) {
    visit(&mut tree.root, &mut tree.values.clone(), errors);
}

fn visit(node: &mut Node, stored: &mut Vec<Binding>, errors: &mut Errors) {
    let outer = stored.len();
    stored.extend(node.arm_bindings().iter().chain(node.received()).cloned());
    stored.extend(node.binding().filter(|_| node.kind() == Kind::For).cloned());
    for handed in node.handed_mut() {
        handed.binding = stored.iter().rfind(|it| it.name == handed.value).cloned();
        if handed.binding.is_none() {
            let message = format!(
                "`{}` is no stored value; a slot hands over a value parameter, or what a `let`, a \
                 `for` or a `match` has stored",
                handed.value
            );
            errors.add(handed.value.span(), message);
        }
    }
    for child in &mut node.children {
        visit(child, stored, errors);
        stored.extend(child.binding().filter(|_| child.kind() == Kind::Let).cloned());
    }
    stored.truncate(outer);
}
