//! `once`, which remembers a success, and `fresh`, which forgets all that is remembered beneath it.

use super::prelude::*;

#[derive(Clone)]
pub struct Once {
    /// What it gives once its child has succeeded: `true` for Success.
    pub remembers: bool,
}

describe! {
    Once: Decorator, icon "decorator", takes Options, children One,
    plan Plan::Flat, acts false, needs Nothing;
    /// Lets its child succeed once, and fails ever after, or with remember succeeds.
    ONCE "once" " { … }" "", |it| Ok(Once { remembers: it.only_flag("remember")? });
}

impl Behavior for Once {
    fn rust(&mut self, _: &mut Rust<'_>) {}

    fn facts(&self, from: &mut Deriving<'_>) -> Facts {
        from.children.mirrored(self.remembers).behind_a_test().mirrored(self.remembers)
    }

    fn storage(&self, _: &Generator<'_>, _: &Step<'_>) -> Storage<'_> {
        Storage::NOTHING.lasting(Holds::Ours(quote!(__bt::bool)), quote!(false))
    }

    fn tick<'a>(&self, body: &mut Body<'_, 'a>, step: &'a Step<'a>, scope: &Scope, exits: Exits) {
        let (field, spent) = (field(step.node), body.end(step.node, self.remembers, exits));
        body.emit(quote!(if __lasting.#field { #spent }));
        body.catch(step, scope, exits, &[true], |body, _| {
            let success = body.end(step.node, true, exits);
            quote!(__lasting.#field = true; __watch.note_change(); #success)
        });
    }
}

#[derive(Clone)]
pub struct Fresh;

describe! {
    Fresh: Decorator, icon "decorator", takes Nothing, children One,
    plan Plan::Flat, acts false, needs Nothing;
    /// Resets the cooldowns and other memories beneath it, on entry.
    FRESH "fresh" " { … }" "", |it| it.none(Fresh);
}

impl Behavior for Fresh {
    fn rust(&mut self, _: &mut Rust<'_>) {}

    fn facts(&self, from: &mut Deriving<'_>) -> Facts {
        from.children
    }

    fn storage(&self, _: &Generator<'_>, _: &Step<'_>) -> Storage<'_> {
        Storage::NOTHING
    }

    fn tick<'a>(&self, body: &mut Body<'_, 'a>, step: &'a Step<'a>, scope: &Scope, exits: Exits) {
        let lasting = body.generator.lasting(step.node);
        for (field, _, first) in lasting.flat_map(|(node, it)| it.fields(node)) {
            body.emit(quote!(__lasting.#field = #first;));
        }
        body.step(&step.steps[0], scope, exits);
    }
}
