//! Before a `priority` or a reactive node resumes its running child, the children before that one
//! *challenge* it. Each is tried in a temporary state, by a second copy of its code. If one wins,
//! the running child is halted and the temporary takes its place.
//!
//! A `priority` must halt before the winner acts. So its copy is a *probe*, which holds the tests
//! alone and stops before the first node that acts. After the halt, the child's ordinary code
//! *proceeds* from that stop.

use std::ops::Range;

use super::super::prelude::*;

/// Up to so many, each child's test lists the states of all the later ones.
const FEW_CHILDREN: usize = 10;

impl<'a> Body<'_, 'a> {
    pub(super) fn challenge(
        &mut self,
        chain: &'a Step<'a>,
        order: Order,
        scope: &Scope,
        exits: Exits,
    ) {
        let can_run = |child: &usize| self.is_among(chain, *child..*child + 1, false).is_some();
        let Some(last) = (1..chain.steps.len()).rfind(can_run) else { return };
        let (challengers, probes) = (&chain.steps[..last], order.earlier == Earlier::Probed);

        let has_hard = self.overrides_protection(chain, challengers);
        let due = self.check_is_due(chain, &chain.steps[1..], has_hard);
        // While a winner waits, only the hard children above it are tried.
        let waiting = (has_hard && chain.waits).then(|| self.waiting_state(chain));
        let or_waiting = waiting.iter();
        let only_hard = has_hard.then(|| {
            quote!(let __only_hard = __bt::State::is_protected(__st) #(|| ::core::matches!(*__st, #or_waiting))*;)
        });
        let contest = self.contest(chain, order, challengers, has_hard, scope);
        let is_lower = self.is_among(chain, 1..chain.steps.len(), has_hard);

        let (idle, running) = (self.generator.idle(self.region), self.running_to_retest());
        let decided = self.end(chain.node, !order.moves_on, exits);
        let may_be_large = (!probes).then(|| quote!(__bt::keep_in_memory(&mut __challenger);));
        let (resume, retry_refused) = (self.resume_now(), retry_refused(challengers));
        let proceed = probes.then(|| {
            quote!(if __bt::Mode::probe_has_stopped(&__probe) {
                return __bt::Challenge::Proceeds;
            })
        });
        let proceeds = probes.then(|| {
            quote!(__bt::Challenge::Proceeds => { __mode = __bt::Mode::nested(__mode, true); #resume })
        });
        let node = id(chain.node.id);
        let lingers = self.generator.is_left_running(chain, quote!(*__st)).filter(|_| chain.waits);
        let wait = lingers.map(|lingers| {
            quote!(if #lingers {
                __bt::Sides::begin(__st, #node, __winner, __status, &mut __challenger);
                return __bt::Challenge::Runs;
            })
        });
        let declare =
            chain.waits.then(|| quote!(let (mut __winner, mut __sweep) = (0, __bt::Sweep::Halt);));
        let references = self.generator.rename_references(scope);
        let challenge = framed(quote! {
            #references
            let mut __challenger = #idle;
            let __probe = __bt::Probe::start();
            #only_hard #declare
            let __won = #contest;
            let __bt::Some(__status) = __won else { return __bt::Challenge::Lost };
            #wait
            let __bt::Status::Running = __status else { return __bt::Challenge::Decides };
            #may_be_large
            *__st = __challenger;
            #proceed
            __bt::Challenge::Runs
        });
        self.before_resuming(quote! {
            if #is_lower && #due {
                let __challenge = #challenge;
                match __challenge {
                    __bt::Challenge::Lost => { #retry_refused }
                    __bt::Challenge::Decides => { #decided }
                    #proceeds
                    _ => { #running }
                }
            }
        });
    }

    /// An expression that says whether one of these children is running, or with `has_hard` waits as
    /// the winner. `None` if none can. It compares the stored tag, which an index would have to decode.
    fn is_among(
        &self,
        chain: &'a Step<'a>,
        Range { start, end }: Range<usize>,
        has_hard: bool,
    ) -> Option<TokenStream> {
        let (children, is_late) = (&chain.steps[start..end], resumes_late());
        let stopped = self.stopped_states(children).filter(|_| chain.is_in_probe);
        let is_in = |states: TokenStream| quote!(::core::matches!(*__st, #states));
        let stopped = stopped.map(is_in).map(|it| quote!(#is_late && #it));
        let winner = (has_hard && chain.waits).then(|| {
            let (waiting, child) =
                (self.waiting_state(chain), quote!(__bt::Spare::winning_child(__sides)));
            is_in(quote!(#waiting if ::core::matches!(#child, #start..#end)))
        });
        let running = self.running_states(children).map(is_in);
        let tests: Vec<_> = [running, stopped, winner].into_iter().flatten().collect();
        (!tests.is_empty()).then(|| quote!((#(#tests)||*)))
    }

    /// An expression that says whether the challenge has got to the running child. The states of all
    /// later children have consecutive tags, but listing those for each child is quadratic.
    fn has_reached(
        &self,
        chain: &'a Step<'a>,
        child: usize,
        has_hard: bool,
    ) -> Option<TokenStream> {
        let is_this = self.is_among(chain, child..child + 1, has_hard).filter(|_| child > 0)?;
        if chain.steps.len() > FEW_CHILDREN {
            return Some(is_this);
        }
        self.is_among(chain, child + 1..chain.steps.len(), has_hard).map(|it| quote!(!#it))
    }

    /// An expression that tries each challenger before the running child. If one wins, it
    /// halts that child and gives the winner's status.
    fn contest(
        &self,
        chain: &'a Step<'a>,
        order: Order,
        challengers: &'a [Step<'a>],
        has_hard: bool,
        scope: &Scope,
    ) -> TokenStream {
        let (mode, value) = match order.earlier {
            Earlier::Probed => (Mode::Probing, quote!(&__probe)),
            Earlier::Entered | Earlier::Skipped => (Mode::Entering, quote!(__bt::Entering)),
        };
        let (over, won, lost) = (self.label(), self.label(), status(order.moves_on));
        let tries = challengers.iter().enumerate().map(|(index, step)| {
            let has_reached = self.has_reached(chain, index, has_hard);
            let unless_running = has_reached.map(|it| quote!(if #it { break #over __bt::None; }));
            let note_winner = chain.waits.then(|| {
                let is_hard = self.is_hard_child(step).filter(|_| mode == Mode::Probing);
                let (child, is_hard) = (index as u8, is_hard.unwrap_or(quote!(false)));
                quote!((__winner, __sweep) = (#child, if #is_hard { __bt::Sweep::Halt } else { __bt::Sweep::WindDown });)
            });
            let tick = self.generator.tick_step(self.region, step, chain.node.id, scope, mode);
            let attempt = quote! {
                let __status = { let (__st, __mode) = (&mut *__challenger, #value); #tick };
                let #lost = __status else { #note_winner break #won __status };
            };
            match has_hard.then(|| self.is_tried(step, &value)) {
                Some(is_tried) => quote!(#unless_running if #is_tried { #attempt }),
                None => quote!(#unless_running #attempt),
            }
        });
        let sweep = if chain.waits { Sweep::Other(quote!(__sweep)) } else { Sweep::Halt };
        let (blame, halt) = (blame(chain), self.halt_beneath(chain, chain, scope, &sweep));
        let contest = quote!(#over: {
            let __status = #won: { #(#tries)* break #over __bt::None; };
            #blame #halt
            __bt::Some(__status)
        });
        // A probe starts nothing that a panic could leave switched on.
        if mode == Mode::Probing || challengers.iter().all(|step| self.generator.is_inert(step)) {
            return quote!({ let __challenger = &mut __challenger; #contest });
        }
        // A later `halt` could not reach the temporary, so a panic halts it on the way out.
        let halt = self.halt_beneath(chain, chain, scope, &Sweep::Halt);
        quote!({
            let __own_site = __bt::Watch::site(__watch);
            __bt::halt_if_unwinding(&mut __challenger, #[inline(always)] |__challenger, __unwinding| {
                if __unwinding {
                    let __st = __challenger;
                    __watch.unwind_to(__own_site);
                    #blame #halt
                    return __bt::None;
                }
                #contest
            })
        })
    }
}
