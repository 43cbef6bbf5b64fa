//! `wait` and `wait_ticks`.

use super::prelude::*;

pub struct Wait(Amount);

describe! {
    Wait: Leaf, icon "time", takes Duration, children None,
    plan Plan::Leaf, acts true, needs Clock;
    /// Runs until a time has passed, then succeeds.
    WAIT "wait" "(250ms)" "1s", |it| it.duration().map(Wait);
}

impl Behavior for Wait {
    fn rust<'a>(&'a mut self, rust: &mut Rust<'a>) {
        self.0.rust(rust);
    }

    fn facts(&self, _: &mut Deriving<'_>) -> Facts {
        Facts::RUNS
    }

    fn storage(&self, _: &Generator<'_>, _: &Step<'_>) -> Storage<'_> {
        Storage::running([Stored::deadline()])
    }

    fn tick<'a>(&self, body: &mut Body<'_, 'a>, step: &'a Step<'a>, _: &Scope, exits: Exits) {
        let first = body.generator.deadline(&self.0, &body.generator.duration(&self.0));
        let is_over = quote!(__bt::Deadline::passed(__deadline, __now));
        Waiting { first, is_over, may_end_at_once: !self.0.is_brief(), visit: None }
            .tick(body, step, exits);
    }
}

pub struct WaitTicks(Amount);

describe! {
    WaitTicks: Leaf, icon "time", takes Count, children None,
    plan Plan::Leaf, acts true, needs Nothing;
    /// Runs for a number of ticks, then succeeds.
    WAIT_TICKS "wait_ticks" "(3)" "1", |it| it.count().map(WaitTicks);
}

impl Behavior for WaitTicks {
    fn rust<'a>(&'a mut self, rust: &mut Rust<'a>) {
        self.0.rust(rust);
    }

    fn facts(&self, _: &mut Deriving<'_>) -> Facts {
        Facts::RUNS
    }

    fn storage(&self, generator: &Generator<'_>, _: &Step<'_>) -> Storage<'_> {
        Storage::running([Stored::countdown(generator.count_type(&self.0))])
    }

    fn tick<'a>(&self, body: &mut Body<'_, 'a>, step: &'a Step<'a>, _: &Scope, exits: Exits) {
        let (first, is_over) = (body.generator.countdown(&self.0), quote!(__count.wait()));
        Waiting { first, is_over, may_end_at_once: true, visit: None }.tick(body, step, exits);
    }
}

/// A leaf that stores one value, and runs until a test of it holds.
pub struct Waiting {
    pub first: TokenStream,
    pub is_over: TokenStream,
    /// The test may already hold on entry.
    pub may_end_at_once: bool,
    /// Needed if the test calls the user's code.
    pub visit: Option<TokenStream>,
}

impl Waiting {
    pub fn tick<'a>(self, body: &mut Body<'_, 'a>, step: &'a Step<'a>, exits: Exits) {
        let Self { first, is_over, may_end_at_once, visit } = self;
        let (variant, running) = (body.own_variant(step), body.running());
        let (path, pattern, name) = (&variant.path, variant.pattern(), variant.names()[0]);
        let (resumed, at_once) = (body.leave(step, true, exits), body.end(step.node, true, exits));
        body.resume(quote!(#pattern => { #visit if #is_over { #resumed } #running }));
        let at_once = may_end_at_once.then(|| quote!(if #is_over { #at_once }));
        body.emit(quote! {
            let mut __first = #first;
            let #name = &mut __first;
            #at_once
            *__st = #path(__first);
            #running
        });
    }
}
