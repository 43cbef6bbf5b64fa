//! Nodes whose every tick starts at the first child: `priority` and the two reactive forms.
//!
//! They are entered and resumed as a `selector` or a `sequence` is. But before a later child is
//! resumed, each earlier one is tried in a temporary, by a second copy of its code. Under `priority`
//! that copy is a probe: it holds the tests alone, and the first copy goes on from its pause.

use quote::quote;

use super::Run;
use super::body::{Body, Exits, status};
use crate::generate::scope::Scope;
use crate::kinds::Kind;
use crate::lower::Step;

impl<'a> Body<'_, 'a> {
    pub(super) fn challenge(&mut self, chain: &'a Step<'a>, scope: &Scope, exits: Exits) {
        let Some((_, due)) = self.while_running(chain, &chain.steps[1..], false) else {
            return;
        };
        let (node, moves_on) = (chain.node, chain.node.kind.moves_on_at_success());
        let (run, mode) = match node.kind {
            Kind::Priority => (Run::Probe, quote!(&__probe)),
            _ => (Run::Entry, quote!(__bt::Entering)),
        };
        let own_states = |step| self.while_running(chain, std::slice::from_ref(step), false);
        let last = chain.steps.iter().rposition(|step| own_states(step).is_some()).unwrap_or(0);
        let (held, won, passed) = (self.label(), self.label(), status(moves_on));
        let challenges = chain.steps[..last].iter().enumerate().map(|(index, step)| {
            let is_running = own_states(step)
                .filter(|_| index > 0)
                .map(|_| quote!(if __at <= #index { break #held; }));
            let tick = self.generator.tick_step(self.region, step, node.id, scope, run);
            quote! {
                #is_running
                let __status = { let (__st, __mode) = (&mut __challenger, #mode); #tick };
                let #passed = __status else { break #won __status };
            }
        });
        let challenges: Vec<_> = challenges.collect();
        let later = chain.steps.iter().enumerate().skip(1);
        let later: Vec<_> = later
            .filter_map(|(index, step)| {
                own_states(step).map(|(states, _)| quote!(#states => #index,))
            })
            .collect();
        let go_on = (run == Run::Probe).then(|| {
            let resume = self.resume_now();
            quote!(if __bt::Mode::paused(&__probe) { __mode = __bt::Mode::nested(__mode, true); #resume })
        });
        let (idle, halt) =
            (self.generator.idle(self.region), self.halt_beneath(chain, chain, scope));
        let may_be_large =
            (run == Run::Entry).then(|| quote!(__bt::keep_in_memory(&mut __challenger);));
        let (decided, running) = (self.end(node, !moves_on, exits), self.running());
        self.before_resuming(quote! {
            let __at = match *__st { #(#later)* _ => 0 };
            if __at > 0 && #due {
                #held: {
                    let (mut __challenger, __probe) = (#idle, __bt::Probe::start());
                    let __status = #won: { #(#challenges)* break #held; };
                    #halt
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
