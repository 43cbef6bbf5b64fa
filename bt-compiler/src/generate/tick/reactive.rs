//! Nodes whose every tick starts at the first child: `priority` and the two reactive forms.
//!
//! While a later child is running, an earlier one is first probed, in a temporary. Most fail on
//! their tests, and then nothing else happens.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::Run;
use super::body::{Body, Exits, Label, by_result, on_status};
use crate::generate::layout::Form;
use crate::generate::scope::Scope;
use crate::kinds::Kind;
use crate::lower::Step;

/// One child of a reactive node, with what its code needs.
struct Rival<'s, 'a> {
    step: &'a Step<'a>,
    index: usize,
    scope: &'s Scope,
    /// Goes on to the next child.
    next: TokenStream,
    /// Ends the node with this child's result, where no later child is running.
    decide: TokenStream,
    /// The same, after halting the later child.
    preempt: TokenStream,
}

impl<'a> Body<'_, 'a> {
    pub(super) fn reactive(&mut self, step: &'a Step<'a>, scope: &Scope, exits: Exits) {
        let (node, moves_on) = (step.node, step.node.kind.moves_on_at_success());
        let last_running = step.regions.iter().rposition(|region| region.has_state());
        let last_running = last_running.filter(|_| self.run != Run::Probe).unwrap_or(0);
        let skip = (last_running > 0).then(|| self.find_running(step)).flatten();
        if last_running == 0 {
            self.resume_at_first(step);
        }
        let preempted = self.label();
        for (index, region) in step.regions.iter().enumerate() {
            if self.run == Run::Probe && !region.probed {
                break;
            }
            let (label, challenges) = (self.label(), index < last_running);
            let rival = Rival {
                step,
                index,
                scope,
                next: quote!(break #label;),
                decide: self.end(node, !moves_on, exits),
                preempt: self.preempt(preempted, challenges),
            };
            let code = match (region.has_state(), challenges) {
                (false, _) => self.stateless_rival(&rival, challenges),
                (true, false) => self.in_place(&rival, self.run),
                (true, true) => self.challenger(&rival),
            };
            let skip = skip
                .as_ref()
                .filter(|_| challenges)
                .map(|skip| quote!(if __at > #index && #skip { break #label; }));
            self.emit(quote!(#label: { #skip #code }));
        }
        let end = self.end(node, moves_on, exits);
        self.emit(end);
        if self.place(preempted) {
            let (halt, end) =
                (self.halt_beneath(step, step, scope), self.end(node, !moves_on, exits));
            self.emit(quote!(#halt #end));
        }
    }

    fn preempt(&mut self, label: Label, needed: bool) -> TokenStream {
        if needed { self.jump(label) } else { TokenStream::new() }
    }

    fn resume_at_first(&mut self, step: &'a Step<'a>) {
        if step.stored && self.run != Run::Probe {
            let (path, label) = (self.child_path(step, 0), self.label());
            let jump = self.jump(label);
            self.resume(quote!(#path(..) => { #jump }));
            self.emit(jump);
            self.place(label);
        }
    }

    /// Sets `__at` to the index of the running child, or to 0. Gives a test of whether the children
    /// before it must be left alone in this tick, if they ever must.
    fn find_running(&mut self, step: &'a Step<'a>) -> Option<TokenStream> {
        let label = self.label();
        for index in (0..step.regions.len()).filter(|&index| step.regions[index].has_state()) {
            let path = self.child_path(step, index);
            self.resume(quote!(#path(..) => break #label #index,));
        }
        self.emit(quote!(0));
        self.place_binding(label, quote!(mut __at));
        let proceeding = step.probed.then(|| quote!(__bt::Mode::proceeding(__mode)));
        let reasons: Vec<_> =
            proceeding.into_iter().chain(self.protection(step, quote!(__st))).collect();
        (!reasons.is_empty()).then(|| {
            self.emit(quote!(let __undisturbed = #(#reasons)||*;));
            quote!(__undisturbed)
        })
    }

    fn child_path(&self, step: &'a Step<'a>, index: usize) -> TokenStream {
        self.variant(step, Form::Arm(&step.node.children[index], &step.regions[index])).path
    }

    /// Ticks the child whose state is behind `__inner`, and runs one of the arms: for the result
    /// that moves on, for the one that decides, and for Running.
    fn tick_rival(&self, rival: &Rival<'_, 'a>, run: Run, arms: [TokenStream; 3]) -> TokenStream {
        let region = &rival.step.regions[rival.index];
        let tick = self.generator.tick_region(region, &format_ident!("__inner"), rival.scope, run);
        on_status(tick, by_result(rival.step.node.kind.moves_on_at_success(), arms))
    }

    fn stateless_rival(&self, rival: &Rival<'_, 'a>, challenges: bool) -> TokenStream {
        let Rival { index, next, decide, preempt, .. } = rival;
        let preempt = challenges.then(|| quote!(if __at > #index { #preempt }));
        let tick = self.tick_rival(
            rival,
            self.run,
            [next.clone(), quote!(#preempt #decide), self.running()],
        );
        quote!(let __inner = &mut __bt::Stateless; #tick)
    }

    /// Makes this the running child, if it is not, and gives a reference to its state.
    fn own_state(&self, rival: &Rival<'_, 'a>) -> TokenStream {
        let (path, next) = (self.child_path(rival.step, rival.index), &rival.next);
        let idle = self.generator.idle(&rival.step.regions[rival.index]);
        quote!(match *__st {
            #path(ref mut __inner) => __inner,
            _ => {
                *__st = #path(#idle);
                match *__st { #path(ref mut __inner) => __inner, _ => { #next } }
            }
        })
    }

    fn in_place(&self, rival: &Rival<'_, 'a>, run: Run) -> TokenStream {
        let Rival { next, decide, .. } = rival;
        let (state, clear) = (self.own_state(rival), quote!(*__st = __bt::State::IDLE;));
        let tick = self.tick_rival(
            rival,
            run,
            [quote!(#clear #next), quote!(#clear #decide), self.running()],
        );
        quote!(let __inner = #state; #tick)
    }

    fn challenger(&self, rival: &Rival<'_, 'a>) -> TokenStream {
        let Rival { step, index, scope, next, decide, preempt } = rival;
        let (path, idle) =
            (self.child_path(step, *index), self.generator.idle(&step.regions[*index]));
        let (halt, running) = (self.halt_beneath(step, step, scope), self.running());
        let take_over = quote!(#halt *__st = #path(__challenger););
        let (mode, run) = match self.run {
            Run::Inherited | Run::Nested if step.probed => (quote!(__mode), Run::Nested),
            _ if step.probed => (quote!(__mode), Run::Acting),
            _ => (quote!(__bt::Ticking), Run::Acting),
        };
        let probe = |on_running: TokenStream| {
            let tick =
                self.tick_rival(rival, Run::Probe, [next.clone(), preempt.clone(), on_running]);
            quote!(let __mode = &__bt::Probe::start(); let __inner = &mut __challenger; #tick)
        };
        let if_unpaused = quote!(if !__bt::Mode::paused(__mode));
        if step.node.kind == Kind::Priority {
            let probe = probe(quote!(#take_over #if_unpaused { #running } __at = 0;));
            let in_place = self.in_place(rival, run);
            return quote! {
                let __challenged = __at > #index;
                if __challenged { let mut __challenger = #idle; #probe }
                let __mode = __bt::Mode::nested(#mode, __challenged);
                #in_place
            };
        }
        // Here the later child is halted only after this one's tick, and not at all if that moves on.
        let probe = probe(quote!(#if_unpaused { #take_over #running }));
        let (state, clear) = (self.own_state(rival), quote!(*__st = __bt::State::IDLE;));
        let tick = self.tick_rival(
            rival,
            run,
            [
                quote!(if !__challenged { #clear } #next),
                quote!(if __challenged { #preempt } #clear #decide),
                quote!(if __challenged { #take_over } #running),
            ],
        );
        quote! {
            let __challenged = __at > #index;
            let mut __challenger = #idle;
            let __inner = if __challenged { { #probe } &mut __challenger } else { #state };
            let __mode = __bt::Mode::nested(#mode, __challenged);
            #tick
        }
    }
}
