//! The types in which a `guard`, a `priority`, a reactive node or a `utility` that probes waits for an outro.
//!
//! Each child that can be a winner or a loser has an enum, its *side*, with those of the region's
//! variants that it can then be in. The runtime's `engine/sides.rs` does the rest.

use std::ops::Range;

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::layout::{Form, Variant};
use super::states::{declaration, tops_arm};
use super::{Generator, id};
use crate::lower::{Region, Role, Step};
use crate::nodes::{Earlier, Order};

pub struct Side<'a> {
    pub region: &'a Region<'a>,
    name: Ident,
    pub ty: TokenStream,
    /// Their paths are in this enum.
    pub variants: Vec<Variant<'a>>,
}

fn is_reactive(step: &Step<'_>) -> bool {
    matches!(step.role, Role::Chain(Order { earlier: Earlier::Entered, .. }))
}

/// Any arm of a `utility` may win against any other, so they share one side, and count as child 0.
fn is_choice(step: &Step<'_>) -> bool {
    matches!(step.role, Role::Arms)
}

fn may_lose(step: &Step<'_>, child: usize) -> bool {
    if is_choice(step) {
        return true;
    }
    let is_guard = matches!(step.role, Role::Node);
    (is_guard || child > 0) && step.steps[child].may_linger()
}

fn may_win(step: &Step<'_>, child: usize) -> bool {
    is_choice(step)
        || (step.steps[child].has_state()
            && (child + 1..step.steps.len()).any(|it| may_lose(step, it)))
}

/// A halt drops the decisions beneath it, so only two sides that both wind down stay together.
fn is_left_by_halt(variant: &Variant<'_>) -> bool {
    match variant.form {
        Form::Waiting => is_reactive(variant.step),
        // No halt leaves it, but restoring may put it in the place of one that winds down.
        Form::Restarting => true,
        _ => variant.may_linger(),
    }
}

fn is_left_by_probe(variant: &Variant<'_>) -> bool {
    match variant.form {
        Form::Stopped | Form::Restarting => true,
        Form::Waiting => false,
        Form::Arm(..) => true,
        Form::Own => variant.step.probed && !variant.step.stops_probe,
    }
}

/// A balanced `Either`, since rustc follows types only so deep.
fn either(types: &[TokenStream]) -> Option<TokenStream> {
    if types.len() < 2 {
        return types.first().cloned();
    }
    let (left, right) = types.split_at(types.len() / 2);
    let (left, right) = (either(left), either(right));
    Some(quote!(__bt::Either<#left, #right>))
}

impl<'a> Generator<'a> {
    fn side_name(&self, step: &Step<'_>, child: usize) -> Ident {
        self.memory_name(&format!("Side{}_{child}", step.node.id))
    }

    fn side_type(&self, region: &Region<'_>, step: &Step<'_>, child: usize) -> TokenStream {
        let generics = self.generics.for_state(region.has_slots());
        let (name, arguments) = (self.side_name(step, child), generics.split_for_impl().1);
        quote!(#name #arguments)
    }

    /// What the variant of a waiting step holds.
    pub(super) fn sides_type(&self, region: &Region<'_>, step: &Step<'_>) -> TokenStream {
        let pair = match step.role {
            Role::Node => self.both(region, step, 0..0, 0..1),
            Role::Arms => self.both(region, step, 0..1, 0..1),
            _ => self.pairs(region, step, 0..step.steps.len()),
        };
        let room = self.room(step);
        quote!(__bt::Spare<__bt::Waiting<#pair>, #room>)
    }

    /// Any winner and later loser among these children. It is only as large as the largest such pair:
    /// room for any child twice would double at each level of nesting.
    fn pairs(
        &self,
        region: &Region<'_>,
        step: &Step<'_>,
        among: Range<usize>,
    ) -> Option<TokenStream> {
        if among.len() < 2 {
            return None;
        }
        let middle = among.start + among.len() / 2;
        let (earlier, later) = (among.start..middle, middle..among.end);
        let across = self.both(region, step, earlier.clone(), later.clone());
        let pairs = [across, self.pairs(region, step, earlier), self.pairs(region, step, later)];
        either(&Vec::from_iter(pairs.into_iter().flatten()))
    }

    fn both(
        &self,
        region: &Region<'_>,
        step: &Step<'_>,
        winners: Range<usize>,
        losers: Range<usize>,
    ) -> Option<TokenStream> {
        let any = |children: Range<usize>, may: fn(&Step<'_>, usize) -> bool| {
            let children = children.filter(|&child| may(step, child));
            either(&Vec::from_iter(children.map(|child| self.side_type(region, step, child))))
        };
        let winner = any(winners, may_win).unwrap_or(quote!(__bt::Stateless));
        any(losers, may_lose).map(|loser| quote!(__bt::Both<#winner, #loser>))
    }

    pub(super) fn all_sides(&self) -> impl Iterator<Item = Side<'a>> {
        self.stateful_regions().flat_map(move |region| {
            let waiting = region.body.walk().filter(|step| step.waits);
            waiting.flat_map(move |step| {
                (0..step.steps.len().max(1)).filter_map(move |child| self.side(region, step, child))
            })
        })
    }

    fn side(&self, region: &'a Region<'a>, step: &'a Step<'a>, child: usize) -> Option<Side<'a>> {
        let (loses, wins) = (may_lose(step, child), may_win(step, child));
        let mut variants = (loses || wins)
            .then(|| self.variants_under(region, step.steps.get(child).unwrap_or(step)))?;
        variants.retain(|variant| {
            let is_left_by_win = match is_reactive(step) {
                true => !matches!(variant.form, Form::Stopped),
                false => is_left_by_probe(variant),
            };
            (loses && is_left_by_halt(variant)) || (wins && is_left_by_win)
        });
        variants.sort_by_key(|variant| matches!(variant.form, Form::Waiting));
        let name = self.side_name(step, child);
        for Variant { path, name: variant, .. } in &mut variants {
            *path = quote!(#name::#variant);
        }
        Some(Side { region, ty: self.side_type(region, step, child), name, variants })
    }

    pub(super) fn side_enum(&self, Side { region, name, ty, variants }: &Side<'a>) -> TokenStream {
        let (derives, generics) = (&self.derives, self.generics.for_state(region.has_slots()));
        let (parameters, _, clause) = generics.split_for_impl();
        let (whole, whole_type) = (self.enum_name(region), self.state_type(region));
        let (declarations, tops) =
            (variants.iter().map(declaration), variants.iter().map(tops_arm));
        let bodies = region.has_slots().then(|| quote!(__bt::PhantomData<fn(&__B)>));
        let markers = self.generics.marker().into_iter().chain(bodies);
        let form = |variant: &Variant<'_>| {
            let (name, fields) = (&variant.name, variant.names());
            quote!(#name(#(#fields),*))
        };
        let forms: Vec<_> = variants.iter().map(form).collect();
        let names = variants.iter().map(|variant| &variant.name);
        quote! {
            #derives
            pub enum #name #parameters #clause { #(#declarations,)* Never(__bt::Infallible, #(#markers),*) }

            impl #parameters __bt::Side<#whole_type> for #ty #clause {
                #[inline]
                fn fits(__whole: &#whole_type) -> __bt::bool {
                    match __whole { #(#whole::#names(..) => true,)* _ => false }
                }

                #[inline]
                fn narrow(__whole: &mut #whole_type) -> __bt::Option<Self> {
                    __bt::Some(match __bt::take_state(__whole) {
                        #(#whole::#forms => Self::#forms,)*
                        _ => return __bt::None,
                    })
                }

                #[inline]
                fn widen(self, __whole: &mut #whole_type) {
                    *__whole = match self { #(Self::#forms => #whole::#forms,)* _ => #whole::Idle };
                }
            }

            impl #parameters __bt::Tops for #ty #clause {
                fn tops(&self, __walk: &mut __bt::Walk<'_>) { match self { #(#tops)* _ => {} } }
            }
        }
    }

    /// The region's `Waits`, given its variants, if any node waits in it.
    pub(super) fn waits(
        &self,
        region: &Region<'_>,
        variants: &[Variant<'_>],
    ) -> Option<TokenStream> {
        let waiting = variants.iter().filter(|variant| matches!(variant.form, Form::Waiting));
        let (paths, nodes): (Vec<_>, Vec<_>) =
            waiting.map(|variant| (&variant.path, id(variant.step.node.id))).unzip();
        let (ty, generics) = (self.state_type(region), self.generics.for_state(region.has_slots()));
        let (parameters, _, clause) = generics.split_for_impl();
        (!paths.is_empty()).then(|| quote! {
            impl #parameters __bt::Waits for #ty #clause {
                #[inline(always)]
                fn is_waiting(&self) -> __bt::bool {
                    match self { #(#paths(__sides) => __bt::Spare::is_filled(__sides),)* _ => false }
                }

                #[inline(always)]
                fn give_sides(&mut self, __all: &mut __bt::Sides<Self>) {
                    match self { #(#paths(__sides) => __bt::Spare::widen(__sides, #nodes, __all),)* _ => {} }
                    __bt::clear(self);
                }

                #[inline]
                fn take_sides(&mut self, __all: &mut __bt::Sides<Self>) {
                    match __all.node { #(#nodes => __all.narrow(|__it| *self = #paths(__it)),)* _ => {} }
                }
            }
        })
    }
}
