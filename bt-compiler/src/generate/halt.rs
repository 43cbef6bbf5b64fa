//! Halting: children first to last, each before its parent.
//!
//! A state is cleared before the user code that halts it is called, so that nothing is halted twice
//! even if that code panics.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::deep::with_state;
use super::layout::{Form, Variant, inner};
use super::scope::{Scope, Value};
use super::{Generator, id, wide};
use crate::lower::{Region, Role, Step};
use crate::nodes::Plan;
use crate::syntax::NodeId;

/// What a node does when it is halted, after the regions of its children.
pub trait Halt {
    /// The node's fields are bound. The code must clear or take `__st`.
    fn halt(&self, halting: &Halting<'_, '_>) -> TokenStream;
}

pub struct Halting<'h, 'a> {
    pub generator: &'h Generator<'a>,
    pub step: &'a Step<'a>,
    pub scope: &'h Scope,
    /// Of the node's variant.
    pub path: &'h TokenStream,
}

pub fn clear_state() -> TokenStream {
    quote!(*__st = __bt::State::idle();)
}

/// An expression that clears the state, and gives what it was.
pub fn take_state() -> TokenStream {
    quote!(__bt::replace(__st, __bt::State::idle()))
}

impl<'a> Generator<'a> {
    /// Halts whatever `__st` has running at or under `step`, and reports it up to `above`.
    pub fn halt_steps(
        &self,
        region: &'a Region<'a>,
        step: &'a Step<'a>,
        scope: &Scope,
        above: NodeId,
    ) -> TokenStream {
        match (step.has_state(), region.inline) {
            (false, _) => TokenStream::new(),
            (true, false) => self.call_halt(region, scope, above),
            (true, true) => self.halt_here(region, step, scope, &id(above).into_token_stream()),
        }
    }

    /// Halts a region whose state is in the place `state`.
    pub(super) fn halt_region(
        &self,
        region: &'a Region<'a>,
        state: &TokenStream,
        scope: &Scope,
    ) -> TokenStream {
        let halt = self.halt_steps(region, &region.body, scope, region.owner);
        if halt.is_empty() { halt } else { with_state(region, state, halt) }
    }

    /// As [`Self::halt_region`], for a state that is about to be dropped.
    pub fn halt_discarded(
        &self,
        region: &'a Region<'a>,
        state: &TokenStream,
        scope: &Scope,
    ) -> TokenStream {
        let halt = self.halt_region(region, state, scope);
        if self.is_inert(&region.body) {
            quote!(if <__W as __bt::Watch>::LISTENS { #halt })
        } else {
            halt
        }
    }

    /// Whether only an observer could tell if all that the step stores were dropped without a halt.
    pub fn is_inert(&self, step: &Step<'_>) -> bool {
        step.walk().all(|step| {
            let is_inert = match &step.role {
                Role::Node => self.storage(step).is_inert(),
                Role::Group(lets) => lets.iter().all(|step| self.storage(step).is_inert()),
                Role::Arms => step.node.children.iter().all(|arm| arm.arm_bindings().is_empty()),
                Role::Chain(_) => true,
            };
            is_inert && step.regions.iter().all(|it| !it.detached && self.is_inert(&it.body))
        })
    }

    pub(super) fn halt_here(
        &self,
        region: &Region<'_>,
        step: &'a Step<'a>,
        scope: &Scope,
        above: &TokenStream,
    ) -> TokenStream {
        let arms = self.variants_under(region, step).into_iter().map(|variant| {
            let Variant { step, form, path, .. } = &variant;
            let top = id(if let Form::Stopped = form { step.node.parent } else { step.node.id });
            let (pattern, beneath) = (variant.pattern(), self.halt_beneath(&variant, scope));
            let halt = if let (Form::Own, Role::Node) = (form, &step.role) {
                self.storage(step).halt
            } else {
                None
            };
            let own = halt.map_or_else(clear_state, |it| {
                it.halt(&Halting { generator: self, step, scope, path })
            });
            (variant.path, quote!(#pattern => { #beneath #own __watch.halt(#top, #above); }))
        });
        wide::match_state(step, arms.collect(), &quote!({}))
    }

    /// Halts the regions whose states the variant holds.
    fn halt_beneath(&self, variant: &Variant<'a>, scope: &Scope) -> Option<TokenStream> {
        let (step, node) = (variant.step, variant.step.node);
        let (regions, (scope, names)) = match (variant.form, &step.role) {
            (Form::Stopped, _) => return None,
            (Form::Arm(child, region), _) => {
                (std::slice::from_ref(region), scope.in_arm(node, child))
            }
            (Form::Own, Role::Group(lets)) => {
                (&step.regions[..], scope.with(&Value::of_lets(lets)))
            }
            // What runs beneath these is in another tree, which their own halt calls.
            (Form::Own, _) if matches!(node.plan(), Plan::Call | Plan::Slot) => return None,
            (Form::Own, _) => (&step.regions[..], scope.with(Value::of(node).as_slice())),
        };
        let halts = regions
            .iter()
            .enumerate()
            .map(|(index, region)| self.halt_discarded(region, &inner(step, index), &scope));
        Some(quote!({ #names #(#halts)* }))
    }
}
