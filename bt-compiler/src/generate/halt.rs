//! Sweeping: halting, pausing or resuming what runs, children first to last, each before its parent.
//!
//! One piece of code serves for every sweep, which is in `__sweep`. A halt that has to wait for an
//! outro leaves the state running, and is simply made again in the next tick.
//!
//! A state is cleared before the user code that halts it is called, so that nothing is halted twice
//! even if that code panics.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::deep::with_state;
use super::frames::clear_state;
use super::layout::{Form, Variant, holders, inner};
use super::scope::{Scope, Value};
use super::storage::Holds;
use super::{Generator, any_of, id, wide};
use crate::lower::{Region, Role, Step};
use crate::syntax::NodeId;

/// What a node does in a sweep. Its fields are bound.
pub trait Halt {
    /// Sweeps what runs beneath it.
    fn beneath(&self, halting: &Halting<'_, '_>) -> TokenStream {
        halting.each_region(|_, sweep| sweep)
    }

    /// Halts it, once nothing runs beneath it. The code must clear or take `__st`.
    fn halt(&self, _: &Halting<'_, '_>) -> TokenStream {
        clear_state()
    }

    /// Pauses or resumes it. Its timers are seen to.
    fn pause(&self, _: &Halting<'_, '_>) -> TokenStream {
        TokenStream::new()
    }
}

struct Plain;

impl Halt for Plain {}

/// The sweeps that a node orders.
pub enum Sweep {
    Halt,
    WindDown,
    /// Given whether the branch has had its tick.
    WindDownUnless(TokenStream),
    Other(TokenStream),
}

impl Sweep {
    /// Gives `code` this sweep.
    pub fn order(&self, code: TokenStream) -> TokenStream {
        let sweep = match self {
            _ if code.is_empty() => return code,
            Self::Halt => quote!(__bt::Sweep::Halt),
            Self::WindDown => quote!(__bt::Sweep::WindDown),
            Self::WindDownUnless(ticked) => quote!(__bt::Sweep::wind_down(#ticked)),
            Self::Other(sweep) => sweep.clone(),
        };
        quote!({ let __sweep = #sweep; #code })
    }
}

pub struct Halting<'h, 'a> {
    pub generator: &'h Generator<'a>,
    pub step: &'a Step<'a>,
    pub scope: &'h Scope,
    /// Of the node's variant.
    pub path: &'h TokenStream,
}

impl Halting<'_, '_> {
    /// Sweeps each of the step's regions. `wrap` is given its index and the code for that.
    pub fn each_region(&self, wrap: impl Fn(usize, TokenStream) -> TokenStream) -> TokenStream {
        let Self { generator, step, scope, .. } = self;
        let values = match &step.role {
            Role::Group(lets) => Value::of_lets(lets),
            _ => Vec::from_iter(Value::of(step.node)),
        };
        let (scope, names) = scope.with(&values);
        // Beside a region that lingers, the others are not dropped yet.
        let sweep =
            if step.may_linger() { Generator::halt_region } else { Generator::halt_discarded };
        let regions = step.regions.iter().enumerate();
        let sweeps = regions.map(|(index, region)| {
            wrap(index, sweep(generator, region, &inner(step, index), &scope))
        });
        quote!({ #names #(#sweeps)* })
    }
}

impl<'a> Generator<'a> {
    /// Sweeps whatever `__st` has running at or under `step`, and reports it up to `above`.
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

    /// Sweeps a region whose state is in the place `state`.
    pub fn halt_region(
        &self,
        region: &'a Region<'a>,
        state: &TokenStream,
        scope: &Scope,
    ) -> TokenStream {
        let halt = self.halt_steps(region, &region.body, scope, region.owner);
        if halt.is_empty() { halt } else { with_state(region, state, halt) }
    }

    /// As [`Self::halt_region`], for a state that is dropped after a halt.
    pub fn halt_discarded(
        &self,
        region: &'a Region<'a>,
        state: &TokenStream,
        scope: &Scope,
    ) -> TokenStream {
        let halt = self.halt_region(region, state, scope);
        if self.is_inert(&region.body) {
            quote!(if <__W as __bt::Watch>::SWEEPS_ALL { #halt })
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
        let variants = self.variants_under(region, step);
        let may_wait = variants.iter().any(|variant| matches!(variant.form, Form::Waiting));
        let up_to = if may_wait { &quote!(__above) } else { above };
        let plain = variants.into_iter().filter(|variant| !matches!(variant.form, Form::Waiting));
        let arms =
            plain.map(|variant| (variant.path.clone(), self.sweep_arm(&variant, scope, up_to)));
        let checks = step.walk().filter_map(|step| self.check_hard_guard(region, step, up_to));
        let checks: TokenStream = checks.collect();
        let sweep = wide::match_state(step, arms.collect(), &quote!({}));
        if may_wait {
            quote! {
                __bt::sweep_sides(__st, (#above, __sweep), __watch, #[inline(always)]
                    |__st, (__above, __sweep), __watch| { #checks #sweep __sweep });
            }
        } else {
            quote!({ #checks #sweep })
        }
    }

    fn sweep_arm(&self, variant: &Variant<'a>, scope: &Scope, above: &TokenStream) -> TokenStream {
        let Variant { step, form, path, fields, .. } = variant;
        let behavior = match (form, &step.role) {
            (Form::Own, Role::Node) => self.storage(step).halt.unwrap_or(&Plain),
            _ => &Plain,
        };
        let halting = Halting { generator: self, step, scope, path };
        let beneath = match *form {
            Form::Stopped | Form::Restarting | Form::Waiting => TokenStream::new(),
            Form::Own => behavior.beneath(&halting),
            Form::Arm(child, region) => self.in_arm((step.node, child), scope, quote!(), |scope| {
                self.halt_discarded(region, &inner(step, 0), scope)
            }),
        };
        let timers =
            fields.iter().filter(|it| matches!(it.holds, Holds::Timer(_))).map(|it| &it.name);
        let (halt, pause) = (behavior.halt(&halting), behavior.pause(&halting));
        let lingers = self.lingers(step).filter(|_| variant.may_linger());
        let unless_lingering = lingers.map(|lingers| {
            let runs = any_of(holders(step).iter().map(|it| quote!(__bt::State::is_running(#it))));
            quote!(if !(#lingers && #runs))
        });
        let is_before = matches!(form, Form::Stopped | Form::Restarting);
        let top = id(if is_before { step.node.parent } else { step.node.id });
        let pattern = variant.pattern();
        quote!(#pattern => {
            #beneath
            if __watch.is_pausing(__sweep) {
                #(__bt::Deadline::follow(#timers, __sweep, __now);)* #pause
            } else #unless_lingering {
                #halt
            }
            __watch.swept(__sweep, &*__st, #top, #above);
        })
    }
}
