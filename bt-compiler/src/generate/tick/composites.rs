//! Nodes that take their children, or their items, in order.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use super::body::{Body, Exits, on_status, status};
use crate::generate::scope::{Scope, Value, bind};
use crate::generate::{at, id};
use crate::kinds::Kind;
use crate::lower::Step;
use crate::syntax::{Args, Node};

impl<'a> Body<'_, 'a> {
    pub(super) fn chain(&mut self, chain: &'a Step<'a>, scope: &Scope, exits: Exits) {
        let moves_on = chain.node.kind.moves_on_at_success();
        let Some((last, earlier)) = chain.steps.split_last() else {
            let end = self.end(chain.node, moves_on, exits);
            return self.emit(end);
        };
        if chain.node.kind.is_reactive() {
            self.challenge(chain, scope, exits);
        }
        for step in earlier {
            let next = self.label();
            let exits = exits.catching(moves_on, next, chain.node);
            self.skip_if_soft(chain, step, exits);
            self.step(step, scope, exits);
            self.place(next);
        }
        self.skip_if_soft(chain, last, exits);
        self.step(last, scope, exits);
    }

    pub(super) fn group(
        &mut self,
        step: &'a Step<'a>,
        lets: &[&Node],
        scope: &Scope,
        exits: Exits,
    ) {
        let values: Vec<_> = lets.iter().filter_map(|node| Value::of(node)).collect();
        for (node, Value { place, binding }) in lets.iter().zip(&values) {
            let Args::Bind { value, .. } = &node.args else { unreachable!("a `let` has a value") };
            let value = self.generator.fallible(value, &binding.ty, node);
            let (failure, name) = (self.end(node, false, exits), bind(binding, quote!(&#place)));
            let (node, sequence) = (id(node.id), id(step.node.id));
            self.emit(quote! {
                __watch.start(#node);
                let __found = #value;
                let __bt::Some(#place) = __found else { #failure };
                __watch.result(#node, #sequence, true);
                #name
            });
        }
        let places = values.iter().map(|Value { place, .. }| quote!(#place)).collect();
        self.enter(step, places, TokenStream::new());
        let (scope, names) = scope.with(&values);
        let tick = self.tick_inner(step, 0, &scope);
        self.conclude(quote!({ #names #tick }), step, exits);
    }

    pub(super) fn branch(&mut self, step: &'a Step<'a>, scope: &Scope, exits: Exits) {
        let Args::Code(code) = &step.node.args else { unreachable!("an `if` has a test") };
        let (test, otherwise) = (self.generator.test(code, step.node), self.label());
        let refusal = match step.steps.get(1) {
            Some(_) => self.jump(otherwise),
            None => self.end(step.node, false, exits),
        };
        self.emit(quote!(let __passed = #test; if !__passed { #refusal }));
        self.step(&step.steps[0], scope, exits);
        if let Some(second) = step.steps.get(1) {
            self.place(otherwise);
            self.step(second, scope, exits);
        }
    }

    /// `all` and `any`.
    pub(super) fn quantifier(&mut self, step: &'a Step<'a>, scope: &Scope, exits: Exits) {
        let Args::Items { pattern, items } = &step.node.args else { unreachable!("it has items") };
        let moves_on = step.node.kind == Kind::All;
        let (items, wanted) = (self.generator.place(items), status(moves_on));
        let idle = self.generator.idle(&step.regions[0]);
        let tick = self.tick_inner(step, 0, scope);
        let (early, through) =
            (self.end(step.node, !moves_on, exits), self.end(step.node, moves_on, exits));
        self.emit(quote! {
            for #pattern in (#items) {
                let __inner = &mut { #idle };
                let __status = #tick;
                let #wanted = __status else { #early };
            }
            #through
        });
    }

    pub(super) fn for_each(&mut self, step: &'a Step<'a>, scope: &Scope, exits: Exits) {
        let (Args::Bind { value, .. }, Some(item)) = (&step.node.args, Value::of(step.node)) else {
            unreachable!("a `for` has items")
        };
        let (items, place, ty) = (self.generator.place(value), &item.place, &item.binding.ty);
        let nth = |index: TokenStream| quote_spanned!(at(value.span)=> let __found = __bt::nth::<#ty>(#items, #index););
        let (first, empty) = (nth(quote!(0)), self.end(step.node, true, exits));
        self.emit(quote!(#first let __bt::Some(__item) = __found else { #empty };));
        self.enter(step, vec![quote!(0), quote!(__item)], TokenStream::new());

        let (next, running) = (nth(quote!(*__index)), self.running());
        let (success, failure) = (self.leave(step, true, exits), self.leave(step, false, exits));
        let advance = quote! {
            *__index = __bt::u32::wrapping_add(*__index, 1);
            #next
            let __bt::Some(__item) = __found else { #success };
            *#place = __item;
            #running
        };
        let (scope, names) = scope.with(std::slice::from_ref(&item));
        let tick = self.tick_inner(step, 0, &scope);
        self.emit(on_status(quote!({ #names #tick }), [advance, failure, running]));
    }
}
