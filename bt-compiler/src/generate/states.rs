//! The enum of each region, and how it is inspected.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

use super::layout::{Form, Variant, holders};
use super::storage::Holds;
use super::{Generator, any_of, at, id};
use crate::lower::{Region, Role};

impl<'a> Generator<'a> {
    pub(super) fn states(&self) -> TokenStream {
        let bundles = self.all_bundles().map(|bundle| self.bundle(bundle));
        let enums = self.stateful_regions().map(|region| self.state(region));
        enums.chain(bundles).chain(self.detached_states()).collect()
    }

    pub(super) fn stateful_regions(&self) -> impl Iterator<Item = &'a Region<'a>> {
        self.root.walk().filter(|region| region.has_state())
    }

    fn state(&self, region: &'a Region<'a>) -> TokenStream {
        let (name, derives) = (self.enum_name(region), &self.derives);
        let generics = self.generics.for_state(region.has_slots());
        let (parameters, arguments, clause) = generics.split_for_impl();
        let mut variants = self.variants_under(region, &region.body);
        // The states beneath any one node then have consecutive tags, which one comparison can test.
        variants.sort_by_key(|variant| !matches!(variant.form, Form::Stopped));
        let declarations = variants.iter().map(|variant| {
            // Our parentheses keep rustc from finding a private type in a public enum.
            let types = variant.types().into_iter().map(|ty| quote_spanned!(at(ty.span())=> (#ty)));
            let name = &variant.name;
            quote!(#name(#(#types),*))
        });
        let done = region.rests.then(|| quote!(Done,));
        let or_done = region.rests.then(|| quote!(| Self::Done));
        let marker = self.generics.marker().map(|marker| quote!(Never(__bt::Infallible, #marker),));
        let caller = self.caller(region);
        let is_protected = self.is_protected(&variants);
        let tops = variants.iter().map(|variant| arm(variant, tops(variant)));
        quote! {
            #derives
            pub enum #name #parameters #clause { Idle, #done #(#declarations,)* #marker }

            impl #parameters __bt::State for #name #arguments #clause {
                const IDLE: Self = Self::Idle;
                #caller

                #[inline(always)]
                fn idle() -> Self { Self::Idle }

                #[inline(always)]
                fn is_running(&self) -> __bt::bool {
                    match self { Self::Idle #or_done => false, _ => true }
                }

                #is_protected
            }

            impl #parameters __bt::Tops for #name #arguments #clause {
                #[inline]
                fn tops(&self, __walk: &mut __bt::Walk<'_>) {
                    match self { #(#tops)* _ => {} }
                }
            }
        }
    }

    /// Lets a subtree with `on_conflict` see the claims of the slot bodies that it is given.
    fn caller(&self, region: &Region<'_>) -> Option<TokenStream> {
        let holds_bodies =
            matches!(region.body.role, Role::Arms) && region.body.node.call().is_some();
        let (node, outer) = (id(region.owner), self.own_caller(region));
        // Before Rust 1.89, only a struct literal makes the borrow in it last.
        holds_bodies.then(|| {
            quote! {
                const CALLER: __bt::Option<&'static __bt::Caller<'static>> =
                    __bt::Some { 0: &__bt::Caller { tree: &__INFO, node: #node, caller: #outer } };
            }
        })
    }

    /// The call that fills the slots in a region.
    pub(super) fn own_caller(&self, region: &Region<'_>) -> TokenStream {
        if region.has_slots() { quote!(<__B as __bt::State>::CALLER) } else { quote!(__bt::None) }
    }

    fn is_protected(&self, variants: &[Variant<'_>]) -> Option<TokenStream> {
        let protection = |variant: &Variant<'_>| {
            let step = variant.step;
            if matches!(variant.form, Form::Stopped)
                || !self.analysis.facts(step.node).protects.possible()
            {
                return None;
            }
            let test = match variant.fields.iter().any(|it| matches!(it.holds, Holds::Protection)) {
                true => quote!(__bt::State::is_running(__inner)),
                false => {
                    any_of(holders(step).iter().map(|it| quote!(__bt::State::is_protected(#it))))
                }
            };
            Some(arm(variant, test))
        };
        let arms: Vec<_> = variants.iter().filter_map(protection).collect();
        (!arms.is_empty()).then(|| {
            quote! {
                #[inline]
                fn is_protected(&self) -> __bt::bool {
                    match self { #(#arms)* _ => false }
                }
            }
        })
    }
}

fn arm(variant: &Variant<'_>, body: TokenStream) -> TokenStream {
    let (path, names) = (&variant.path, variant.names());
    quote!(#path(#(#names),*) => { #body })
}

fn tops(variant: &Variant<'_>) -> TokenStream {
    let step = variant.step;
    let node = id(step.node.id);
    match (variant.form, variant.fields.last().map(|field| &field.holds)) {
        (Form::Stopped, _) => {
            let parent = id(step.node.parent);
            quote!(__walk.top(#parent))
        }
        (_, Some(Holds::Subtree { .. })) => quote!(__walk.subtree(#node, __inner)),
        (_, Some(Holds::Body)) => quote!(__walk.slot(#node, __inner)),
        // A slot's body stands under the slot, and not under the call that gives it.
        (Form::Arm(..), _) if step.node.call().is_some() => {
            quote!(__bt::Tops::tops(__inner, __walk))
        }
        _ if step.forks() => {
            let branches = holders(step);
            quote!(__walk.top(#node); #(__bt::Tops::tops(#branches, __walk);)*)
        }
        _ if step.regions.is_empty() => quote!(__walk.top(#node)),
        _ => quote!(__walk.frame(#node, __inner)),
    }
}
