//! The structs in which a very wide fork keeps the states of its branches.

use proc_macro2::TokenStream;
use quote::quote;

use super::layout::{bundle_has_slots, bundle_name, field_of};
use super::memory::Field;
use super::{Generator, any_of};
use crate::lower::{Region, Step};

impl<'a> Generator<'a> {
    pub(super) fn all_bundles(&self) -> impl Iterator<Item = &'a [Region<'a>]> {
        self.root.walk().flat_map(|region| region.body.walk()).flat_map(Step::bundles)
    }

    /// For a struct that holds the states of these regions.
    pub(super) fn state_fields<'r>(
        &self,
        regions: impl Iterator<Item = &'r Region<'r>>,
    ) -> Vec<Field> {
        let field = |region| (field_of(region), self.state_type(region), quote!(__bt::State::IDLE));
        regions.map(field).collect()
    }

    pub(super) fn bundle(&self, bundle: &'a [Region<'a>]) -> TokenStream {
        let (generics, fields) =
            (self.generics.for_state(bundle_has_slots(bundle)), self.state_fields(bundle.iter()));
        let [record, idle] =
            self.record(&bundle_name(bundle), &generics, Some(&self.derives), &fields);
        let (ty, (parameters, _, clause)) = (self.bundle_type(bundle), generics.split_for_impl());
        let names: Vec<_> = bundle.iter().map(field_of).collect();
        let [is_running, is_protected, holds_try] =
            [quote!(is_running), quote!(is_protected), quote!(holds_try)].map(|test| {
                any_of(names.iter().map(|name| quote!(__bt::State::#test(&self.#name))))
            });
        quote! {
            #record

            impl #parameters __bt::State for #ty #clause {
                const IDLE: Self = #idle;
                const MAY_PROTECT: __bt::bool = true;

                fn idle() -> Self { Self::IDLE }

                fn is_running(&self) -> __bt::bool { #is_running }

                fn is_protected(&self) -> __bt::bool { #is_protected }

                fn holds_try(&self) -> __bt::bool { #holds_try }
            }

            impl #parameters __bt::Tops for #ty #clause {
                fn tops(&self, __walk: &mut __bt::Walk<'_>) { #(__bt::Tops::tops(&self.#names, __walk);)* }
            }
        }
    }
}
