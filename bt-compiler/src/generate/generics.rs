//! Which generic parameters belong to the struct, and which to its methods.

use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};
use syn::visit_mut::{self, VisitMut};
use syn::{GenericParam, Generics, LifetimeParam, Type, parse_quote};

use crate::code::mentions;
use crate::syntax::{ErrorPlace, Tree};

pub struct TreeGenerics {
    /// The struct's parameters.
    pub own: Generics,
    /// Declared lifetimes that only reference parameters use.
    pub lifetimes: Vec<GenericParam>,
    /// A parameter for each `impl Trait` in a reference parameter.
    pub anonymous: Vec<GenericParam>,
    /// The reference parameters' types, with those parameters in place of `impl Trait`.
    pub references: Vec<Type>,
}

impl TreeGenerics {
    pub fn of(tree: &Tree) -> Self {
        let mut own = tree.generics.clone();
        let (lifetimes, kept): (Vec<_>, Vec<_>) = own.params.into_iter().partition(|parameter| {
            matches!(parameter, GenericParam::Lifetime(lifetime) if is_only_borrowed(lifetime, tree))
        });
        own.params = kept.into_iter().collect();
        let mut namer = NameImplTrait(Vec::new());
        let mut references: Vec<_> =
            tree.references.iter().map(|reference| reference.ty.clone()).collect();
        references.iter_mut().for_each(|ty| namer.visit_type_mut(ty));
        Self { own, lifetimes, anonymous: namer.0, references }
    }

    /// The struct's parameters, and with `slots` also `__B`, the state of the slot bodies, and `__L`.
    pub fn for_state(&self, slots: bool) -> Generics {
        let mut generics = self.own.clone();
        if slots {
            generics.params.push(parse_quote!(__B: __bt::State));
            generics.params.push(parse_quote!(const __L: __bt::usize));
        }
        generics
    }

    /// The parameters of the struct and of its methods together, as an impl of `Task` needs them.
    pub fn with_references(&self) -> Generics {
        let mut generics = self.own.clone();
        generics.params.extend(self.lifetimes.iter().chain(&self.anonymous).cloned());
        generics
    }

    /// A type that uses each of the struct's parameters and holds none.
    pub fn marker(&self) -> Option<TokenStream> {
        let lifetimes = self.own.lifetimes().map(|parameter| &parameter.lifetime);
        let types = self.own.type_params().map(|parameter| &parameter.ident);
        let uses: Vec<_> =
            lifetimes.map(|life| quote!(&#life ())).chain(types.map(|ty| quote!(&#ty))).collect();
        (!uses.is_empty()).then(|| quote!(__bt::PhantomData<fn(#(#uses),*)>))
    }

    /// The struct's parameters that the tokens mention, with the bounds that mention no others.
    pub fn used_by(&self, tokens: &TokenStream) -> Generics {
        let mut generics = self.own.clone();
        let (kept, dropped): (Vec<_>, Vec<_>) =
            generics.params.into_iter().partition(|parameter| mentions(tokens, &name(parameter)));
        let stands =
            |bound: &dyn ToTokens| !dropped.iter().any(|other| mentions(bound, &name(other)));
        generics.params = kept.into_iter().collect();
        for parameter in generics.type_params_mut() {
            parameter.bounds =
                parameter.bounds.iter().filter(|bound| stands(bound)).cloned().collect();
            parameter.default = None;
        }
        for parameter in generics.lifetimes_mut() {
            parameter.bounds =
                parameter.bounds.iter().filter(|bound| stands(bound)).cloned().collect();
        }
        if let Some(clause) = &mut generics.where_clause {
            clause.predicates =
                clause.predicates.iter().filter(|bound| stands(bound)).cloned().collect();
        }
        generics
    }
}

fn name(parameter: &GenericParam) -> String {
    match parameter {
        GenericParam::Lifetime(parameter) => parameter.lifetime.ident.to_string(),
        GenericParam::Type(parameter) => parameter.ident.to_string(),
        GenericParam::Const(parameter) => parameter.ident.to_string(),
    }
}

fn is_only_borrowed(parameter: &LifetimeParam, tree: &Tree) -> bool {
    let name = parameter.lifetime.ident.to_string();
    let is_other = |other: &&GenericParam| self::name(other) != name;
    let others = tree.generics.params.iter().filter(is_other);
    let clause = &tree.generics.where_clause;
    let fields = tree.blackboard.iter().flat_map(|blackboard| &blackboard.fields);
    let bound = tree.root.walk().flat_map(|node| node.arm_bindings()).chain(&tree.values);
    let error = if let Some(ErrorPlace::Callers(ty)) = &tree.error { Some(&**ty) } else { None };
    let stored = fields.map(|field| &field.ty).chain(bound.map(|binding| &binding.ty)).chain(error);
    let written = parameter.lifetime.to_string();
    parameter.bounds.is_empty()
        && !mentions(quote!(#(#others)* #clause #(#stored)*), &name)
        && !tree.root.walk().any(|node| node.source.contains(&written))
}

struct NameImplTrait(Vec<GenericParam>);

impl VisitMut for NameImplTrait {
    fn visit_type_mut(&mut self, ty: &mut Type) {
        if let Type::Paren(paren) = ty {
            if matches!(*paren.elem, Type::ImplTrait(_)) {
                *ty = (*paren.elem).clone();
            }
        }
        visit_mut::visit_type_mut(self, ty);
        if let Type::ImplTrait(anonymous) = ty {
            let (name, bounds) = (format_ident!("__Impl{}", self.0.len()), &anonymous.bounds);
            self.0.push(parse_quote!(#name: #bounds));
            *ty = parse_quote!(#name);
        }
    }
}
