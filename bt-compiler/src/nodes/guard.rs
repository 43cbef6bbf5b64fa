//! `guard`, which halts its child when a test fails, and `uninterruptible`, which puts that off.

use super::prelude::*;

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
        Ok(Guard { test, hard: it.flag(&options, "hard", None)? })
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

        if let Some(states) = body.running_states(&step.steps) {
            let due = body.check_is_due(step, &step.steps, self.hard);
            let (visit, halt) = (visit(node), body.halt_beneath(step, child, scope));
            let reads_clock = reads_clock(node);
            let test = quote!({ #visit #reads_clock #test });
            let early =
                quote!(if ::core::matches!(*__st, #states) && #due && !#test { #halt #failure });
            if step.checks_early() {
                body.before_resuming(early);
            } else {
                body.before_resuming(quote!(__bt::if_bare_metal! { { #early } {} }));
                // rustc copies the test into each alternative, so that the state is matched only once.
                body.resume(quote!(#states if __bt::if_bare_metal!({ false } { #due && !#test }) => { #halt #failure }));
            }
        }
        body.retesting(true, |body| body.step(child, scope, exits));
    }
}

impl Node {
    pub fn is_hard_guard(&self) -> bool {
        matches!(self.typed, Typed::Guard(Guard { hard: true, .. }))
    }
}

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
        Facts { protects: from.children.runs, ..from.children }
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
