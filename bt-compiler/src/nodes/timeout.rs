//! `timeout`, which gives up on a slow child.

use super::prelude::*;

#[derive(Clone)]
pub struct Timeout {
    duration: Amount,
    pub hard: bool,
}

describe! {
    Timeout: Decorator, icon "time", takes Duration, children One,
    plan Plan::Frame, acts false, needs Clock;
    /// Halts its child and fails once a time has passed.
    TIMEOUT "timeout" "(5s) { … }" "5s", |it| {
        let (duration, options) = it.first_and_rest()?;
        Ok(Timeout { hard: it.flag(&options, "hard")?, duration: crate::parse::duration(duration)? })
    };
}

impl Behavior for Timeout {
    fn rust<'a>(&'a mut self, rust: &mut Rust<'a>) {
        self.duration.rust(rust);
    }

    fn amount(&self) -> Option<&Amount> {
        Some(&self.duration)
    }

    /// With a duration of 0, a child's Running becomes Failure at once.
    fn facts(&self, from: &mut Deriving<'_>) -> Facts {
        let child = from.children;
        Facts { fails_on_tests: from.or(child.fails_on_tests, child.runs_on_tests), ..child }
    }

    fn storage(&self, generator: &Generator<'_>, step: &Step<'_>) -> Storage<'_> {
        let room = generator.room(step);
        let given_up = Stored::new("__given_up", Holds::Ours(quote!(__bt::Spare<(), #room>)));
        let given_up = self.lingers(generator, step).map(|_| given_up);
        let storage = Storage::running([Stored::deadline()].into_iter().chain(given_up));
        if self.hard && step.may_linger() { storage.halted_by(self) } else { storage }
    }

    fn tick<'a>(&self, body: &mut Body<'_, 'a>, step: &'a Step<'a>, scope: &Scope, exits: Exits) {
        let (generator, lingers) = (body.generator, self.lingers(body.generator, step));
        body.evaluate_span(&self.duration);
        let deadline = generator.deadline(&self.duration, &quote!(__span));
        let given_up = lingers.as_ref().map(|_| quote!(__bt::Spare::EMPTY));
        body.enter(step, [deadline].into_iter().chain(given_up).collect());
        // A probe that stopped has not yet given the child its tick.
        let stopped = step.probed.then(|| quote!(__bt::Mode::probe_has_stopped(__mode)));
        let protected = body.protection(step, quote!(*__inner)).filter(|_| !self.hard);
        let has_had_its_tick = stopped.as_ref().map(|stopped| quote!(if !#stopped));
        let excuses = stopped.into_iter().chain(protected);
        let is_overdue = quote!(__bt::Deadline::passed(__deadline, __now) #(&& !#excuses)*);
        let halt = generator.halt_discarded(&step.regions[0], &inner(step, 0), scope);
        let (success, failure) = (body.leave(step, true, exits), body.leave(step, false, exits));
        let (blame, running, tick) = (blame(step), body.running(), body.tick_inner(step, 0, scope));
        body.emit(quote!(let __mark = __watch.mark_needs();));
        let (tick, give_up) = if let Some(lingers) = lingers {
            body.emit(quote!(let __waits = __bt::Option::is_some(&__bt::Spare::get(__given_up));));
            let (blame_still, halt) =
                (blame_still(step), Sweep::WindDownUnless(quote!(!__waits)).order(halt));
            // An outro that has had its tick still needs what it asked for.
            let give_up = quote!(if __waits || #is_overdue {
                if __waits {
                    #blame_still
                } else {
                    let __keeps = #lingers && __bt::State::holds_try(__inner);
                    let __earlier = if __keeps { __bt::Sleep::mark_needs(&*__watch) } else { __mark };
                    __watch.time_out(__deadline, __earlier);
                    #blame
                }
                #halt
                if #lingers && __bt::State::is_running(__inner) {
                    *__given_up = __bt::Spare::of(());
                    #running
                }
                __watch.take_back(__mark);
                #failure
            });
            (quote!(if __waits { __bt::Status::Running } else { #tick }), give_up)
        } else {
            let halt = Sweep::Halt.order(halt);
            (
                tick,
                quote!(if #is_overdue { __watch.time_out(__deadline, __mark); #blame #halt #failure }),
            )
        };
        let ask = quote!(#has_had_its_tick { __watch.need_tick_at(__deadline, __now); });
        body.emit(on_status(tick, [success, failure, quote!(#give_up #ask #running)]));
    }
}

impl Timeout {
    /// Whether it may have to wait for its child, as a constant. `None` if it never does.
    fn lingers(&self, generator: &Generator<'_>, step: &Step<'_>) -> Option<TokenStream> {
        generator.lingers(step).filter(|_| !self.hard)
    }
}

/// Only a hard one has this. It expires even while another node's halt waits for an outro beneath it.
impl Halt for Timeout {
    fn beneath(&self, halting: &Halting<'_, '_>) -> TokenStream {
        let sweep = halting.each_region(|_, sweep| sweep);
        Sweep::Other(quote!(__bt::past_hard_timeout(__sweep, __deadline, __now, __inner, __watch)))
            .order(sweep)
    }
}
