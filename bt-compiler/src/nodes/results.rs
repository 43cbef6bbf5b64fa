//! `invert`, `force_success` and `force_failure`.

use super::prelude::*;

/// The results of its child that it turns into their opposites: `true` for Success.
#[derive(Clone)]
pub struct Changes(&'static [bool]);

describe! {
    Changes: Decorator, icon "decorator", takes Nothing, children One,
    plan Plan::Flat, acts false, needs Nothing;
    /// Turns success into failure, and failure into success.
    INVERT "invert" " { … }" "", |it| it.none(Changes(&[true, false]));
    /// Succeeds however its child ends.
    FORCE_SUCCESS "force_success" " { … }" "", |it| it.none(Changes(&[false]));
    /// Fails however its child ends.
    FORCE_FAILURE "force_failure" " { … }" "", |it| it.none(Changes(&[true]));
}

impl Behavior for Changes {
    fn rust(&mut self, _: &mut Rust<'_>) {}

    fn facts(&self, from: &mut Deriving<'_>) -> Facts {
        let &[always_fails] = self.0 else { return from.children.mirrored(true) };
        Facts { succeeds_on_tests: from.child_ends_on_tests(), fails_on_tests: NO, ..from.children }
            .mirrored(always_fails)
    }

    fn storage(&self, _: &Generator<'_>, _: &Step<'_>) -> Storage<'_> {
        Storage::NOTHING
    }

    fn tick<'a>(&self, body: &mut Body<'_, 'a>, step: &'a Step<'a>, scope: &Scope, exits: Exits) {
        body.catch(step, scope, exits, self.0, |body, result| body.end(step.node, !result, exits));
    }
}
