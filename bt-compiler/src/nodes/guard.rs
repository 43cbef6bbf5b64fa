//! `guard`, which halts its child when a test fails, and `uninterruptible`, which puts that off.

use super::prelude::*;
use crate::lower::Role;

#[derive(Clone)]
pub struct Guard {
    test: Code,
    hard: bool,
}

describe! {
    Guard: Decorator, icon "guard", takes Test, children One,
    plan Plan::Guard, acts false, needs Nothing;
    /// Runs its child while a test is true; otherwise halts it and fails.
    GUARD "guard" "(me.is_safe()) { … }" "true", |it| {
        let (test, options) = it.refuse_closure()?.first_and_rest()?;
        Ok(Guard { test, hard: it.flag(&options, "hard")? })
    };
}

impl Behavior for Guard {
    fn rust<'a>(&'a mut self, rust: &mut Rust<'a>) {
        rust.expression(&mut self.test);
    }

    fn facts(&self, from: &mut Deriving<'_>) -> Facts {
        from.children.behind_a_test()
    }

    fn storage(&self, _: &Generator<'_>, _: &Step<'_>) -> Storage<'_> {
        Storage::NOTHING
    }

    fn tick<'a>(&self, body: &mut Body<'_, 'a>, step: &'a Step<'a>, scope: &Scope, exits: Exits) {
        let (node, child) = (step.node, &step.steps[0]);
        let (test, failure) = (body.generator.test(&self.test, node), body.end(node, false, exits));
        body.emit(quote!(let __passed = #test; if !__passed { #failure }));

        let (running, stopped) =
            (body.running_states(&step.steps), body.stopped_states(&step.steps));
        if running.is_some() || stopped.is_some() {
            let (due, is_late) = (body.check_is_due(step, &step.steps, self.hard), resumes_late());
            let (visit, reads_clock) = (visit(node), reads_clock(node));
            let test = quote!({ #visit #reads_clock #test });
            let give_up = give_up(body, step, scope, &failure);
            let when =
                [running.as_ref().map(|it| (it, &due)), stopped.as_ref().map(|it| (it, &is_late))];
            let (states, due): (Vec<_>, Vec<_>) = when.into_iter().flatten().unzip();
            let is_due = quote!((#(::core::matches!(*__st, #states) && #due)||*));
            let early = quote!(if #is_due && !#test { #give_up });
            if step.checks_early() {
                body.before_resuming(early);
            } else {
                body.before_resuming(quote!(__bt::if_bare_metal! { { #early } {} }));
                // rustc copies the test into each alternative, so that the state is matched only once.
                let is_due = if let [only] = due[..] { only } else { &is_due };
                body.resume(quote!(#(#states)|* if __bt::if_bare_metal!({ false } { #is_due && !#test }) => { #give_up }));
            }
        }
        if let Some(lingers) = body.generator.lingers(step).filter(|_| step.waits) {
            let (waiting, blame, running) =
                (body.waiting_state(step), blame_still(step), body.running());
            let halt = body.halt_beneath(step, child, scope, &Sweep::WindDown);
            body.resume(quote!(#waiting if #lingers => {
                #blame
                __bt::open_sides(&mut *__st, |__sides| { let __st = &mut __sides.loser; #halt });
                if __bt::State::is_running(__st) { #running }
                #failure
            }));
        }
        body.retesting(true, |body| body.step(child, scope, exits));
    }
}

/// Halts the child, and fails unless that takes time.
fn give_up<'a>(
    body: &Body<'_, 'a>,
    step: &'a Step<'a>,
    scope: &Scope,
    failure: &TokenStream,
) -> TokenStream {
    let sweep = if step.waits { Sweep::WindDown } else { Sweep::Halt };
    let (blame, halt) = (blame(step), body.halt_beneath(step, &step.steps[0], scope, &sweep));
    let lingers = body.generator.is_left_running(step, quote!(*__st)).filter(|_| step.waits);
    let wait = lingers.map(|lingers| {
        let (node, running) = (id(step.node.id), body.running());
        quote!(if #lingers {
            __bt::Sides::begin_alone(__st, #node);
            #running
        })
    });
    quote!(#blame #halt #wait #failure)
}

impl<'a> Generator<'a> {
    /// If the step is a hard guard, makes its check before a halt that `above` has ordered passes it.
    /// Should that fail, the halt becomes hard too.
    pub fn check_hard_guard(
        &self,
        region: &Region<'_>,
        step: &'a Step<'a>,
        above: &TokenStream,
    ) -> Option<TokenStream> {
        let (Typed::Guard(Guard { test, hard: true }), Role::Node) = (&step.node.typed, &step.role)
        else {
            return None;
        };
        let (lingers, states) = (self.lingers(step)?, self.lingering_states(region, step)?);
        let (node, test) = (id(step.node.id), self.test(test, step.node));
        let (visit, reads_clock) = (visit(step.node), reads_clock(step.node));
        Some(quote! {
            let __is_due = #lingers && __bt::Sweep::is_first_at(__sweep, #node, #above)
                && ::core::matches!(*__st, #states) && __bt::State::holds_try(__st);
            let __sweep = if __is_due && !{ #visit #reads_clock #test } { __bt::Sweep::Halt } else { __sweep };
            if __is_due { __watch.need_retest(__bt::Ticking); }
        })
    }
}

impl Node {
    pub fn is_hard_guard(&self) -> bool {
        matches!(self.typed, Typed::Guard(Guard { hard: true, .. }))
    }
}

#[derive(Clone)]
pub struct Uninterruptible;

describe! {
    Uninterruptible: Decorator, icon "guard", takes Nothing, children One,
    plan Plan::Frame, acts false, needs Nothing;
    /// Keeps its child from being interrupted until it ends.
    UNINTERRUPTIBLE "uninterruptible" " { … }" "", |it| it.none(Uninterruptible);
}

impl Behavior for Uninterruptible {
    fn rust(&mut self, _: &mut Rust<'_>) {}

    fn facts(&self, from: &mut Deriving<'_>) -> Facts {
        // A winner may have to wait just before a child that acts, even one that ends at once.
        Facts { protects: from.or(from.children.runs, from.children.acts), ..from.children }
    }

    fn storage(&self, _: &Generator<'_>, _: &Step<'_>) -> Storage<'_> {
        Storage::running([Stored::new("__held", Holds::Protection)])
    }

    /// The result of a child that took more than one tick is held back for a tick, in which the
    /// checks that were put off are made.
    fn tick<'a>(&self, body: &mut Body<'_, 'a>, step: &'a Step<'a>, scope: &Scope, exits: Exits) {
        body.enter(step, vec![quote!(__bt::None)]);
        let tick = body.tick_inner(step, 0, scope);
        let or_entered_by_probe = step.probed.then(|| quote!(|| __bt::Mode::proceeding(__mode)));
        let status = quote!(match *__held {
            __bt::Some(__succeeded) => {
                __watch.note_change();
                <__bt::Status as ::core::convert::From<_>>::from(__succeeded)
            }
            __bt::None => {
                let __status = #tick;
                if __status == __bt::Status::Running || __entered #or_entered_by_probe {
                    __status
                } else {
                    *__held = __bt::Some(__status == __bt::Status::Success);
                    __watch.need_next_step();
                    __bt::Status::Running
                }
            }
        });
        body.conclude(status, step, exits);
    }
}
