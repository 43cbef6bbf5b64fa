//! Stands for a node that could not be parsed.

use super::prelude::*;

#[derive(Clone)]
pub struct Invalid;

describe! {
    Invalid: Test, icon "action", takes Nothing, children Optional,
    plan Plan::Flat, acts false, needs Nothing;
    /// A mistake.
    INVALID "" "" "", |_| Ok(Invalid);
}

impl Node {
    pub fn invalid(span: proc_macro2::Span, children: Vec<Self>) -> Self {
        Self::new(Typed::Invalid(Invalid), span, children)
    }
}

impl Behavior for Invalid {
    fn rust(&mut self, _: &mut Rust<'_>) {}

    /// A test is allowed everywhere, so these facts cause no further error.
    fn facts(&self, _: &mut Deriving<'_>) -> Facts {
        Facts::TEST
    }

    fn storage(&self, _: &Generator<'_>, _: &Step<'_>) -> Storage<'_> {
        Storage::NOTHING
    }

    /// A tree with a mistake is emptied before its code is written.
    fn tick<'a>(&self, _: &mut Body<'_, 'a>, _: &'a Step<'a>, _: &Scope, _: Exits) {}
}
