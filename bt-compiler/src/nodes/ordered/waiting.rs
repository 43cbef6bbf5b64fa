//! A `priority` or a reactive node whose winner waits while the loser winds down.
//!
//! The winner of a `priority` stands still where its probe stopped. That of a reactive node has acted
//! already, so it is ticked after the loser, and its result is kept.

use super::super::prelude::*;

impl<'a> Body<'_, 'a> {
    /// `after` has the label that follows each child. If the loser ends and the winner is running, the
    /// winner takes its place, and is resumed as any running child is.
    pub(super) fn wait_for_loser(
        &mut self,
        chain: &'a Step<'a>,
        order: Order,
        after: &[Label],
        scope: &Scope,
        exits: Exits,
    ) {
        let Some(lingers) = self.generator.lingers(chain) else { return };
        let is_reactive = order.earlier == Earlier::Entered;
        let last_loser = chain.steps.iter().rposition(Step::may_linger).unwrap_or(0);
        let acting = chain.steps[..last_loser].iter().enumerate();
        let acting: Vec<_> = acting.filter(|(_, step)| is_reactive && step.has_state()).collect();
        let children: Vec<_> = acting.iter().map(|(index, _)| *index as u8).collect();

        let ticks = acting.iter().map(|(_, step)| {
            self.generator.tick_step(self.region, step, chain.node.id, scope, Mode::Ticking)
        });
        let tick_winner = (!acting.is_empty()).then(|| {
            quote!(if __lingers && __bt::Option::is_none(&__sides.result) {
                let (__st, __mode) = (&mut __sides.winner, __bt::Ticking);
                let __status = match __sides.child { #(#children => #ticks,)* _ => __bt::Status::Failure };
                __sides.result = __bt::result_of(__status);
            })
        });
        let jumps: Vec<_> = acting.iter().map(|(index, _)| self.jump(after[*index])).collect();
        let has_hard = self.overrides_protection(chain, &chain.steps[..last_loser]);
        let running = if has_hard { self.running_to_retest() } else { self.running() };
        let (waiting, blame) = (self.waiting_state(chain), blame_still(chain));
        let halt = self.halt_beneath(chain, chain, scope, &Sweep::WindDown);
        let (moves_on, decided) = (order.moves_on, self.end(chain.node, !order.moves_on, exits));
        self.before_resuming(quote! {
            if #lingers && ::core::matches!(*__st, #waiting) {
                let (mut __lingers, mut __ended) = (false, (__bt::None, 0));
                __bt::open_sides(&mut *__st, |__sides| {
                    #blame
                    { let __st = &mut __sides.loser; #halt }
                    __lingers = __bt::State::is_running(&__sides.loser);
                    #tick_winner
                    __ended = (__sides.result, __sides.child);
                });
                match __ended {
                    _ if __lingers => { #running }
                    #((__bt::Some(#moves_on), #children) => { #jumps })*
                    (__bt::Some(_), _) => { #decided }
                    (__bt::None, _) => {}
                }
            }
        });
    }
}
