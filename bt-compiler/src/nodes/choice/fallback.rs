//! A choice with `fallback`, which chooses again when a child fails.
//!
//! With a margin it is also a kind of `priority`: a new leader is probed in a temporary, and only one
//! that does not fail on tests replaces the running child.

use super::super::prelude::*;
use super::{Arms, Choice};

impl Choice {
    /// `__keys` has the weights or scores once they are evaluated, and `__out` the children that failed.
    pub(super) fn tick_with_fallback<'a>(
        &self,
        body: &mut Body<'_, 'a>,
        step: &'a Step<'a>,
        scope: &Scope,
        exits: Exits,
    ) {
        let arms = Arms::of(body.generator, step);
        body.enter(step, vec![quote!(__bt::Marks::NONE)]);
        let keys = self.keys(body, step);
        body.emit(quote!(let mut __keys = __bt::None;));
        if let Some(margin) = self.margin() {
            let challenge =
                body.mode.resumes().then(|| self.challenge(body, step, margin, scope, exits));
            body.emit(quote!(let mut __mode = __bt::Mode::nested(__mode, false); #challenge));
        }
        let (tries, tick) = (body.label(), body.tick_inner(step, 0, scope));
        let (decide, out) = (self.decide(step), self.key_of_nothing());
        let (choose, running) = (
            arms.choose(quote!(__inner), quote!(break #tries __bt::Status::Failure;)),
            arms.running(),
        );
        let reads_clock = reads_clock(step.node);
        let status = quote!(#tries: loop {
            if !__bt::State::is_running(__inner) {
                #reads_clock
                let __all = match __keys { __bt::Some(__all) => __all, __bt::None => #keys };
                __keys = __bt::Some(__all);
                let __pick = { let __keys = __bt::Marks::without(__out, __all, #out); #decide };
                #choose
            }
            let __status = #tick;
            if __status != __bt::Status::Failure { break #tries __status; }
            __out.mark(#running);
            __bt::clear(__inner);
        });
        body.retesting(self.margin().is_some(), |body| body.conclude(status, step, exits));
    }

    fn challenge<'a>(
        &self,
        body: &mut Body<'_, 'a>,
        step: &'a Step<'a>,
        margin: &Code,
        scope: &Scope,
        exits: Exits,
    ) -> TokenStream {
        let (generator, region) = (body.generator, &step.regions[0]);
        let (arms, contest) = (Arms::of(generator, step), body.label());
        let (keys, margin, idle) =
            (self.keys(body, step), generator.value(margin), generator.idle(region));
        let choose = arms.choose(
            quote!(&mut __challenger),
            quote!(break #contest __bt::Some(__bt::Status::Failure);),
        );
        let probe = generator.tick_arms(region, scope, Mode::Probing, |_| true);
        let (visit, reads_clock, running_child) =
            (visit(step.node), reads_clock(step.node), arms.running());
        let protected = body.protection(step, quote!(*__inner)).unwrap_or(quote!(false));
        let (blame, halt) = (blame(step), body.halt_inner(step, 0, scope, &Sweep::WindDown));
        let (success, failure) = (body.leave(step, true, exits), body.leave(step, false, exits));
        let (node, running) = (id(step.node.id), body.running());
        let wait = generator.is_left_running(step, quote!(*__inner)).map(|lingers| {
            quote!(if #lingers { __bt::Sides::begin(__inner, #node, 0, __status, &mut __challenger); #running })
        });
        let retest = body.running_to_retest();
        let mut challenge = quote! {
            if !__entered && !__bt::Mode::proceeding(__mode) && !#protected {
                #visit #reads_clock
                let (__all, __margin, __running) = (#keys, #margin, #running_child);
                __keys = __bt::Some(__all);
                let mut __challenger = #idle;
                let __probe = __bt::Probe::start();
                let __won = #contest: loop {
                    let __left = __bt::Marks::without(__out, __all, __bt::f32::NAN);
                    let __pick = __bt::best_by_margin(&__left, __running, __margin);
                    if __pick == __bt::Some(__running) { break #contest __bt::None; }
                    #choose
                    let __status = { let (__st, __mode) = (&mut __challenger, &__probe); #probe };
                    if __status != __bt::Status::Running { __bt::clear(&mut __challenger); }
                    if __status != __bt::Status::Failure { break #contest __bt::Some(__status); }
                    __out.mark(__bt::Option::unwrap_or(__pick, __running));
                };
                if let __bt::Some(__status) = __won {
                    #blame #halt #wait
                    if __status == __bt::Status::Success { #success }
                    if __status == __bt::Status::Failure { #failure }
                    __bt::move_state(&mut __challenger, __inner);
                    if !__bt::Mode::probe_has_stopped(&__probe) { #retest }
                    __mode = __bt::Mode::nested(__mode, true);
                }
            }
        };
        if generator.lingers(step).is_some() {
            let (blame, loser) = (blame_still(step), quote!(__sides.loser));
            let halt = Sweep::WindDown.order(generator.halt_region(region, &loser, scope));
            challenge = quote! {
                let mut __waited = __bt::None;
                __bt::open_sides(&mut *__inner, |__sides| {
                    #blame #halt
                    __waited = __bt::Some((__bt::State::is_running(&#loser), __sides.result));
                });
                match __waited {
                    __bt::Some((true, _)) => { #running }
                    __bt::Some((_, __bt::Some(true))) => { #success }
                    __bt::Some((_, __bt::Some(false))) => { #failure }
                    __bt::Some((_, __bt::None)) => {}
                    __bt::None => { #challenge }
                }
            };
        }
        challenge
    }
}
