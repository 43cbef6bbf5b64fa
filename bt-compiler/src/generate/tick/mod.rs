//! Ticking. A region becomes a `match` that resumes at the running node, inside nested labelled
//! blocks. No node is visited twice in a tick, so control only moves forward, by `break`.

pub mod body;
pub mod checks;
pub mod sleep;

use proc_macro2::TokenStream;
use quote::quote;

use super::deep::with_state;
use super::layout::{Form, inner};
use super::scope::{Scope, Value};
use super::{Generator, fact, id, wide};
use crate::lower::{Region, Role, Step};
use crate::syntax::{Node, NodeId};
use body::{Body, Exit, Exits};

/// Which of the runtime's modes `__mode` can be, in the code that is being written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// Any: it is the function's type parameter, `__M`.
    Generic,
    /// It is `__M::Nested`, since a `priority` here may change it to `Proceeding`.
    Nested,
    /// `Ticking` or `Proceeding`. No probe gets this far.
    Ticking,
    /// `Probing`. The code is a second copy, which holds the tests alone.
    Probing,
    /// `Entering`. The code is a second copy, which starts an idle branch and cannot resume one.
    Entering,
}

impl Mode {
    pub fn resumes(self) -> bool {
        !matches!(self, Self::Probing | Self::Entering)
    }
}

impl<'a> Generator<'a> {
    /// An expression that ticks a region, given `__st` and `__mode`, and gives its status.
    pub(super) fn tick_here(
        &self,
        region: &'a Region<'a>,
        scope: &Scope,
        mode: Mode,
    ) -> TokenStream {
        if matches!(region.body.role, Role::Arms) {
            return self.tick_arms(region, scope, mode, |_| true);
        }
        self.tick_step(region, &region.body, region.owner, scope, mode)
    }

    /// As [`Self::tick_here`], for one step of the region, whose result is reported up to `above`.
    pub fn tick_step(
        &self,
        region: &'a Region<'a>,
        step: &'a Step<'a>,
        above: NodeId,
        scope: &Scope,
        mode: Mode,
    ) -> TokenStream {
        let preempts = mode.resumes()
            && step.walk().any(|step| step.node.probes() || step.node.probes_leaders());
        let mode = if preempts && mode == Mode::Generic { Mode::Nested } else { mode };
        let mut body = Body::new(self, region, mode);
        let exit = Exit { label: None, above };
        body.step(step, scope, Exits { success: exit, failure: exit });
        let only_hard = body
            .may_skip_children(step)
            .then(|| quote!(let __only_hard = __bt::Mode::take_only_hard(__mode);));
        let nested = preempts.then(|| quote!(let mut __mode = __bt::Mode::nested(__mode, false);));
        let code = body.finish();
        if nested.is_some() || only_hard.is_some() {
            quote!({ #nested #only_hard #code })
        } else {
            code
        }
    }

    /// Ticks the arm that `__st` has chosen, or fails if that is not `wanted`.
    pub fn tick_arms(
        &self,
        region: &'a Region<'a>,
        scope: &Scope,
        mode: Mode,
        wanted: impl Fn(&Node) -> bool,
    ) -> TokenStream {
        let step = &region.body;
        let arms = step.node.children.iter().zip(&step.regions).filter(|(child, _)| wanted(child));
        let arms = arms.map(|(child, arm)| {
            let variant = self.variant(region, step, Form::Arm(child, arm));
            let pattern = variant.pattern();
            let tick =
                self.in_arm((step.node, child), scope, quote!(__bt::Status::Failure), |scope| {
                    self.tick_region(arm, &inner(step, 0), scope, mode)
                });
            (variant.path, quote!(#pattern => #tick))
        });
        wide::match_state(step, arms.collect(), &quote!(__bt::Status::Failure))
    }

    /// For each arm, its state when it has just been chosen. None may have a pattern that binds.
    pub fn chosen_arms(&self, region: &'a Region<'a>) -> Vec<TokenStream> {
        (0..region.body.regions.len()).map(|index| self.chosen_arm(region, index, &[])).collect()
    }

    /// The state of an arm that has just been chosen, and whose pattern has bound `values`.
    pub fn chosen_arm(
        &self,
        region: &'a Region<'a>,
        index: usize,
        values: &[TokenStream],
    ) -> TokenStream {
        let arm = Form::Arm(&region.body.node.children[index], &region.body.regions[index]);
        let path = self.variant(region, &region.body, arm).path;
        match values.is_empty() {
            true => quote!(__bt::around_idle(#path)),
            false => quote!(__bt::around_idle(|__inner| #path(#(#values,)* __inner))),
        }
    }

    /// Ticks a region whose state is in the place `state`.
    pub fn tick_region(
        &self,
        region: &'a Region<'a>,
        state: &TokenStream,
        scope: &Scope,
        mode: Mode,
    ) -> TokenStream {
        let (mode, declaration) = match region.probed {
            _ if mode == Mode::Entering => (mode, None),
            true => (mode, None),
            false => (Mode::Ticking, Some(quote!(let __mode = __bt::Ticking;))),
        };
        let tick = if region.split {
            self.call_tick(region, scope)
        } else {
            self.tick_here(region, scope, mode)
        };
        with_state(region, state, quote!(#declaration #tick))
    }
}

impl<'a> Body<'_, 'a> {
    pub fn step(&mut self, step: &'a Step<'a>, scope: &Scope, exits: Exits) {
        let reached = step.probed || matches!(step.role, Role::Chain(_));
        if self.mode == Mode::Probing && !self.live {
            return;
        } else if self.mode == Mode::Probing && !reached {
            return self.emit(self.running());
        }
        match &step.role {
            Role::Node => self.node(step, scope, exits),
            Role::Group(lets) => self.group(step, lets, scope, exits),
            Role::Chain(order) => self.chain(step, *order, scope, exits),
            Role::Arms => unreachable!("arms are the whole body of their region"),
        }
    }

    fn node(&mut self, step: &'a Step<'a>, scope: &Scope, exits: Exits) {
        if step.restarts && self.mode.resumes() {
            let path = self.generator.variant(self.region, step, Form::Restarting).path;
            self.join(|jump| quote!(#path() => { __bt::clear(__st); #jump }));
        }
        if step.stops_probe && !self.stop_probe(step) {
            return;
        }
        self.start(step);
        step.node.typed.behavior().tick(self, step, scope, exits);
    }

    fn start(&mut self, step: &Step<'_>) {
        let (node, reads_clock) = (id(step.node.id), sleep::entry_reads_clock(step.node));
        self.emit(quote!(__watch.start(#node); #reads_clock));
    }

    /// Evaluates some `let`s, and ticks a region in the frame that holds their values.
    fn group(&mut self, step: &'a Step<'a>, lets: &'a [Step<'a>], scope: &Scope, exits: Exits) {
        for (index, it) in lets.iter().enumerate() {
            self.start(it);
            if let Some(awaited) = step.steps.get(index) {
                self.step(awaited, scope, exits);
                if self.mode == Mode::Probing {
                    return;
                }
            }
            it.node.typed.behavior().tick(self, it, scope, exits);
        }
        let values = Value::of_lets(lets);
        self.enter(step, values.iter().map(|Value { place, .. }| quote!(#place)).collect());
        let (scope, names) = scope.with(&values);
        let tick = self.tick_inner(step, 0, &scope);
        self.conclude(quote!({ #names #tick }), step, exits);
    }

    /// Stops a probe before a node that acts.
    /// Gives `false` if this copy of the code never gets past it.
    fn stop_probe(&mut self, step: &'a Step<'a>) -> bool {
        let path = self.generator.variant(self.region, step, Form::Stopped).path;
        let (acts, running) = (self.facts(step).acts, self.running());
        let stop = quote!(__bt::store(__st, #path); __bt::Mode::stop_probe(__mode); #running);
        let only_if_it_acts = fact(acts);
        match self.mode {
            Mode::Probing if acts == crate::facts::Fact::Known(true) => {
                self.emit(stop);
                return false;
            }
            Mode::Probing => self.emit(quote!(if const { #only_if_it_acts } { #stop })),
            Mode::Entering => return true,
            Mode::Ticking => {}
            _ => self.emit(quote!(if const { __M::PROBING && #only_if_it_acts } { #stop })),
        }
        let if_needed = (self.mode == Mode::Generic).then(|| quote!(if __M::PROCEEDS));
        self.join(|jump| quote!(#path() #if_needed => { __bt::clear(__st); #jump }));
        true
    }
}
