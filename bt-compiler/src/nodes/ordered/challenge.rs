//! Before a `priority` or a reactive node resumes its running child, the children before that one
//! *challenge* it. Each is tried in a temporary state, by a second copy of its code. If one wins,
//! the running child is halted and the temporary takes its place.
//!
//! A `priority` must halt before the winner acts. So its copy is a *probe*, which holds the tests
//! alone and stops before the first node that acts. After the halt, the child's ordinary code
//! *proceeds* from that stop.

use super::super::prelude::*;

impl<'a> Body<'_, 'a> {
    pub(super) fn challenge(
        &mut self,
        chain: &'a Step<'a>,
        order: Order,
        scope: &Scope,
        exits: Exits,
    ) {
        // For each child that can be challenged, the states in which it is the running one.
        let states: Vec<_> = (chain.steps.iter().enumerate())
            .map(|(index, step)| {
                self.running_states(std::slice::from_ref(step)).filter(|_| index > 0)
            })
            .collect();
        let Some(last) = states.iter().rposition(Option::is_some) else { return };
        let (challengers, probes) = (&chain.steps[..last], order.earlier == Earlier::Probed);

        let has_hard = self.overrides_protection(chain, challengers);
        let due = self.check_is_due(chain, &chain.steps[1..], has_hard);
        let only_hard =
            has_hard.then(|| quote!(let __only_hard = __bt::State::is_protected(__st);));
        let positions = states
            .iter()
            .enumerate()
            .filter_map(|(index, states)| states.as_ref().map(|states| quote!(#states => #index,)));
        let contest = self.contest(chain, order, challengers, has_hard, &states, scope);

        let (idle, running) = (self.generator.idle(self.region), self.running_to_retest());
        let decided = self.end(chain.node, !order.moves_on, exits);
        let may_be_large = (!probes).then(|| quote!(__bt::keep_in_memory(&mut __challenger);));
        let (resume, retry_refused) = (self.resume_now(), retry_refused(challengers));
        let proceed = probes.then(|| {
            quote!(if __bt::Mode::probe_has_stopped(&__probe) { __mode = __bt::Mode::nested(__mode, true); #resume })
        });
        self.before_resuming(quote! {
            let __at = match *__st { #(#positions)* _ => 0 };
            if __at > 0 && #due {
                let (mut __challenger, __probe) = (#idle, __bt::Probe::start());
                #only_hard
                let __won = #contest;
                if let __bt::Some(__status) = __won {
                    let __bt::Status::Running = __status else { #decided };
                    #may_be_large
                    *__st = __challenger;
                    #proceed
                    #running
                }
                #retry_refused
            }
        });
    }

    /// An expression that tries each challenger before `__at`, the running child. If one wins, it
    /// halts that child and gives the winner's status.
    fn contest(
        &self,
        chain: &'a Step<'a>,
        order: Order,
        challengers: &'a [Step<'a>],
        has_hard: bool,
        states: &[Option<TokenStream>],
        scope: &Scope,
    ) -> TokenStream {
        let (mode, value) = match order.earlier {
            Earlier::Probed => (Mode::Probing, quote!(&__probe)),
            Earlier::Entered | Earlier::Skipped => (Mode::Entering, quote!(__bt::Entering)),
        };
        let (over, won, lost) = (self.label(), self.label(), status(order.moves_on));
        let tries = challengers.iter().zip(states).enumerate().map(|(index, (step, states))| {
            let unless_running =
                states.as_ref().map(|_| quote!(if __at <= #index { break #over __bt::None; }));
            let tick = self.generator.tick_step(self.region, step, chain.node.id, scope, mode);
            let attempt = quote! {
                let __status = { let (__st, __mode) = (&mut *__challenger, #value); #tick };
                let #lost = __status else { break #won __status };
            };
            match has_hard.then(|| self.is_tried(step, &value)) {
                Some(is_tried) => quote!(#unless_running if #is_tried { #attempt }),
                None => quote!(#unless_running #attempt),
            }
        });
        let halt = self.halt_beneath(chain, chain, scope);
        let contest = quote!(#over: {
            let __status = #won: { #(#tries)* break #over __bt::None; };
            #halt
            __bt::Some(__status)
        });
        // A probe starts nothing that a panic could leave switched on.
        if mode == Mode::Probing || challengers.iter().all(|step| self.generator.is_inert(step)) {
            return quote!({ let __challenger = &mut __challenger; #contest });
        }
        // A later `halt` could not reach the temporary, so a panic halts it on the way out.
        quote!({
            let __own_site = __bt::Watch::site(__watch);
            __bt::halt_if_unwinding(&mut __challenger, #[inline(always)] |__challenger, __unwinding| {
                if __unwinding {
                    let __st = __challenger;
                    __watch.unwind_to(__own_site);
                    #halt
                    return __bt::None;
                }
                #contest
            })
        })
    }
}
