//! `round_robin`, a selector that starts after the child that it ran last.

use super::super::prelude::*;
use super::{Arms, index_type};

#[derive(Clone)]
pub struct RoundRobin;

describe! {
    RoundRobin: Composite, icon "selector", takes Nothing, children Many,
    plan Plan::Arms, acts false, needs Nothing;
    /// A selector that starts after the child that it ran last, and wraps around.
    ROUND_ROBIN "round_robin" " { … }" "", |it| it.none(RoundRobin);
}

impl Behavior for RoundRobin {
    fn rust(&mut self, _: &mut Rust<'_>) {}

    fn facts(&self, from: &mut Deriving<'_>) -> Facts {
        let mut fails_on_tests = YES;
        for child in &from.node.children {
            fails_on_tests = from.and(fails_on_tests, from.facts(child).fails_on_tests);
        }
        Facts { fails_on_tests, ..from.children }
    }

    /// It keeps the index of the child to try next, and counts the tries that are left.
    fn storage(&self, generator: &Generator<'_>, step: &Step<'_>) -> Storage<'_> {
        let ty = index_type(generator, step);
        Storage::running([Stored::countdown(ty.clone())]).lasting(Holds::Ours(ty), quote!(0))
    }

    fn tick<'a>(&self, body: &mut Body<'_, 'a>, step: &'a Step<'a>, scope: &Scope, exits: Exits) {
        let count = step.node.children.len();
        let (last, tries_left) =
            (count - 1, body.generator.countdown(&Amount::Fixed(count as u64)));
        body.enter(step, vec![tries_left]);
        let (field, ty) = (field(step.node), index_type(body.generator, step));
        let (tries, tick) = (body.label(), body.tick_inner(step, 0, scope));
        let choose = Arms::of(body.generator, step)
            .choose(quote!(__inner), quote!(break #tries __bt::Status::Failure;));
        let status = quote!({
            let __before = __lasting.#field;
            let __status = #tries: loop {
                if !__bt::State::is_running(__inner) {
                    let __next = __lasting.#field as __bt::usize;
                    __lasting.#field = (if __next < #last { __next + 1 } else { 0 }) as #ty;
                    let __pick = __bt::Some(__next);
                    #choose
                }
                let __status = #tick;
                if __status != __bt::Status::Failure || __count.count() { break #tries __status; }
                __bt::clear(__inner);
            };
            __watch.note_change_if(__lasting.#field != __before);
            __status
        });
        body.conclude(status, step, exits);
    }
}
