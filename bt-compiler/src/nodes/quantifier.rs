//! `all` and `any`, which run their children for every item within one tick.

use super::prelude::*;
use crate::code::scan::is_word;

#[derive(Clone)]
pub struct Quantifier {
    /// The result on which it goes on to the next item: `true` for Success.
    moves_on: bool,
    pattern: Code,
    items: Code,
}

describe! {
    Quantifier: Composite, icon "loop", takes Items, children One,
    plan Plan::Items, acts false, needs Nothing;
    /// Succeeds if its children succeed at once for every item.
    ALL "all" "(item in items) { … }" "item in 0..3", |it| Quantifier::parse(it, true);
    /// Succeeds if its children succeed at once for some item.
    ANY "any" "(item in items) { … }" "item in 0..3", |it| Quantifier::parse(it, false);
}

impl Quantifier {
    fn parse(it: &mut Arguments<'_>, moves_on: bool) -> Result<Self> {
        let Some(at) = it.tokens.iter().position(|token| is_word(token, "in")) else {
            return it.misused(it.span);
        };
        Ok(Self {
            moves_on,
            pattern: it.code(&it.tokens[..at])?,
            items: it.code(&it.tokens[at + 1..])?,
        })
    }
}

impl Behavior for Quantifier {
    fn rust<'a>(&'a mut self, rust: &mut Rust<'a>) {
        rust.code(&mut self.pattern, Form::Pattern);
        rust.expression(&mut self.items);
    }

    /// It is a test unless something in it acts, since a probe cannot stop between two items.
    fn facts(&self, from: &mut Deriving<'_>) -> Facts {
        let (acts, swap) = (from.children.acts, !self.moves_on);
        if acts == YES {
            return Facts { acts, ..Facts::NOTHING };
        }
        Facts { acts, fails_on_tests: from.children.gives_on_tests(swap), ..Facts::TEST }
            .mirrored(swap)
    }

    fn storage(&self, _: &Generator<'_>, _: &Step<'_>) -> Storage<'_> {
        Storage::NOTHING
    }

    fn tick<'a>(&self, body: &mut Body<'_, 'a>, step: &'a Step<'a>, scope: &Scope, exits: Exits) {
        let (pattern, items) = (&self.pattern, body.generator.place(&self.items));
        let (idle, wanted) = (body.generator.idle(&step.regions[0]), status(self.moves_on));
        let tick = body.tick_inner(step, 0, &scope.iterating(pattern));
        let early = body.end(step.node, !self.moves_on, exits);
        let through = body.end(step.node, self.moves_on, exits);
        let acts = body.facts(step).acts;
        let acted = acts.possible().then(|| fact(acts)).into_iter();
        body.emit(quote! {
            #(__watch.note_change_if(const { #acted });)*
            for #pattern in (#items) {
                let __inner = &mut { #idle };
                let __status = #tick;
                let #wanted = __status else { #early };
            }
            #through
        });
    }
}
