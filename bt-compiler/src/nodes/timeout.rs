//! `timeout`, which gives up on a slow child.

use super::prelude::*;

pub struct Timeout {
    duration: Amount,
    hard: bool,
}

describe! {
    Timeout: Decorator, icon "time", takes Duration, children One,
    plan Plan::Frame, acts false, needs Clock;
    /// Halts its child and fails once a time has passed.
    TIMEOUT "timeout" "(5s) { … }" "5s", |it| {
        let (duration, hard) = it.duration_and_flag("hard", None)?;
        Ok(Timeout { duration, hard })
    };
}

impl Behavior for Timeout {
    fn rust<'a>(&'a mut self, rust: &mut Rust<'a>) {
        self.duration.rust(rust);
    }

    /// With a duration of 0, a child's Running becomes Failure at once.
    fn facts(&self, from: &mut Deriving<'_>) -> Facts {
        let child = from.children;
        Facts { fails_on_tests: from.or(child.fails_on_tests, child.runs_on_tests), ..child }
    }

    fn storage(&self, _: &Generator<'_>, _: &Step<'_>) -> Storage<'_> {
        Storage::running([Stored::deadline()])
    }

    fn tick<'a>(&self, body: &mut Body<'_, 'a>, step: &'a Step<'a>, scope: &Scope, exits: Exits) {
        body.evaluate_span(&self.duration);
        body.enter(step, vec![body.generator.deadline(&self.duration, &quote!(__span))]);
        // A probe that stopped has not yet given the child its tick.
        let stopped = step.probed.then(|| quote!(__bt::Mode::probe_has_stopped(__mode)));
        let protected = body.protection(step, quote!(*__inner)).filter(|_| !self.hard);
        let has_had_its_tick = stopped.as_ref().map(|stopped| quote!(if !#stopped));
        let excuses = stopped.into_iter().chain(protected);
        let halt = body.generator.halt_discarded(&step.regions[0], &inner(step, 0), scope);
        let (success, failure) = (body.leave(step, true, exits), body.leave(step, false, exits));
        let (blame, running) = (blame(step), body.running());
        let overdue = quote! {
            if __bt::Deadline::passed(__deadline, __now) #(&& !#excuses)* {
                __watch.time_out(__deadline, __mark);
                #blame #halt #failure
            }
            #has_had_its_tick { __watch.need_tick_at(__deadline, __now); }
            #running
        };
        body.emit(quote!(let __mark = __watch.mark_needs();));
        body.emit(on_status(body.tick_inner(step, 0, scope), [success, failure, overdue]));
    }
}
