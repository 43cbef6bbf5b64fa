//! The values that slots hand to their bodies.
//!
//! One closure runs all the bodies of a call, so it gets one struct with a field for each value of each
//! slot. A slot lends its own, and leaves the others `None`. The bodies store nothing.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::ext::IdentExt;
use syn::spanned::Spanned;

use super::scope::{Scope, bind};
use super::{Generator, at};
use crate::syntax::{Binding, Node};

/// The length keeps `a_b` with `c` apart from `a` with `b_c`.
fn field(slot: &Ident, value: &Ident) -> Ident {
    let slot = slot.unraw().to_string();
    format_ident!("slot{}_{slot}_{}", slot.len(), value, span = at(value.span()))
}

/// The parameter through which the bodies of a call get that struct.
pub fn handed_parameter(call: &Node) -> Ident {
    format_ident!("__handed{}", call.id)
}

impl<'a> Generator<'a> {
    /// Each value with its slot and its field.
    fn handed(&self) -> impl Iterator<Item = (&'a Ident, Ident, &'a Ident, &'a Binding)> {
        let slots =
            self.slot_nodes.clone().into_iter().filter_map(|it| Some((it.slot()?, it.handed())));
        slots.flat_map(|(slot, values)| {
            values.iter().filter_map(move |it| {
                Some((slot, field(slot, &it.name), &it.value, it.binding.as_ref()?))
            })
        })
    }

    pub(super) fn handed_struct(&self) -> Option<TokenStream> {
        let declare = |(_, field, _, Binding { ty, .. }): (_, _, _, &Binding)| {
            (field, quote!(__bt::Option<&'__h #ty>), TokenStream::new())
        };
        let fields: Vec<_> = self.handed().map(declare).collect();
        let mut generics = self.generics.own.clone();
        generics.params.insert(0, syn::parse_quote!('__h));
        let [declaration, _] = self.record("Handed", &generics, None, &fields);
        (!fields.is_empty()).then_some(declaration)
    }

    pub(super) fn handed_type(&self) -> TokenStream {
        if self.handed().next().is_none() {
            return quote!(());
        }
        let mut generics = self.generics.own.clone();
        generics.params.insert(0, syn::parse_quote!('_));
        let (name, arguments) = (self.memory_name("Handed"), generics.split_for_impl().1);
        quote!(#name #arguments)
    }

    /// What a slot passes to the closure.
    pub fn hand_over(&self, slot: &Ident) -> TokenStream {
        let lend = |(owner, field, value, binding): (&Ident, _, &Ident, &Binding)| {
            let lent = match binding.by_ref {
                _ if owner != slot => quote!(__bt::None),
                true => quote!(__bt::Some(#value)),
                false => quote!(__bt::Some(&#value)),
            };
            (field, TokenStream::new(), lent)
        };
        let fields: Vec<_> = self.handed().map(lend).collect();
        let [_, value] = self.record("Handed", &self.generics.own, None, &fields);
        if fields.is_empty() { quote!(()) } else { value }
    }

    /// A block with what `code` writes for a child, which sees what its pattern binds, or what it
    /// receives as a slot's body. The block gives `otherwise` if the slot is another's.
    pub(super) fn in_arm(
        &self,
        (parent, child): (&Node, &Node),
        scope: &Scope,
        otherwise: TokenStream,
        code: impl FnOnce(&Scope) -> TokenStream,
    ) -> TokenStream {
        let (scope, names) = scope.in_arm(parent, child, self.tree.error_place());
        let code =
            [self.refuse_unreceived(child), code(&scope)].into_iter().collect::<TokenStream>();
        let Some(slot) = child.fills().filter(|_| parent.call().is_some()) else {
            return quote!({ #names #code });
        };
        let (handed, errors) = (handed_parameter(parent), self.take_errors_of(parent));
        if child.received().is_empty() {
            return quote!({ #names #errors #code });
        }
        let fields = child.received().iter().map(|it| {
            let (field, ty) = (field(slot, &it.name), &it.ty);
            quote_spanned!(at(ty.span())=> __bt::identity::<__bt::Option<&#ty>>(#handed.#field))
        });
        let places: Vec<_> =
            (0..fields.len()).map(|index| format_ident!("__received{index}")).collect();
        let values =
            child.received().iter().zip(&places).map(|(it, place)| bind(it, quote!(#place)));
        quote!(if let (#(__bt::Some(#places),)*) = (#(#fields,)*) {
            #(#values)* #names #errors #code
        } else {
            #otherwise
        })
    }
}
