//! Calls into a subtree, and from its slots back out.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use super::Run;
use super::body::{Body, Exits};
use crate::generate::memory::field;
use crate::generate::scope::{Scope, lent_parameter};
use crate::generate::states::any_of;
use crate::generate::{Generator, at, id};
use crate::kinds::Kind;
use crate::lower::{Region, Step};
use crate::syntax::{Args, Call, Node, NodeId};

/// A way in which a subtree may ask for a slot's body to be run, besides halting it.
pub enum Request {
    Tick(Run),
    /// It is compiled only if this constant holds.
    Probe(TokenStream),
}

impl<'a> Generator<'a> {
    /// The tree's `PROBES_SLOTS`, unless the default serves.
    pub(in crate::generate) fn probes_slots(&self) -> Option<TokenStream> {
        if self.slots.is_empty() {
            return None;
        }
        let (nodes, has_slot) =
            (|| self.tree.root.walk(), |node: &Node| node.first_slot().is_some());
        let here = nodes().flat_map(Node::higher_children).any(has_slot);
        let forwards = nodes().filter(|node| node.kind == Kind::Subtree && has_slot(node));
        let beneath = any_of(forwards.map(|call| self.callee_probes_slots(call)));
        Some(quote!(const PROBES_SLOTS: __bt::bool = #here | #beneath;))
    }

    fn callee_probes_slots(&self, call: &Node) -> TokenStream {
        let callee = self.callee(call);
        quote!(<#callee as __bt::Subtree>::PROBES_SLOTS)
    }

    /// Runs the subtree of a step that has been entered.
    pub(in crate::generate) fn run_subtree(
        &self,
        step: &'a Step<'a>,
        scope: &Scope,
        mode: &TokenStream,
        requests: &[Request],
    ) -> TokenStream {
        let node = step.node;
        let Some(call) = node.call() else { unreachable!("it is a subtree") };
        let (callee, field, index) = (self.callee(node), field(node), id(node.id));
        let lent = call.lent.iter().map(|code| self.lend(code, scope));
        let bodies = step
            .regions
            .first()
            .map_or_else(|| quote!(()), |bodies| self.slot_bodies(bodies, call, scope, requests));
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
        requests: &[Request],
    ) -> TokenStream {
        let node = bodies.body.node;
        let parameters = (0..call.lent.len()).map(|index| lent_parameter(node, index));
        let mut chosen: Vec<_> = node.children.iter().zip(self.chosen_arms(bodies)).collect();
        chosen.sort_by_key(|(body, _)| body.fills().map(ToString::to_string));
        let ticks = requests.iter().map(|request| {
            let (pattern, run) = match request {
                Request::Tick(Run::Entry) => (quote!(Tick(__slot, _)), Run::Entry),
                Request::Tick(run) => (quote!(Tick(__slot, __mode)), *run),
                Request::Probe(needed) => {
                    (quote!(Probe(__slot, __mode) if const { #needed }), Run::Probe)
                }
            };
            let (slots, chosen) = ((0..).map(id), chosen.iter().map(|(_, state)| state));
            let (slots, tick) = (slots.take(chosen.len()), self.tick_arms(bodies, scope, run));
            quote!(__bt::SlotCall::#pattern => {
                if !__bt::State::is_running(__st) {
                    *__st = match __slot { #(#slots => #chosen,)* _ => __bt::State::idle() };
                }
                #tick
            })
        });
        let halt = self.halt_steps(bodies, &bodies.body, scope, node.id);
        quote!(|__request, __st, __watch, #(#parameters),*| {
            let __their_site = __bt::Watch::site(__watch);
            __watch.go_to(__site);
            let __status = match __request { #(#ticks)* _ => { #halt __bt::Status::Failure } };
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
        let probed_there = generator.callee_probes_slots(node);
        let requests = match self.run {
            Run::Probe => vec![Request::Probe(quote!(true))],
            Run::Entry => vec![Request::Tick(Run::Entry)],
            Run::Inherited | Run::Nested if step.probed => {
                vec![
                    Request::Tick(Run::Acting),
                    Request::Probe(quote!(__M::PROBING || #probed_there)),
                ]
            }
            _ => vec![Request::Tick(Run::Acting), Request::Probe(probed_there)],
        };
        let tick = generator.run_subtree(step, scope, &self.mode_beneath(step), &requests);
        self.conclude(tick, step, exits);
    }

    pub(super) fn slot(&mut self, step: &'a Step<'a>, scope: &Scope, exits: Exits) {
        let Args::Slot(name) = &step.node.args else { unreachable!("a slot has a name") };
        self.enter(step, Vec::new(), TokenStream::new());
        let slot = id(self.generator.analysis.slot_index(name) as NodeId);
        let (mode, references) = (self.mode_beneath(step), self.generator.references(scope));
        let request = quote!(__bt::Mode::slot_call(&#mode, #slot));
        self.conclude(quote!(__slots(#request, __inner, __watch, #(#references),*)), step, exits);
    }

    /// The mode in which a step runs a subtree or a slot's body.
    fn mode_beneath(&self, step: &Step<'_>) -> TokenStream {
        if step.probed || self.run == Run::Entry { quote!(__mode) } else { quote!(__bt::Ticking) }
    }
}
