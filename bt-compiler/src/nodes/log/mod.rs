//! `log`, as a leaf and as a decorator.

mod line;

use proc_macro2::TokenTree;

use super::prelude::*;

/// The format string and its arguments.
#[derive(Clone)]
pub struct Log(Code);

describe! {
    Log: Leaf, icon "log", takes Other, children Optional,
    plan Plan::Flat, acts false, needs Nothing;
    /// Writes a line to the log, and with children their result too.
    LOG "log" "(\"hp {}\", me.hp)" "\"here\"", Log::parse;
}

impl Log {
    fn parse(arguments: &mut Arguments<'_>) -> Result<Self> {
        let code = arguments.code(&arguments.tokens)?;
        let format = arguments.code(&code.tokens[..1])?.unwrapped();
        if let [TokenTree::Literal(_)] = format[..] {
            Ok(Self(code))
        } else {
            arguments.misused(code.span)
        }
    }
}

impl Behavior for Log {
    fn rust<'a>(&'a mut self, rust: &mut Rust<'a>) {
        rust.code(&mut self.0, Form::Format);
    }

    fn facts(&self, from: &mut Deriving<'_>) -> Facts {
        let is_leaf = from.node.children.is_empty();
        if is_leaf { Facts { succeeds_on_tests: YES, ..Facts::NOTHING } } else { from.children }
    }

    fn storage(&self, _: &Generator<'_>, _: &Step<'_>) -> Storage<'_> {
        Storage::NOTHING
    }

    fn tick<'a>(&self, body: &mut Body<'_, 'a>, step: &'a Step<'a>, scope: &Scope, exits: Exits) {
        body.emit(line::statement(step.node, &self.0, None));
        if step.steps.is_empty() {
            let success = body.end(step.node, true, exits);
            return body.emit(success);
        }
        body.catch(step, scope, exits, &[true, false], |body, succeeded| {
            let line = line::statement(step.node, &self.0, Some(succeeded));
            let end = body.end(step.node, succeeded, exits);
            quote!(#line #end)
        });
    }
}

impl Node {
    pub fn is_log(&self) -> bool {
        matches!(self.typed, Typed::Log(_))
    }

    /// Itself, or what it is a `log` of.
    pub fn under_logs(&self) -> &Self {
        match (&self.typed, &self.children[..]) {
            (Typed::Log(_), [child]) => child.under_logs(),
            _ => self.merged_root().map_or(self, Self::under_logs),
        }
    }
}
