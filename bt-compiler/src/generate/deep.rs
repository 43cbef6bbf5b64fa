//! The states of detached regions, which only very deep trees have.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::Generator;
use super::layout::field_of;
use crate::lower::Region;

/// A block in which `__st` refers to the state of a region, given the place that its step has for it.
pub fn with_state(region: &Region<'_>, place: &TokenStream, code: TokenStream) -> TokenStream {
    if !region.detached {
        return quote!({ let __st = &mut #place; #code });
    }
    let field = field_of(region);
    quote!({
        let mut __loan = __bt::Loan::new(&mut #place, __detached, |__all| &mut __all.#field);
        let (__st, __detached) = __bt::Loan::parts(&mut __loan);
        #code
    })
}

impl Generator<'_> {
    /// The whole run state.
    pub(super) fn run_type(&self) -> TokenStream {
        let (top, detached) = (self.state_type(self.root), self.memory_type("Detached"));
        if self.detached.is_empty() { top } else { quote!(__bt::Split<#top, #detached>) }
    }

    /// The id and the field name of each detached region, if there are any.
    pub(super) fn detached_fields(&self) -> Option<(Vec<usize>, Vec<Ident>)> {
        let fields = self.detached.iter().map(|region| (region.id, field_of(region)));
        (!self.detached.is_empty()).then(|| fields.unzip())
    }

    pub(super) fn detached_states(&self) -> Option<TokenStream> {
        let (ids, names) = self.detached_fields()?;
        let fields = self.state_fields(self.detached.iter().copied());
        let [record, idle] =
            self.record("Detached", &self.generics.own, Some(&self.derives), &fields);
        let (ty, (parameters, _, clause)) =
            (self.memory_type("Detached"), self.generics.own.split_for_impl());
        Some(quote! {
            #record

            impl #parameters __bt::Detached for #ty #clause { const IDLE: Self = #idle; }

            impl #parameters __bt::DetachedTops for #ty #clause {
                fn tops(&self, __region: __bt::usize, __walk: &mut __bt::Walk<'_>) {
                    match __region { #(#ids => __bt::Tops::tops(&self.#names, __walk),)* _ => {} }
                }
            }
        })
    }
}
