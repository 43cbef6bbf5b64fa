//! `priority(resume)`, which pauses a child where a plain `priority` halts it.
//!
//! Several children may be paused, so each has a region of its own, in which it is also probed. A tick
//! has two halves: the children above the active one are probed, and then the children are run in
//! order, from the one that has won or else from the active one.

use super::super::prelude::*;

pub struct Pausing;

impl Behavior for Pausing {
    fn rust(&mut self, _: &mut Rust<'_>) {}

    /// As a `priority`'s, but a higher child's Success counts as Running.
    fn facts(&self, from: &mut Deriving<'_>) -> Facts {
        let facts = Order::PRIORITY.facts(from);
        let [higher @ .., last] = &from.node.children[..] else { return facts };
        let (mut reached, mut runs_on_tests) = (YES, facts.runs_on_tests);
        for child in higher {
            let child = from.facts(child);
            let succeeds = from.and(reached, child.succeeds_on_tests);
            runs_on_tests = from.or(runs_on_tests, succeeds);
            reached = from.and(reached, child.fails_on_tests);
        }
        let succeeds_on_tests = from.and(reached, from.facts(last).succeeds_on_tests);
        let runs = if higher.is_empty() { facts.runs } else { YES };
        Facts { runs, pauses: YES, runs_on_tests, succeeds_on_tests, ..facts }
    }

    fn storage(&self, _: &Generator<'_>, _: &Step<'_>) -> Storage<'_> {
        Storage::running([Stored::new("__active", Holds::Turn)]).halted_by(self)
    }

    fn tick<'a>(&self, body: &mut Body<'_, 'a>, step: &'a Step<'a>, scope: &Scope, exits: Exits) {
        body.enter(step, vec![quote!(__bt::Active::NONE)]);
        let last = step.regions.len() - 1;
        let contest = (body.mode.resumes() && last > 0).then(|| contest(body, step, scope));
        let count = step.regions.len() as u8;
        body.emit(quote!(let mut __turn = *__active; let mut __mode = __bt::Mode::nested(__mode, false); #contest));
        for index in 0..last {
            let (child, tick) = (index as u8, take_turn(body, step, index, scope));
            let running = if index == 0 { body.running() } else { body.running_to_retest() };
            let (again, retry_refused) =
                (body.running_to_retest(), retry_refused(steps(step, index)));
            body.emit(quote! {
                if !__bt::Active::is_below(&__turn, #child, #count) {
                    let __status = #tick;
                    if __status == __bt::Status::Running { #running }
                    __turn = __bt::Active::NONE; *__active = __turn;
                    #retry_refused
                    if __status == __bt::Status::Success { #again }
                    __mode = __bt::Mode::unprobed(__mode);
                }
            });
        }
        let tick = take_turn(body, step, last, scope);
        // It can run while no child does, so like a loop it must tell the alarm of its own ending.
        let tick = quote!({
            let __status = #tick;
            __watch.note_change_if(!__entered && __status != __bt::Status::Running);
            __status
        });
        body.retesting(last > 0, |body| body.conclude(tick, step, exits));
    }

    fn saved_option(&self) -> Option<&'static str> {
        Some("resume")
    }
}

fn steps<'a>(step: &'a Step<'a>, index: usize) -> &'a [Step<'a>] {
    std::slice::from_ref(&step.regions[index].body)
}

/// An expression that makes a child the active one, resumes it if it is paused, and ticks it.
fn take_turn<'a>(
    body: &Body<'_, 'a>,
    step: &'a Step<'a>,
    index: usize,
    scope: &Scope,
) -> TokenStream {
    let (child, state) = (index as u8, inner(step, index));
    // A patch may have removed the children above one that is paused.
    let may_be_paused = body.mode.resumes() && (index > 0 || body.generator.is_durable());
    let resume = may_be_paused.then(|| {
        let resume = body.halt_inner(step, index, scope, &Sweep::Other(quote!(__bt::Sweep::Resume)));
        quote!(if __was_waiting && __bt::State::is_running(&#state) { __watch.note_change(); #resume })
    });
    let tick = body.tick_inner(step, index, scope);
    quote!({
        let __was_waiting = !__bt::Active::is(&__turn, #child);
        if __was_waiting { *__active = __bt::Active::child(#child); }
        #resume
        #tick
    })
}

/// Probes the children above the active one. If one wins, it pauses that child and takes its place.
fn contest<'a>(body: &Body<'_, 'a>, step: &'a Step<'a>, scope: &Scope) -> TokenStream {
    let (won, last) = (body.label(), step.regions.len() - 1);
    let count = step.regions.len() as u8;
    let tries = step.regions[..last].iter().enumerate().map(|(index, region)| {
        let child = index as u8;
        let is_hard = body.is_hard_child(&region.body).unwrap_or(quote!(false));
        let tick = body.generator.tick_region(region, &inner(step, index), scope, Mode::Probing);
        let retry_refused = retry_refused(steps(step, index))
            .map(|retry| quote!(if __status != __bt::Status::Running { #retry }));
        quote!(if __bt::Active::is_below(&__turn, #child, #count) && (!__only_hard || #is_hard) {
            let __status = { let __mode = &__probe; #tick };
            #retry_refused
            if __status != __bt::Status::Failure { break #won __bt::Some((#child, __status)); }
        })
    });
    let of_active = |code: &dyn Fn(usize) -> Option<TokenStream>| -> TokenStream {
        let of_child = |index: usize| {
            let (child, code) = (index as u8, code(index)?);
            Some(quote!(if __bt::Active::is(__active, #child) { #code }))
        };
        (1..=last).filter_map(of_child).collect()
    };
    let protection = of_active(&|index| {
        body.protection(step, inner(step, index)).map(|it| quote!(__only_hard = #it;))
    });
    let pause = Sweep::Other(quote!(__bt::Sweep::Pause));
    let pause = of_active(&|index| Some(body.halt_inner(step, index, scope, &pause)));
    let running = body.running_to_retest();
    quote!(if !__entered && !__bt::Mode::proceeding(__mode) {
        let (__probe, mut __only_hard) = (__bt::Probe::start(), false);
        #protection
        let __won = #won: { #(#tries)* __bt::None };
        if let __bt::Some((__child, __status)) = __won {
            __watch.note_change();
            #pause
            if __status == __bt::Status::Success { *__active = __bt::Active::NONE; #running }
            __turn = __bt::Active::child(__child); *__active = __turn;
            if !__bt::Mode::probe_has_stopped(&__probe) { #running }
            __mode = __bt::Mode::nested(__mode, true);
        }
    })
}

impl Halt for Pausing {
    fn beneath(&self, halting: &Halting<'_, '_>) -> TokenStream {
        let sweeps = halting.each_region(|index, sweep| {
            let child = index as u8;
            quote!(for __sweep in __bt::Active::sweeps(__active, #child, __sweep) { #sweep })
        });
        quote!(#sweeps __bt::Active::swept(__active, __sweep);)
    }
}
