//! Ticking. A region becomes a `match` that resumes at the running node, inside nested labelled
//! blocks. No node is visited twice in a tick, so control only moves forward, by `break`.

mod body;
mod choices;
mod composites;
mod decorators;
mod forks;
mod hard;
mod leaves;
mod reactive;
mod subtrees;

use proc_macro2::TokenStream;
use quote::quote;

use super::deep::with_state;
use super::layout::Form;
use super::scope::Scope;
use super::{Generator, fact, id};
use crate::kinds::Kind;
use crate::lower::{Region, Role, Step};
use crate::syntax::NodeId;
use body::{Body, Exit, Exits};

/// What is known, where code is written, of the `Mode` in `__mode`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Run {
    /// It is the function's `__M`.
    Inherited,
    /// It probes if `__M` does, and may otherwise go on from a pause.
    Nested,
    /// It never probes.
    Acting,
    /// It always probes: the code is a second copy, of the tests alone.
    Probe,
    /// It always enters an idle branch: the code is a second copy, that cannot resume.
    Entry,
}

impl Run {
    fn resumes(self) -> bool {
        !matches!(self, Self::Probe | Self::Entry)
    }
}

impl<'a> Generator<'a> {
    /// An expression that ticks a region, given `__st` and `__mode`, and gives its status.
    pub(super) fn tick_here(&self, region: &'a Region<'a>, scope: &Scope, run: Run) -> TokenStream {
        if matches!(region.body.role, Role::Arms) {
            return self.tick_arms(region, scope, run);
        }
        self.tick_step(region, &region.body, region.owner, scope, run)
    }

    /// As [`Self::tick_here`], for one step of the region, whose result is reported up to `above`.
    fn tick_step(
        &self,
        region: &'a Region<'a>,
        step: &'a Step<'a>,
        above: NodeId,
        scope: &Scope,
        run: Run,
    ) -> TokenStream {
        let preempts = run.resumes() && step.walk().any(|step| step.node.kind == Kind::Priority);
        let run = if preempts && run == Run::Inherited { Run::Nested } else { run };
        let mut body = Body::new(self, region, run);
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

    /// Ticks a region whose state is in the place `state`.
    fn tick_region(
        &self,
        region: &'a Region<'a>,
        state: &TokenStream,
        scope: &Scope,
        run: Run,
    ) -> TokenStream {
        let (run, mode) = match region.probed {
            _ if run == Run::Entry => (run, None),
            true => (run, None),
            false => (Run::Acting, Some(quote!(let __mode = __bt::Ticking;))),
        };
        let tick = if region.split {
            self.call_tick(region, scope)
        } else {
            self.tick_here(region, scope, run)
        };
        with_state(region, state, quote!(#mode #tick))
    }
}

impl<'a> Body<'_, 'a> {
    fn step(&mut self, step: &'a Step<'a>, scope: &Scope, exits: Exits) {
        let reached = step.probed || matches!(step.role, Role::Chain);
        if self.run == Run::Probe && !self.live {
            return;
        } else if self.run == Run::Probe && !reached {
            return self.emit(self.running());
        }
        match &step.role {
            Role::Node => self.node(step, scope, exits),
            Role::Group(lets) => self.group(step, lets, scope, exits),
            Role::Chain | Role::Arms => self.chain(step, scope, exits),
        }
    }

    fn node(&mut self, step: &'a Step<'a>, scope: &Scope, exits: Exits) {
        use Kind::*;
        if step.pauses && !self.pause(step) {
            return;
        }
        let node = id(step.node.id);
        self.emit(quote!(__watch.start(#node);));
        match step.node.kind {
            Condition | Fired | Changed => self.test(step, exits),
            Action | WaitUntil => self.polled(step, exits),
            Task => self.task(step, scope, exits),
            Wait | WaitTicks | WaitFor => self.wait(step, exits),
            Sequence | Selector | Priority | ReactiveSequence | ReactiveSelector => {
                self.step(&step.steps[0], scope, exits);
            }
            If => self.branch(step, scope, exits),
            All | Any => self.quantifier(step, scope, exits),
            For => self.for_each(step, scope, exits),

            Parallel | Race => self.parallel(step, scope, exits),
            Control => self.control(step, scope, exits),
            Match | Random | Utility => self.choice(step, scope, exits),
            Invert | ForceSuccess | ForceFailure => self.change_result(step, scope, exits),
            Forever | UntilFailure | UntilSuccess => self.endless(step, scope, exits),
            Repeat | Retry => self.counted(step, scope, exits),
            Guard => self.guard(step, scope, exits),
            Every => self.every(step, scope),
            Timeout => self.timeout(step, scope, exits),
            Cooldown => self.cooldown(step, scope, exits),
            Once => self.once(step, scope, exits),
            Fresh => self.fresh(step, scope, exits),
            Log => self.log(step, scope, exits),
            Finally => self.finally(step, scope, exits),
            Uninterruptible => self.uninterruptible(step, scope, exits),
            Subtree => self.subtree(step, scope, exits),
            Slot => self.slot(step, scope, exits),
            Let | Invalid => {
                unreachable!("a `let` is lowered to a group, and an invalid tree is emptied")
            }
        }
    }

    /// Stops a probe before a node that acts. Says whether there is any way on.
    fn pause(&mut self, step: &'a Step<'a>) -> bool {
        let path = self.variant(step, Form::Paused).path;
        let (acts, running) = (self.facts(step).acts, self.running());
        let pause = quote!(*__st = #path(); __bt::Mode::pause(__mode); #running);
        let only_if_it_acts = fact(acts);
        match self.run {
            Run::Probe if acts == crate::facts::Fact::Known(true) => {
                self.emit(pause);
                return false;
            }
            Run::Probe => self.emit(quote!(if const { #only_if_it_acts } { #pause })),
            Run::Entry => return true,
            Run::Acting => {}
            _ => self.emit(quote!(if const { __M::PROBING && #only_if_it_acts } { #pause })),
        }
        let label = self.label();
        let jump = self.jump(label);
        let if_needed = (self.run == Run::Inherited).then(|| quote!(if __M::UNPAUSES));
        self.resume(quote!(#path() #if_needed => { *__st = __bt::State::idle(); #jump }));
        self.emit(jump);
        self.place(label);
        true
    }
}
