//! `condition`, `action` and `wait_until`: leaves that evaluate an expression and store nothing.

use super::prelude::*;

#[derive(Clone)]
pub struct Condition(pub Code);

describe! {
    Condition: Test, icon "test", takes Test, children None,
    plan Plan::Leaf, acts false, needs Nothing;
    /// Succeeds if a test is true, and fails if it is not.
    CONDITION "condition" "(me.is_hungry())" "true", |it| it.test().map(Condition);
}

impl Behavior for Condition {
    fn rust<'a>(&'a mut self, rust: &mut Rust<'a>) {
        rust.expression(&mut self.0);
    }

    fn facts(&self, _: &mut Deriving<'_>) -> Facts {
        Facts::TEST
    }

    fn storage(&self, _: &Generator<'_>, _: &Step<'_>) -> Storage<'_> {
        Storage::NOTHING
    }

    fn tick<'a>(&self, body: &mut Body<'_, 'a>, step: &'a Step<'a>, _: &Scope, exits: Exits) {
        body.decide(body.generator.test(&self.0, step.node), step, exits);
    }
}

#[derive(Clone)]
pub struct Action(pub Code);

describe! {
    Action: Leaf, icon "action", takes Other, children None,
    plan Plan::Leaf, acts true, needs Nothing;
    /// Runs some Rust on each tick that reaches it.
    ACTION "action" "(me.eat())" "()", |it| it.statements().map(Action);
}

impl Behavior for Action {
    fn rust<'a>(&'a mut self, rust: &mut Rust<'a>) {
        rust.expression(&mut self.0);
    }

    /// Under `all` and `any`, the type that it must give keeps it from running.
    fn facts(&self, from: &mut Deriving<'_>) -> Facts {
        Facts { runs: Fact::Known(!from.is_instant && !self.0.gives_nothing()), ..from.children }
    }

    fn storage(&self, _: &Generator<'_>, _: &Step<'_>) -> Storage<'_> {
        Storage::NOTHING
    }

    fn tick<'a>(&self, body: &mut Body<'_, 'a>, step: &'a Step<'a>, _: &Scope, exits: Exits) {
        let (generator, node) = (body.generator, step.node);
        if !step.stored {
            return body.decide(generator.instant_action(&self.0, node), step, exits);
        }
        let (stay, running) = (enter_or_resume(body, step), body.running());
        let running = quote!(#stay __watch.need_poll(); #running);
        let arms = [body.leave(step, true, exits), body.leave(step, false, exits), running];
        body.emit(on_status(generator.action(&self.0, node), arms));
    }
}

#[derive(Clone)]
pub struct WaitUntil(pub Code);

describe! {
    WaitUntil: Leaf, icon "time", takes Test, children None,
    plan Plan::Leaf, acts true, needs Nothing;
    /// Runs until a test is true, then succeeds.
    WAIT_UNTIL "wait_until" "(door.is_open())" "true", |it| it.test().map(WaitUntil);
}

impl Behavior for WaitUntil {
    fn rust<'a>(&'a mut self, rust: &mut Rust<'a>) {
        rust.expression(&mut self.0);
    }

    fn facts(&self, _: &mut Deriving<'_>) -> Facts {
        Facts::RUNS
    }

    fn storage(&self, _: &Generator<'_>, _: &Step<'_>) -> Storage<'_> {
        Storage::NOTHING
    }

    fn tick<'a>(&self, body: &mut Body<'_, 'a>, step: &'a Step<'a>, _: &Scope, exits: Exits) {
        let (stay, running) = (enter_or_resume(body, step), body.running_to_retest());
        let reads_clock = reads_clock(step.node);
        let (test, success) =
            (body.generator.test(&self.0, step.node), body.leave(step, true, exits));
        body.emit(
            quote!(let __passed = #test; if __passed { #success } #stay #reads_clock #running),
        );
    }
}

/// Leads both ways into the code that follows, and gives the code that stores the leaf as running.
fn enter_or_resume<'a>(body: &mut Body<'_, 'a>, step: &'a Step<'a>) -> TokenStream {
    let (path, visit) = (body.own_variant(step).path, visit(step.node));
    body.join(|jump| quote!(#path() => { #visit #jump }));
    quote!(__bt::store(__st, #path);)
}
