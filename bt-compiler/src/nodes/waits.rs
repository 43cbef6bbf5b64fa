//! `wait` and `wait_ticks`.

use super::prelude::*;

#[derive(Clone)]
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

    fn amount(&self) -> Option<&Amount> {
        Some(&self.0)
    }

    fn facts(&self, _: &mut Deriving<'_>) -> Facts {
        Facts::RUNS
    }

    fn storage(&self, _: &Generator<'_>, _: &Step<'_>) -> Storage<'_> {
        Storage::running([Stored::deadline()])
    }

    fn tick<'a>(&self, body: &mut Body<'_, 'a>, step: &'a Step<'a>, _: &Scope, exits: Exits) {
        let first = body.generator.deadline(&self.0, &body.generator.duration(&self.0));
        let (running, is_over) = (body.running(), quote!(__watch.wait_is_over(__deadline, __now)));
        let at_once =
            (!self.0.is_brief()).then(|| quote!(__bt::Deadline::passed(__deadline, __now)));
        let on_entry = Some(quote!(__watch.need_tick_at(__deadline, __now);));
        Waiting { first, at_once, on_entry, is_over, running }.tick(body, step, exits);
    }
}

#[derive(Clone)]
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

    fn amount(&self) -> Option<&Amount> {
        Some(&self.0)
    }

    fn facts(&self, _: &mut Deriving<'_>) -> Facts {
        Facts::RUNS
    }

    fn storage(&self, generator: &Generator<'_>, _: &Step<'_>) -> Storage<'_> {
        Storage::running([Stored::countdown(generator.count_type(&self.0))])
    }

    fn tick<'a>(&self, body: &mut Body<'_, 'a>, step: &'a Step<'a>, _: &Scope, exits: Exits) {
        let (first, is_over) = (body.generator.countdown(&self.0), quote!(__count.wait()));
        let (at_once, running) = (Some(is_over.clone()), body.running());
        let running = quote!(__watch.need_poll(); #running);
        Waiting { first, at_once, on_entry: None, is_over, running }.tick(body, step, exits);
    }
}

/// A leaf that stores one value, and runs until a test of it holds.
pub struct Waiting {
    pub first: TokenStream,
    /// The test to make on entry, if it may already hold then.
    pub at_once: Option<TokenStream>,
    /// Runs if the leaf has to wait.
    pub on_entry: Option<TokenStream>,
    /// The test to make when it is resumed.
    pub is_over: TokenStream,
    pub running: TokenStream,
}

impl Waiting {
    pub fn tick<'a>(self, body: &mut Body<'_, 'a>, step: &'a Step<'a>, exits: Exits) {
        let Self { first, at_once, on_entry, is_over, running } = self;
        let variant = body.own_variant(step);
        let (path, pattern, name) = (&variant.path, variant.pattern(), variant.names()[0]);
        let (resumed, entered) = (body.leave(step, true, exits), body.end(step.node, true, exits));
        body.resume(quote!(#pattern => { if #is_over { #resumed } #running }));
        let at_once = at_once.map(|is_over| quote!(if #is_over { #entered }));
        body.emit(quote! {
            let mut __first = #first;
            let #name = &mut __first;
            #at_once
            #on_entry
            __bt::store_leaf(__st, #path, __first);
            #running
        });
    }
}
