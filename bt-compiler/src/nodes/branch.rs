//! `if`, which chooses a child on entry by a test.

use proc_macro2::Delimiter;

use super::prelude::*;
use crate::code::scan::head_len;

/// The second child, if there is one, is the `else`.
#[derive(Clone)]
pub struct If(Code);

describe! {
    If: Composite, icon "choice", takes Test, children One,
    plan Plan::Flat, acts false, needs Nothing;
    /// Runs its children if a test is true on entry, and otherwise its else.
    IF "if" " me.is_hungry() { … } else { … }" "true", If::parse;
}

impl If {
    fn parse(arguments: &mut Arguments<'_>) -> Result<Self> {
        if arguments.input.at_word("let") {
            let message = "a tree has no `if let`; use `match`, or `let name: Type = option?`";
            return fail(arguments.input.span(), message);
        }
        head(arguments).map(Self)
    }
}

/// The expression before the braces of an `if` or a `match`.
pub fn head(it: &mut Arguments<'_>) -> Result<Code> {
    if it.input.at_group(Delimiter::Brace) { it.incomplete() } else { it.bare(head_len) }
}

impl Behavior for If {
    fn rust<'a>(&'a mut self, rust: &mut Rust<'a>) {
        rust.expression(&mut self.0);
    }

    fn facts(&self, from: &mut Deriving<'_>) -> Facts {
        let has_else = from.node.children.len() > 1;
        if has_else { from.children } else { from.children.behind_a_test() }
    }

    fn storage(&self, _: &Generator<'_>, _: &Step<'_>) -> Storage<'_> {
        Storage::NOTHING
    }

    fn tick<'a>(&self, body: &mut Body<'_, 'a>, step: &'a Step<'a>, scope: &Scope, exits: Exits) {
        let (test, otherwise) = (body.generator.test(&self.0, step.node), body.label());
        let refusal = match step.steps.get(1) {
            Some(_) => body.jump(otherwise),
            None => body.end(step.node, false, exits),
        };
        body.emit(quote!(let __passed = #test; if !__passed { #refusal }));
        body.step(&step.steps[0], scope, exits);
        if let Some(second) = step.steps.get(1) {
            body.place(otherwise);
            body.step(second, scope, exits);
        }
    }
}
