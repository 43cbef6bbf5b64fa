//! The enum of each region, and how it is inspected.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;

use super::layout::{Form, Variant, holders};
use super::storage::{Holds, Stored};
use super::{Generator, any_of, at, id};
use crate::lower::{Region, Role, Step};
use crate::nodes::Kind;

impl<'a> Generator<'a> {
    pub(super) fn states(&self) -> TokenStream {
        let bundles = self.all_bundles().map(|bundle| self.bundle(bundle));
        let enums = self.stateful_regions().map(|region| self.state(region));
        let sides = self.all_sides().map(|side| self.side_enum(&side));
        enums.chain(sides).chain(bundles).chain(self.detached_states()).collect()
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
        // Waiting ones come last: rustc has then met the types in them, and need not follow those
        // through so many more levels.
        variants.sort_by_key(|it| {
            (!matches!(it.form, Form::Stopped), matches!(it.form, Form::Waiting))
        });
        let declarations = variants.iter().map(declaration);
        let done = region.rests.then(|| quote!(Done,));
        let or_done = region.rests.then(|| quote!(| Self::Done));
        let marker = self.generics.marker().map(|marker| quote!(Never(__bt::Infallible, #marker),));
        let caller = self.caller(region);
        let is_protected = self.is_protected(&variants);
        let (holds_try, waits) = (holds_try(&variants), self.waits(region, &variants));
        let tops = variants.iter().map(tops_arm);
        quote! {
            #derives
            pub enum #name #parameters #clause { Idle, #(#declarations,)* #done #marker }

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
                #holds_try
            }

            #waits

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
        let may_protect = self.may_protect(variants);
        let method = question("is_protected", quote!(Self::MAY_PROTECT), variants, |variant| {
            let step = variant.step;
            let has = |role: fn(&Holds) -> bool| variant.fields.iter().any(|it| role(&it.holds));
            let branches = ask_beneath(step, quote!(is_protected));
            Some(match variant.form {
                _ if !self.analysis.facts(step.node).protects.possible() => return None,
                Form::Stopped | Form::Restarting => return None,
                Form::Arm(child, _) if step.node.has_outro(child) => return None,
                Form::Waiting => quote!(__bt::Spare::is_protected(__sides)),
                _ if has(|it| matches!(it, Holds::Protection)) => quote!(__bt::State::is_running(__inner)),
                _ if has(|it| matches!(it, Holds::Turn)) => {
                    any_of((0_u8..).zip(branches).map(|(child, is_protected)| {
                        quote!(__bt::Active::is(__active, #child) && #is_protected)
                    }))
                }
                _ => any_of(branches),
            })
        })?;
        Some(quote!(const MAY_PROTECT: __bt::bool = #may_protect; #method))
    }

    /// A constant that sees through slots, where the facts must assume any body. A waiting node
    /// need not be counted: its winner is in one of the other variants' states.
    fn may_protect(&self, variants: &[Variant<'_>]) -> TokenStream {
        let protects = |it: &&Variant<'_>| self.analysis.facts(it.step.node).protects.possible();
        any_of(variants.iter().filter(protects).flat_map(|variant| {
            let holders = holders(variant.step);
            variant.fields.iter().filter_map(move |field| match &field.holds {
                Holds::Protection => Some(quote!(true)),
                holds if holders.contains(&field.name) => {
                    holds.ty().map(|ty| quote!(<#ty as __bt::State>::MAY_PROTECT))
                }
                _ => None,
            })
        }))
    }
}

fn holds_try(variants: &[Variant<'_>]) -> Option<TokenStream> {
    question("holds_try", quote!(true), variants, |variant| {
        let branches = ask_beneath(variant.step, quote!(holds_try));
        variant.may_linger().then(|| match variant.form {
            Form::Waiting => quote!(true),
            _ if variant.step.node.kind() == Kind::Try => quote!(true),
            _ => any_of(branches),
        })
    })
}

/// Calls a method of `State` on each state that a step holds. A subtree is asked through a constant
/// pointer, which only LLVM sees through: rustc's own inliner would copy it once for every use.
fn ask_beneath(step: &Step<'_>, method: TokenStream) -> impl Iterator<Item = TokenStream> {
    let method = match step.node.call() {
        Some(_) => quote!((const { __bt::State::#method as fn(&_) -> _ })),
        None => quote!(__bt::State::#method),
    };
    holders(step).into_iter().map(move |state| quote!(#method(#state)))
}

/// A method of `State` that is false by default, unless no variant has an answer of its own.
fn question(
    name: &str,
    is_possible: TokenStream,
    variants: &[Variant<'_>],
    answer: impl Fn(&Variant<'_>) -> Option<TokenStream>,
) -> Option<TokenStream> {
    let arms: Vec<_> = variants.iter().filter_map(|it| Some(arm(it, answer(it)?))).collect();
    let name = format_ident!("{name}");
    (!arms.is_empty()).then(|| {
        quote! {
            #[inline]
            fn #name(&self) -> __bt::bool {
                #is_possible && match self { #(#arms)* _ => false }
            }
        }
    })
}

pub fn declaration(variant: &Variant<'_>) -> TokenStream {
    // Our parentheses keep rustc from finding a private type in a public enum.
    let types = variant.types().into_iter().map(|ty| quote_spanned!(at(ty.span())=> (#ty)));
    let name = &variant.name;
    quote!(#name(#(#types),*))
}

pub fn tops_arm(variant: &Variant<'_>) -> TokenStream {
    arm(variant, tops(variant))
}

fn arm(variant: &Variant<'_>, body: TokenStream) -> TokenStream {
    let (path, names) = (&variant.path, variant.names());
    quote!(#path(#(#names),*) => { #body })
}

fn tops(variant: &Variant<'_>) -> TokenStream {
    let step = variant.step;
    let node = id(step.node.id);
    match (variant.form, variant.fields.last().map(|field| &field.holds)) {
        // The parent of a slot's body is the slot, which is not in this tree.
        (Form::Stopped | Form::Restarting, _) if step.node.fills().is_some() => TokenStream::new(),
        (Form::Waiting, _) => quote!(__bt::Spare::tops(__sides, #node, __walk)),
        (Form::Stopped | Form::Restarting, _) => {
            let parent = id(step.node.parent);
            quote!(__walk.top(#parent))
        }
        (_, Some(Holds::Subtree { .. })) => quote!(__walk.subtree(#node, __inner)),
        (_, Some(Holds::Body)) => quote!(__walk.slot(#node, __inner)),
        // A slot's body stands under the slot, and not under the call that gives it.
        (Form::Arm(..), _) if step.node.call().is_some() => {
            quote!(__bt::Tops::tops(__inner, __walk))
        }
        _ if matches!(variant.fields.first(), Some(Stored { holds: Holds::Turn, .. })) => {
            let branches = holders(step);
            quote!(__bt::Active::tops(__active, #node, &[#(#branches),*], __walk))
        }
        _ if step.forks() => {
            let branches = holders(step);
            quote!(__walk.top(#node); #(__bt::Tops::tops(#branches, __walk);)*)
        }
        _ if step.regions.is_empty() => quote!(__walk.top(#node)),
        _ => quote!(__walk.frame(#node, __inner)),
    }
}
