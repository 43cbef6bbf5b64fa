//! `sequence(memory)`, which starts at the child that failed or was halted.
//!
//! It notes each child as it turns to it, so a halt has nothing to do, and skips those before the one
//! that it has noted.

use super::super::prelude::*;
use crate::lower::Role;
use crate::nodes::choice::index_type;

pub struct Remembering;

impl Behavior for Remembering {
    fn rust(&mut self, _: &mut Rust<'_>) {}

    /// It may start at any child.
    fn facts(&self, from: &mut Deriving<'_>) -> Facts {
        let last = from.node.children.last().map(|last| from.facts(last));
        Facts {
            succeeds_on_tests: last.map_or(YES, |last| last.succeeds_on_tests),
            ..from.children
        }
    }

    fn storage(&self, generator: &Generator<'_>, step: &Step<'_>) -> Storage<'_> {
        Storage::NOTHING.lasting(Holds::Ours(index_type(generator, step)), quote!(0))
    }

    fn tick<'a>(&self, body: &mut Body<'_, 'a>, step: &'a Step<'a>, scope: &Scope, exits: Exits) {
        // Forgetting is a change only if there was something to forget on entry.
        let (field, has_skipped) =
            (field(step.node), quote::format_ident!("__has_skipped{}", step.node.id));
        body.declare(quote!(let mut #has_skipped = false;));
        body.emit(quote!(#has_skipped = __lasting.#field != 0;));
        body.catch(step, scope, exits, &[true], |body, _| {
            let success = body.end(step.node, true, exits);
            quote!(__lasting.#field = 0; __watch.note_change_if(#has_skipped); #success)
        });
    }

    fn saved_option(&self) -> Option<&'static str> {
        Some("memory")
    }
}

impl Body<'_, '_> {
    /// Goes before each step of a chain. The children in a group see to themselves.
    pub(super) fn skip_if_done(&mut self, chain: &Step<'_>, step: &Step<'_>, exits: Exits) {
        let children = &chain.node.children;
        let (true, Role::Node) = (chain.node.remembers_child(), &step.role) else { return };
        let (field, index) =
            (field(chain.node), children.partition_point(|it| it.id < step.node.id));
        let number = proc_macro2::Literal::usize_unsuffixed(index);
        if index + 1 < children.len() {
            let skip = self.end(chain.node, true, exits);
            self.emit(quote!(if __lasting.#field > #number { #skip }));
        }
        self.emit(quote!(__lasting.#field = #number;));
    }
}
