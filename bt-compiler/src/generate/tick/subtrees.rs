//! Calls into a subtree, and from its slots back out.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use super::Run;
use super::body::{Body, Exits};
use crate::generate::memory::field;
use crate::generate::scope::{Scope, lent_parameter};
use crate::generate::{Generator, at, id};
use crate::lower::{Region, Step};
use crate::syntax::{Args, Call};

impl<'a> Generator<'a> {
    /// Runs the subtree of a step that has been entered. With no `run`, its slots can only be halted.
    pub(in crate::generate) fn run_subtree(
        &self,
        step: &'a Step<'a>,
        scope: &Scope,
        mode: &TokenStream,
        run: Option<Run>,
    ) -> TokenStream {
        let node = step.node;
        let Some(call) = node.call() else { unreachable!("it is a subtree") };
        let (callee, field, index) = (self.callee(node), field(node), id(node.id));
        let lent = call.lent.iter().map(|code| self.lend(code, scope));
        let bodies = step
            .regions
            .first()
            .map_or_else(|| quote!(()), |bodies| self.slot_bodies(bodies, call, scope, run));
        quote_spanned!(at(node.span)=> {
            let __site = __bt::Watch::site(__watch);
            __watch.call(#index);
            let __bt::Memory(__their_blackboard, __their_lasting) = &mut __lasting.#field;
            let __status = <#callee>::__step(
                __inner, (#mode, &mut *__watch), (__their_blackboard, __their_lasting),
                (&*__given, &__readings.#field), (__now, __draws), #bodies, (#(#lent,)*),
            );
            __watch.go_to(__site);
            __status
        })
    }

    /// One closure for all slots, since they may capture the same things.
    fn slot_bodies(
        &self,
        bodies: &'a Region<'a>,
        call: &Call,
        scope: &Scope,
        run: Option<Run>,
    ) -> TokenStream {
        let node = bodies.body.node;
        let parameters = (0..call.lent.len()).map(|index| lent_parameter(node, index));
        let tick = run.map(|run| {
            let mut chosen: Vec<_> = node.children.iter().zip(self.chosen_arms(bodies)).collect();
            chosen.sort_by_key(|(body, _)| body.fills().map(ToString::to_string));
            let (indices, chosen) = (0..chosen.len(), chosen.iter().map(|(_, state)| state));
            let tick = self.tick_arms(bodies, scope, run);
            quote!(__bt::SlotCall::Tick(__slot) => {
                if !__bt::State::is_running(__st) {
                    *__st = match __slot { #(#indices => #chosen,)* _ => __bt::State::idle() };
                }
                #tick
            })
        });
        let halt = self.halt_steps(bodies, &bodies.body, scope, node.id);
        quote!(|__request, __st, __watch, #(#parameters),*| {
            let __their_site = __bt::Watch::site(__watch);
            __watch.go_to(__site);
            let __status = match __request { #tick _ => { #halt __bt::Status::Failure } };
            __watch.go_to(__their_site);
            __status
        })
    }
}

impl<'a> Body<'_, 'a> {
    pub(super) fn subtree(&mut self, step: &'a Step<'a>, scope: &Scope, exits: Exits) {
        let (generator, node) = (self.generator, step.node);
        let values = node.call().into_iter().flat_map(|call| &call.values).map(|(name, code)| {
            let value = generator.value(code);
            quote!(#name: #value)
        });
        let callee = generator.callee(node);
        let arguments = quote_spanned!(at(node.span)=> __bt::Arguments::<#callee> { #(#values),* });
        self.enter(step, vec![arguments], TokenStream::new());
        let inherits = step.probed || self.run == Run::Entry;
        let mode = if inherits { quote!(__mode) } else { quote!(__bt::Ticking) };
        let bodies = match self.run {
            // A probe pauses before any slot, so its copy needs none of their bodies.
            Run::Probe => None,
            Run::Entry => Some(Run::Entry),
            _ => Some(Run::Acting),
        };
        let tick = generator.run_subtree(step, scope, &mode, bodies);
        self.conclude(tick, step, exits);
    }

    pub(super) fn slot(&mut self, step: &'a Step<'a>, scope: &Scope, exits: Exits) {
        let Args::Slot(name) = &step.node.args else { unreachable!("a slot has a name") };
        self.enter(step, Vec::new(), TokenStream::new());
        let (index, references) =
            (self.generator.slot_index(name), self.generator.references(scope));
        self.conclude(
            quote!(__slots(__bt::SlotCall::Tick(#index), __inner, __watch, #(#references),*)),
            step,
            exits,
        );
    }
}
