//! `fired`, `wait_for` and `changed`: leaves that notice what has happened since they last looked.

use super::prelude::*;
use super::waits::Waiting;

#[derive(Clone)]
pub struct Fired(Code);

describe! {
    Fired: Test, icon "test", takes Event, children None,
    plan Plan::Leaf, acts false, needs Nothing;
    /// Succeeds if an event has fired since this node last succeeded.
    FIRED "fired" "(bb.hurt)" "bb.event", |it| it.only().map(Fired);
}

impl Fired {
    fn memory(generator: &Generator<'_>) -> TokenStream {
        if generator.is_durable() { quote!(__bt::SeenOrNew) } else { quote!(__bt::Seen) }
    }
}

impl Behavior for Fired {
    fn rust<'a>(&'a mut self, rust: &mut Rust<'a>) {
        rust.expression(&mut self.0);
    }

    fn facts(&self, _: &mut Deriving<'_>) -> Facts {
        Facts::TEST
    }

    fn storage(&self, generator: &Generator<'_>, _: &Step<'_>) -> Storage<'_> {
        let ty = Self::memory(generator);
        Storage::NOTHING.lasting(Holds::Ours(ty.clone()), quote!(#ty::NEVER))
    }

    fn tick<'a>(&self, body: &mut Body<'_, 'a>, step: &'a Step<'a>, _: &Scope, exits: Exits) {
        let (field, seen) = (field(step.node), seen(&self.0, body.generator));
        let ty = Self::memory(body.generator);
        body.decide(using_up(quote!(#ty::catch_up(&mut __lasting.#field, #seen))), step, exits);
    }
}

#[derive(Clone)]
pub struct WaitFor(Code);

describe! {
    WaitFor: Leaf, icon "time", takes Event, children None,
    plan Plan::Leaf, acts true, needs Nothing;
    /// Runs until an event fires, then succeeds.
    WAIT_FOR "wait_for" "(bb.hurt)" "bb.event", |it| it.only().map(WaitFor);
}

impl Behavior for WaitFor {
    fn rust<'a>(&'a mut self, rust: &mut Rust<'a>) {
        rust.expression(&mut self.0);
    }

    fn facts(&self, _: &mut Deriving<'_>) -> Facts {
        Facts::RUNS
    }

    fn storage(&self, _: &Generator<'_>, _: &Step<'_>) -> Storage<'_> {
        Storage::running([Stored::new("__seen", Holds::Ours(quote!(__bt::Seen)))])
    }

    fn tick<'a>(&self, body: &mut Body<'_, 'a>, step: &'a Step<'a>, _: &Scope, exits: Exits) {
        let (first, visit) = (seen(&self.0, body.generator), visit(step.node));
        let is_over = quote!({ #visit __seen.catch_up(#first) });
        let (reads_clock, running) = (reads_clock(step.node), body.running_to_retest());
        let running = quote!(#reads_clock #running);
        Waiting { first, at_once: None, on_entry: None, is_over, running }.tick(body, step, exits);
    }
}

impl Node {
    /// The event of a `fired` or a `wait_for`.
    pub fn event(&self) -> Option<&Code> {
        let (Typed::Fired(Fired(event)) | Typed::WaitFor(WaitFor(event))) = &self.typed else {
            return None;
        };
        Some(event)
    }
}

/// Wraps a test whose success uses something up, so that it would not succeed again.
fn using_up(test: TokenStream) -> TokenStream {
    quote!(__watch.note_change_if(#test))
}

/// How many times an event has fired.
fn seen(event: &Code, generator: &Generator<'_>) -> TokenStream {
    let place = generator.place(event);
    quote_spanned!(at(event.span)=> __bt::Fires::seen(&(#place)))
}

#[derive(Clone)]
pub struct Changed {
    ty: Type,
    value: Code,
}

describe! {
    Changed: Test, icon "test", takes Typed, children None,
    plan Plan::Leaf, acts false, needs Nothing;
    /// Succeeds if a value differs from the one that it last saw.
    CHANGED "changed" "::<Type>(value)" "0", Changed::parse;
}

impl Changed {
    fn parse(arguments: &mut Arguments<'_>) -> Result<Self> {
        let Some(ty) = arguments.ty.take() else {
            let message = "`changed` stores the value, so it needs its type: \
                           write `changed::<Type>(value)`";
            return fail(arguments.span, message);
        };
        Ok(Self { ty, value: arguments.only()? })
    }
}

impl Behavior for Changed {
    fn rust<'a>(&'a mut self, rust: &mut Rust<'a>) {
        rust.expression(&mut self.value);
        rust.names(&self.ty);
    }

    fn facts(&self, _: &mut Deriving<'_>) -> Facts {
        Facts::TEST
    }

    fn storage(&self, _: &Generator<'_>, _: &Step<'_>) -> Storage<'_> {
        let ty = &self.ty;
        Storage::NOTHING.lasting(Holds::LastSeen(quote!(#ty)), quote!(__bt::None))
    }

    fn tick<'a>(&self, body: &mut Body<'_, 'a>, step: &'a Step<'a>, _: &Scope, exits: Exits) {
        let (ty, field, value) = (&self.ty, field(step.node), body.generator.value(&self.value));
        body.decide(
            using_up(quote!(__bt::changed::<#ty>(&mut __lasting.#field, #value))),
            step,
            exits,
        );
    }
}
