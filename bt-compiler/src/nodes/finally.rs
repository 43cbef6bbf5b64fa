//! `finally`, which cleans up however its child ends.

use proc_macro2::TokenTree;

use super::prelude::*;
use crate::code::scan::{is_punct, is_word, pieces};
use crate::parse::is_name;

#[derive(Clone)]
pub struct Finally {
    /// The parameter, if it is written as a closure.
    ending: Option<Code>,
    cleanup: Code,
}

describe! {
    Finally: Decorator, icon "decorator", takes Other, children One,
    plan Plan::Cleanup, acts true, needs Nothing;
    /// Runs some Rust when its child ends, even by a halt.
    FINALLY "finally" "(me.stop()) { … }" "()", Finally::parse;
}

impl Finally {
    fn parse(arguments: &mut Arguments<'_>) -> Result<Self> {
        // The whole closure may be a macro's fragment.
        let tokens = arguments.code(&arguments.tokens)?.unwrapped();
        let bars = pieces(&tokens).next().filter(|_| is_punct(&tokens[0], '|'));
        let (parameter, cleanup) = tokens.split_at(bars.map_or(0, |piece| piece.end));
        if matches!(cleanup, [first, TokenTree::Ident(name), ..] if is_word(first, "subtree") && is_name(name))
        {
            let message = "`finally` takes Rust and not a node; to run nodes afterwards, write `try { … } on_end { … }`";
            return fail(cleanup[0].span(), message);
        }
        let ending = parameter.get(1..parameter.len().saturating_sub(1)).and_then(Code::new);
        Ok(Self { ending, cleanup: arguments.code(cleanup)? })
    }

    /// After an `if`, what follows is not reported as unreachable if the cleanup never returns.
    fn clean_up(&self, generator: &Generator<'_>, ending: TokenStream) -> TokenStream {
        let ending = self.ending.as_ref().map(|pattern| quote!(let #pattern = #ending;));
        let value = generator.value(&self.cleanup);
        quote!(if true { #ending #value; })
    }
}

impl Behavior for Finally {
    fn rust<'a>(&'a mut self, rust: &mut Rust<'a>) {
        self.ending.iter_mut().for_each(|ending| rust.code(ending, Form::Parameter));
        rust.expression(&mut self.cleanup);
    }

    fn facts(&self, from: &mut Deriving<'_>) -> Facts {
        from.children
    }

    fn storage(&self, _: &Generator<'_>, _: &Step<'_>) -> Storage<'_> {
        Storage::NOTHING.halted_by(self)
    }

    fn tick<'a>(&self, body: &mut Body<'_, 'a>, step: &'a Step<'a>, scope: &Scope, exits: Exits) {
        body.enter(step, Vec::new());
        let ending =
            quote!(if __succeeded { __bt::Ending::Success } else { __bt::Ending::Failure });
        let cleanup = self.clean_up(body.generator, ending);
        let arms = [quote!(true), quote!(false), body.running()];
        let succeeded = on_status(body.tick_inner(step, 0, scope), arms);
        let (clear, end) = (clear(step), body.end_if(quote!(__succeeded), step.node, exits));
        body.emit(quote!(let __succeeded = { #succeeded }; #clear #cleanup #end));
    }
}

impl Halt for Finally {
    fn halt(&self, halting: &Halting<'_, '_>) -> TokenStream {
        let cleanup = self.clean_up(halting.generator, quote!(__bt::Ending::Halted));
        let (visit, clear) = (visit(halting.step.node), clear_state());
        quote!(#visit #clear #cleanup)
    }
}
