//! A `let` whose type leaves something to inference, as `&str` does, can be in no state. That is no
//! mistake if all that follows it ends within the tick.

use syn::visit_mut::{self, VisitMut};
use syn::{Lifetime, ParenthesizedGenericArguments, Type};

use crate::facts::Analysis;
use crate::nodes::Plan;
use crate::syntax::Node;

impl Node {
    pub fn is_unstorable_let(&self) -> bool {
        self.binding().filter(|_| self.plan() == Plan::Let).is_some_and(|binding| {
            let mut inferred = Inferred(false);
            inferred.visit_type_mut(&mut binding.ty.clone());
            inferred.0
        })
    }
}

/// Whether a probe of the node could stop while such a value is in scope.
pub fn is_held_by_probe(node: &Node, analysis: &Analysis) -> bool {
    let order = match node.plan() {
        _ if node.acts() => return false,
        // A probe enters no `all` or `any`, and each body in a call answers for itself.
        Plan::Items | Plan::Call => return false,
        Plan::Chain(order) => order,
        _ => return node.children.iter().any(|child| is_held_by_probe(child, analysis)),
    };
    let mut is_in_scope = false;
    for child in &node.children {
        let facts = analysis.facts(child);
        if (is_in_scope && facts.acts.possible()) || is_held_by_probe(child, analysis) {
            return true;
        }
        if !facts.gives_on_tests(order.moves_on).possible() && !node.remembers_child() {
            break;
        }
        is_in_scope |= child.is_unstorable_let();
    }
    false
}

struct Inferred(bool);

impl VisitMut for Inferred {
    fn visit_type_mut(&mut self, ty: &mut Type) {
        match ty {
            Type::Infer(_) => self.0 = true,
            Type::Reference(it) if it.lifetime.is_none() => self.0 = true,
            // A function's references are its caller's.
            Type::FnPtr(_) => {}
            _ => visit_mut::visit_type_mut(self, ty),
        }
    }

    fn visit_parenthesized_generic_arguments_mut(&mut self, _: &mut ParenthesizedGenericArguments) {
    }

    fn visit_lifetime_mut(&mut self, lifetime: &mut Lifetime) {
        self.0 |= lifetime.ident == "_";
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_inferred(text: &str) -> bool {
        let mut inferred = Inferred(false);
        inferred.visit_type_mut(&mut syn::parse_str(text).unwrap());
        inferred.0
    }

    #[test]
    fn only_a_type_that_no_field_could_have_is_unstorable() {
        for ty in ["&str", "Option<&u8>", "Iter<'_, u8>", "Vec<_>", "&'static [&str]"] {
            assert!(is_inferred(ty), "{ty}");
        }
        for ty in ["u8", "&'static str", "&'a u8", "fn(&u8)", "Box<dyn Fn(&u8) -> &u8>"] {
            assert!(!is_inferred(ty), "{ty}");
        }
    }
}
