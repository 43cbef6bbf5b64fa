//! Loops. Each makes at most one pass a tick.

use quote::format_ident;

use super::prelude::*;

#[derive(Clone)]
pub struct Counted {
    /// The result that it counts: `true` for Success.
    counts: bool,
    pub count: Amount,
}

describe! {
    Counted: Decorator, icon "loop", takes Count, children One,
    plan Plan::Frame, acts false, needs Nothing;
    /// Runs its child until it has succeeded a number of times.
    REPEAT "repeat" "(3) { … }" "3", |it| Ok(Counted { counts: true, count: it.count()? });
    /// Gives its child a number of attempts to succeed.
    RETRY "retry" "(3) { … }" "3", |it| Ok(Counted { counts: false, count: it.count()? });
}

impl Behavior for Counted {
    fn rust<'a>(&'a mut self, rust: &mut Rust<'a>) {
        self.count.rust(rust);
    }

    fn amount(&self) -> Option<&Amount> {
        Some(&self.count)
    }

    /// Worked out for `repeat`, with the results swapped for `retry`.
    fn facts(&self, from: &mut Deriving<'_>) -> Facts {
        let child = from.children.mirrored(!self.counts);
        let runs_on_tests = from.or(child.runs_on_tests, child.succeeds_on_tests);
        let facts = match self.count.bounds() {
            (_, 0) => Facts { succeeds_on_tests: YES, ..child },
            (1, 1) => child,
            (0, _) => Facts { runs: YES, runs_on_tests, succeeds_on_tests: YES, ..child },
            (1, _) => Facts { runs: YES, runs_on_tests, ..child },
            _ => Facts { runs: YES, runs_on_tests, succeeds_on_tests: NO, ..child },
        };
        facts.mirrored(!self.counts)
    }

    fn storage(&self, generator: &Generator<'_>, _: &Step<'_>) -> Storage<'_> {
        Storage::running([Stored::countdown(generator.count_type(&self.count))])
    }

    fn tick<'a>(&self, body: &mut Body<'_, 'a>, step: &'a Step<'a>, scope: &Scope, exits: Exits) {
        let (count, no_passes) =
            (body.generator.countdown(&self.count), body.end(step.node, self.counts, exits));
        body.emit(quote!(let __count = #count; if (&__count).is_over() { #no_passes }));
        body.enter(step, vec![quote!(__count)]);
        let (last, running) = (body.leave(step, self.counts, exits), body.running());
        let other = body.leave(step, !self.counts, exits);
        let ends = quote!(__watch.note_change_if(!__entered););
        let counted = quote!(if __count.count() { #ends #last } __watch.need_next_step(); #running);
        let other = quote!(#ends #other);
        let arms = if self.counts { [counted, other, running] } else { [other, counted, running] };
        body.emit(on_status(body.tick_inner(step, 0, scope), arms));
    }
}

/// The results of its child after which it goes round again: `true` for Success.
#[derive(Clone)]
pub struct Endless(&'static [bool]);

describe! {
    Endless: Decorator, icon "loop", takes Nothing, children One,
    plan Plan::Loop, acts false, needs Nothing;
    /// Runs its child again and again.
    FOREVER "forever" " { … }" "", |it| it.none(Endless(&[true, false]));
    /// Runs its child again until it fails.
    UNTIL_FAILURE "until_failure" " { … }" "", |it| it.none(Endless(&[true]));
    /// Runs its child again until it succeeds.
    UNTIL_SUCCESS "until_success" " { … }" "", |it| it.none(Endless(&[false]));
}

impl Behavior for Endless {
    fn rust(&mut self, _: &mut Rust<'_>) {}

    fn facts(&self, from: &mut Deriving<'_>) -> Facts {
        let (child, ends) = (from.children, from.child_ends_on_tests());
        let [succeeds_on_tests, fails_on_tests] = [true, false]
            .map(|result| if self.0.contains(&result) { NO } else { child.gives_on_tests(result) });
        let runs_on_tests = from.or(child.runs_on_tests, ends);
        Facts { runs: YES, runs_on_tests, succeeds_on_tests, fails_on_tests, ..child }
    }

    fn storage(&self, _: &Generator<'_>, _: &Step<'_>) -> Storage<'_> {
        Storage::NOTHING
    }

    fn tick<'a>(&self, body: &mut Body<'_, 'a>, step: &'a Step<'a>, scope: &Scope, exits: Exits) {
        let (path, running) = (body.own_variant(step).path, body.running());
        // Ending in a later pass is a change. Ending in the first may be no more than a failed test.
        let may_end = self.0.len() < 2 && body.mode.resumes();
        let is_later = may_end.then(|| format_ident!("__is_later_pass{}", step.node.id));
        let (declare, set) = (is_later.iter(), is_later.iter());
        body.declare(quote!(#(let mut #declare = false;)*));
        body.join(|jump| quote!(#path() => { __bt::clear(__st); #(#set = true;)* #jump }));
        let caught = if may_end { &[true, false] } else { self.0 };
        body.catch(step, scope, exits, caught, |body, result| {
            if self.0.contains(&result) {
                return quote!(__bt::store(__st, #path); __watch.need_next_pass(); #running);
            }
            let end = body.end(step.node, result, exits);
            quote!(__watch.note_change_if(#is_later); #end)
        });
    }
}

#[derive(Clone)]
pub struct Every(Amount);

describe! {
    Every: Decorator, icon "loop", takes Duration, children One,
    plan Plan::Frame, acts false, needs Clock;
    /// Runs its child at a steady interval, for ever.
    EVERY "every" "(1s) { … }" "1s", |it| it.duration().map(Every);
}

impl Behavior for Every {
    fn rust<'a>(&'a mut self, rust: &mut Rust<'a>) {
        self.0.rust(rust);
    }

    fn amount(&self) -> Option<&Amount> {
        Some(&self.0)
    }

    fn facts(&self, from: &mut Deriving<'_>) -> Facts {
        Endless(&[true, false]).facts(from)
    }

    fn storage(&self, generator: &Generator<'_>, _: &Step<'_>) -> Storage<'_> {
        let period = (!self.is_drawn()).then(|| generator.stored_span(&self.0));
        let beat = match self.0 {
            Amount::Fixed(micros) => quote!(__bt::Beat<#micros>),
            Amount::Computed(_) => quote!(__bt::Beat<{ __bt::STORED_PERIOD }>),
            Amount::Range { .. } => quote!(__bt::Beat<{ __bt::DRAWN_PERIOD }>),
        };
        Storage::running(period.into_iter().chain([Stored::new("__deadline", Holds::Timer(beat))]))
    }

    fn tick<'a>(&self, body: &mut Body<'_, 'a>, step: &'a Step<'a>, scope: &Scope, _: Exits) {
        let (values, takes_pass) = if self.is_drawn() {
            let (period, visit) = (body.generator.duration(&self.0), visit(step.node));
            let is_due = quote!(__bt::Deadline::passed(__deadline, __now));
            let takes_pass = quote!((#is_due && { #visit let __period = #period; __bt::Deadline::take_pass(__deadline, __now, __period) }));
            (vec![quote!(__bt::Beat(__bt::Deadline::at(__now)))], takes_pass)
        } else {
            let mut values = Vec::from_iter(body.evaluate_span(&self.0));
            values.push(quote!(__bt::Beat(__bt::Deadline::first_pass(__now, __span))));
            let period = body.generator.kept_span(&self.0);
            (values, quote!(__bt::Deadline::take_pass(__deadline, __now, #period)))
        };
        body.enter(step, values);
        let (tick, running) = (body.tick_inner(step, 0, scope), body.running());
        body.emit(quote! {
            if __bt::State::is_running(__inner) || #takes_pass { #tick; }
            if !__bt::State::is_running(__inner) { __watch.need_pass_at(__deadline, __now); }
            #running
        });
    }

    fn saved_option(&self) -> Option<&'static str> {
        self.is_drawn().then_some("range")
    }
}

impl Every {
    /// It draws each period when a pass begins, and so keeps none.
    fn is_drawn(&self) -> bool {
        matches!(self.0, Amount::Range { .. })
    }
}

impl Node {
    pub fn never_ends(&self) -> bool {
        matches!(self.typed, Typed::Forever(_) | Typed::Every(_))
    }
}
