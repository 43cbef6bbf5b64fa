//! The names that users' expressions can see at some place in a tree.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;

use super::storage::{Holds, Stored};
use super::{Generator, at};
use crate::code::{Code, mentions};
use crate::lower::Step;
use crate::syntax::{Binding, Key, Node, Tree};

/// A stored value, and the variable that refers to its place.
#[derive(Clone)]
pub struct Value {
    pub place: Ident,
    pub binding: Binding,
}

impl Value {
    pub fn new(node: &Node, binding: &Binding) -> Self {
        Self { place: format_ident!("__value{}", node.id), binding: binding.clone() }
    }

    /// What a `let` or a `for` stores.
    pub fn of(node: &Node) -> Option<Self> {
        Some(Self::new(node, node.binding()?))
    }

    pub fn of_lets(lets: &[Step<'_>]) -> Vec<Self> {
        lets.iter().filter_map(|step| Self::of(step.node)).collect()
    }

    pub fn stored(self) -> Stored {
        Stored { holds: Holds::users(&self.binding.ty), name: self.place }
    }

    /// What the pattern before a node binds.
    pub fn of_arm(node: &Node) -> Vec<Self> {
        let value = |(index, binding): (usize, &Binding)| Self {
            place: format_ident!("__value{}_{index}", node.id),
            binding: binding.clone(),
        };
        node.arm_bindings().iter().enumerate().map(value).collect()
    }
}

/// Gives a stored value its name.
pub fn bind(binding: &Binding, reference: TokenStream) -> TokenStream {
    let Binding { name, ty, by_ref } = binding;
    let value = match by_ref {
        true => reference,
        false => copied(ty, reference),
    };
    quote!(let #name = #value; let _ = #name;)
}

pub fn copied(ty: &syn::Type, reference: TokenStream) -> TokenStream {
    quote_spanned!(at(ty.span())=> <#ty as __bt::StoredByValue>::copied(#reference))
}

#[derive(Clone)]
pub struct Scope {
    pub values: Vec<Value>,
    /// For each reference parameter, the name that reaches it: in a slot's body, the one that received it.
    reach: Vec<Ident>,
    received: Vec<Ident>,
    /// `bb` and the `ref` parameters.
    other_references: Vec<Ident>,
    /// Of each `all` and `any` above. Their items may borrow part of a reference.
    item_patterns: Vec<Code>,
}

impl Scope {
    pub fn root(tree: &Tree) -> Self {
        let reach = tree.references.iter().map(|reference| reference.name.clone()).collect();
        let by_ref = tree.values.iter().filter(|it| it.by_ref).map(|it| it.name.clone());
        let other_references = by_ref.chain(tree.bb()).collect();
        Self {
            values: Vec::new(),
            reach,
            received: Vec::new(),
            other_references,
            item_patterns: Vec::new(),
        }
    }

    pub fn iterating(&self, pattern: &Code) -> Self {
        let mut scope = self.clone();
        scope.item_patterns.push(pattern.clone());
        scope
    }

    /// Whether the name is that of any reference: also of the blackboard, or of a `ref` value.
    pub fn refers(&self, name: &Ident) -> bool {
        let is_hidden = self.item_patterns.iter().any(|it| mentions(it, &name.to_string()));
        match self.values.iter().find(|it| it.binding.name == *name) {
            _ if is_hidden => false,
            Some(value) => value.binding.by_ref,
            None => self.has_reference(name) || self.other_references.contains(name),
        }
    }

    pub fn has_reference(&self, name: &Ident) -> bool {
        self.reach.contains(name) || self.received.contains(name)
    }

    /// The scope with these values too, and the statements that name them.
    pub fn with(&self, values: &[Value]) -> (Self, TokenStream) {
        let mut scope = self.clone();
        scope.values.extend_from_slice(values);
        (scope, name_values(values))
    }

    /// As [`Self::with`], for what a child's pattern binds or a slot's body receives. A body
    /// that names no receiver for a reference in `error_place` gets it under the caller's own name.
    pub fn in_arm(
        &self,
        parent: &Node,
        child: &Node,
        error_place: Option<&Code>,
    ) -> (Self, TokenStream) {
        let (mut scope, mut names) = self.with(&Value::of_arm(child));
        let (Some(call), Some(Key::Slot { receives, .. })) = (parent.call(), child.key()) else {
            return (scope, names);
        };
        for (index, lent) in call.lent.iter().enumerate() {
            let parameter = lent_parameter(parent, index);
            let holds_errors =
                |name: &Ident| error_place.is_some_and(|it| mentions(it, &name.to_string()));
            let name = receives.get(index).cloned().flatten();
            let name = name.or_else(|| lent.as_name().filter(holds_errors));
            names.extend(name.as_ref().map(|name| quote!(let #name = #parameter; let _ = #name;)));
            let name = name.unwrap_or(parameter);
            if let Some(reference) =
                self.reach.iter().position(|own| Some(own) == lent.as_name().as_ref())
            {
                scope.reach[reference] = name.clone();
            }
            scope.received.push(name);
        }
        (scope, names)
    }
}

pub fn name_values(values: &[Value]) -> TokenStream {
    let name = |Value { place, binding }: &Value| bind(binding, quote!(&*#place));
    values.iter().map(name).collect()
}

/// The parameter through which the slot bodies of a call get one of the subtree's references.
pub fn lent_parameter(call: &Node, index: usize) -> Ident {
    format_ident!("__lent{}_{index}", call.id)
}

impl Generator<'_> {
    /// What a task or a control is lent.
    pub fn context(&self, ty: &syn::Type, lent: &[Code], scope: &Scope) -> TokenStream {
        match lent {
            // A context that does not fit is blamed on the task, not on the tree's parameter.
            [] => match scope.reach.first().cloned() {
                Some(mut first) => {
                    first.set_span(first.span().located_at(ty.span()));
                    self.reborrow(&first, scope)
                }
                // `()`, or of an unknown type if `__FirstValue` is.
                None if self.suspect_value().is_some() => {
                    quote_spanned!(at(ty.span())=> __bt::identity::<<() as __bt::Checked<__FirstValue, true>>::Tree>(()))
                }
                None => quote_spanned!(at(ty.span())=> ()),
            },
            [all] if all.is_rest() => match self.references(scope).as_slice() {
                [only] => only.clone(),
                parts => quote_spanned!(at(all.span)=> (#(#parts),*)),
            },
            [only] => self.lend(only, scope),
            [first, ..] => {
                let parts = lent.iter().map(|code| self.lend(code, scope));
                quote_spanned!(at(first.span)=> (#(#parts),*))
            }
        }
    }

    pub fn lend(&self, code: &Code, scope: &Scope) -> TokenStream {
        code.as_name().map_or_else(|| self.place(code), |name| self.reborrow(&name, scope))
    }

    /// Each of the tree's reference parameters.
    pub fn references(&self, scope: &Scope) -> Vec<TokenStream> {
        scope.reach.iter().map(|name| self.reborrow(name, scope)).collect()
    }

    /// Makes the references locals of a closure, unless part of one may be borrowed already. rustc words
    /// a borrow error otherwise for a captured variable, and would report it again for each copy.
    pub fn rename_references(&self, scope: &Scope) -> TokenStream {
        if !scope.item_patterns.is_empty() || !scope.received.is_empty() {
            return TokenStream::new();
        }
        let bb = self.tree.bb();
        let names = Vec::from_iter(scope.reach.iter().chain(&bb));
        let values = names.iter().map(|name| self.reborrow(name, scope));
        quote!(#(let #names = #values; let _ = #names;)*)
    }

    fn reborrow(&self, name: &Ident, scope: &Scope) -> TokenStream {
        let span = at(name.span());
        if scope.received.contains(name) {
            return quote_spanned!(span=> #name.__reborrow());
        }
        let index = self.tree.references.iter().position(|reference| reference.name == *name);
        match index
            .map(|index| (self.tree.references[index].mutable, &self.generics.references[index]))
        {
            // Only a coercion shortens the lifetime of a trait object.
            Some((_, ty)) if mentions(ty, "dyn") => {
                quote_spanned!(span=> __bt::identity::<#ty>(#name))
            }
            Some((true, _)) => quote_spanned!(span=> &mut *#name),
            None if name == "bb" && self.tree.blackboard.is_some() => {
                quote_spanned!(span=> &mut *#name)
            }
            _ => quote!(#name),
        }
    }
}
