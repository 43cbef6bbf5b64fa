//! Nodes whose every tick starts at the first child: `priority` and the two reactive forms.
//!
//! They are entered and resumed as a `selector` or a `sequence` is. But before a later child is
//! resumed, each earlier one is tried in a temporary, by a second copy of its code. Under `priority`
//! that copy is a probe: it holds the tests alone, and the first copy goes on from its pause.

use proc_macro2::TokenStream;
use quote::quote;

use super::Run;
use super::body::{Body, Exits, status};
use crate::generate::halt::is_inert;
use crate::generate::scope::Scope;
use crate::kinds::Kind;
use crate::lower::Step;

impl<'a> Body<'_, 'a> {
    pub(super) fn challenge(&mut self, chain: &'a Step<'a>, scope: &Scope, exits: Exits) {
        let own_states = |step| self.while_running(chain, std::slice::from_ref(step), false);
        let last = chain.steps.iter().rposition(|step| own_states(step).is_some()).unwrap_or(0);
        let (node, challengers) = (chain.node, &chain.steps[..last]);
        let has_hard = self.overrides_protection(chain, challengers);
        let Some((_, due)) = self.while_running(chain, &chain.steps[1..], has_hard) else {
            return;
        };
        let (run, mode) = match node.kind {
            Kind::Priority => (Run::Probe, quote!(&__probe)),
            _ => (Run::Entry, quote!(__bt::Entering)),
        };
        let moves_on = node.kind.moves_on_at_success();
        let (held, won, passed) = (self.label(), self.label(), status(moves_on));
        let challenges = challengers.iter().enumerate().map(|(index, step)| {
            let is_running = own_states(step)
                .filter(|_| index > 0)
                .map(|_| quote!(if __at <= #index { break #held __bt::None; }));
            let tick = self.generator.tick_step(self.region, step, node.id, scope, run);
            let challenge = quote! {
                let __status = { let (__st, __mode) = (&mut *__challenger, #mode); #tick };
                let #passed = __status else { break #won __status };
            };
            match has_hard.then(|| self.is_tried(step, &mode)) {
                Some(is_tried) => quote!(#is_running if #is_tried { #challenge }),
                None => quote!(#is_running #challenge),
            }
        });
        let halt = self.halt_beneath(chain, chain, scope);
        let contest = quote!(#held: {
            let __status = #won: { #(#challenges)* break #held __bt::None; };
            #halt
            __bt::Some(__status)
        });
        // A probe starts nothing that a panic could leave switched on.
        let contest = match run == Run::Entry && !challengers.iter().all(is_inert) {
            true => halting_if_unwinding(&contest, &halt),
            false => quote!({ let __challenger = &mut __challenger; #contest }),
        };
        let later = chain.steps.iter().enumerate().skip(1);
        let later: Vec<_> = later
            .filter_map(|(index, step)| {
                own_states(step).map(|(states, _)| quote!(#states => #index,))
            })
            .collect();
        let only_hard =
            has_hard.then(|| quote!(let __only_hard = __bt::State::is_protected(__st);));
        let go_on = (run == Run::Probe).then(|| {
            let resume = self.resume_now();
            quote!(if __bt::Mode::paused(&__probe) { __mode = __bt::Mode::nested(__mode, true); #resume })
        });
        let idle = self.generator.idle(self.region);
        let may_be_large =
            (run == Run::Entry).then(|| quote!(__bt::keep_in_memory(&mut __challenger);));
        let (decided, running) = (self.end(node, !moves_on, exits), self.running());
        self.before_resuming(quote! {
            let __at = match *__st { #(#later)* _ => 0 };
            if __at > 0 && #due {
                let (mut __challenger, __probe) = (#idle, __bt::Probe::start());
                #only_hard
                let __won = #contest;
                if let __bt::Some(__status) = __won {
                    let __bt::Status::Running = __status else { #decided };
                    #may_be_large
                    *__st = __challenger;
                    #go_on
                    #running
                }
            }
        });
    }
}

/// The tree has no room for a challenger beside the running child, so a later `halt` could not
/// reach it. If the contest panics, it is halted on the way out.
fn halting_if_unwinding(contest: &TokenStream, halt: &TokenStream) -> TokenStream {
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
