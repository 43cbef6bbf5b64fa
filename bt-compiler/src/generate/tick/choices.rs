//! Nodes that choose one child on entry: `match`, `random` and `utility`.

use proc_macro2::TokenStream;
use quote::quote;

use super::Run;
use super::body::{Body, Exits, blame};
use crate::generate::halt::visit;
use crate::generate::layout::{Form, inner};
use crate::generate::scope::Scope;
use crate::generate::{Generator, wide};
use crate::kinds::Kind;
use crate::lower::{Region, Step};
use crate::syntax::{Args, Key, Node};

impl<'a> Generator<'a> {
    fn arms(&self, region: &'a Region<'a>) -> impl Iterator<Item = (&'a Node, &'a Region<'a>)> {
        region.body.node.children.iter().zip(&region.body.regions)
    }

    /// Ticks the arm that `__st` has chosen.
    pub(super) fn tick_arms(&self, region: &'a Region<'a>, scope: &Scope, run: Run) -> TokenStream {
        let step = &region.body;
        let arms = self.arms(region).map(|(child, arm)| {
            let variant = self.variant(region, step, Form::Arm(child, arm));
            let pattern = variant.pattern();
            let (scope, names) = scope.in_arm(step.node, child);
            let tick = self.tick_region(arm, &inner(step, 0), &scope, run);
            (variant.path, quote!(#pattern => { #names #tick }))
        });
        wide::match_state(step, arms.collect(), &quote!(__bt::Status::Failure))
    }

    /// For each arm, its state when it has just been chosen, given the names that its pattern binds.
    pub(super) fn chosen_arms(&self, region: &'a Region<'a>) -> Vec<TokenStream> {
        let chosen = self.arms(region).map(|(child, arm)| {
            let path = self.variant(region, &region.body, Form::Arm(child, arm)).path;
            let (names, idle) =
                (child.arm_bindings().iter().map(|binding| &binding.name), self.idle(arm));
            quote!(#path(#(#names,)* #idle))
        });
        chosen.collect()
    }
}

impl<'a> Body<'_, 'a> {
    pub(super) fn choice(&mut self, step: &'a Step<'a>, scope: &Scope, exits: Exits) {
        let (generator, node) = (self.generator, step.node);
        let chosen = generator.chosen_arms(&step.regions[0]);
        let mut on_resume = TokenStream::new();
        if let (Kind::Match, Args::Code(value)) = (node.kind, &node.args) {
            let patterns = node.children.iter().filter_map(|child| match child.key() {
                Some(Key::Pattern { pattern, .. }) => Some(pattern),
                _ => None,
            });
            let (span, value) = (crate::generate::at(value.span), generator.place(value));
            self.emit(quote::quote_spanned!(span=> let __chosen = match (#value) { #(#patterns => #chosen,)* };));
        } else {
            let indices = 0..chosen.len();
            let by_index = quote!(#(__bt::Some(#indices) => #chosen,)*);
            let pick = match node.kind {
                Kind::Random => self.with_keys(node, quote!(u32), quote!(__draws.pick(&__keys))),
                _ => self.with_keys(node, quote!(f32), quote!(__bt::best(&__keys))),
            };
            let none = self.end(node, false, exits);
            self.emit(quote!(let __pick = #pick; let __chosen = match __pick { #by_index _ => { #none } };));
            on_resume = self.reconsider(step, &by_index, scope, exits);
        }
        self.enter(step, vec![quote!(__chosen)], on_resume);
        let tick = self.tick_inner(step, 0, scope);
        self.conclude(tick, step, exits);
    }

    /// Evaluates the weights or scores into `__keys`, and then `decide`.
    fn with_keys(&self, node: &Node, ty: TokenStream, decide: TokenStream) -> TokenStream {
        let keys = node.children.iter().filter_map(|child| match child.key() {
            Some(Key::Value(code)) => Some(self.generator.value(code)),
            _ => None,
        });
        let count = node.children.len();
        quote!({ let __keys: [__bt::#ty; #count] = [#(#keys),*]; #decide })
    }

    /// What `utility(margin = …)` does on each later tick.
    fn reconsider(
        &mut self,
        step: &'a Step<'a>,
        by_index: &TokenStream,
        scope: &Scope,
        exits: Exits,
    ) -> TokenStream {
        let (generator, arms) = (self.generator, &step.regions[0]);
        let Args::Code(margin) = &step.node.args else { return TokenStream::new() };
        let paths =
            generator.variants_under(arms, &arms.body).into_iter().map(|variant| variant.path);
        let (indices, margin) = (0..step.node.children.len(), generator.value(margin));
        let pick = self.with_keys(
            step.node,
            quote!(f32),
            quote!(__bt::best_by_margin(&__keys, __running, #margin)),
        );
        let protected = self.protection(step, quote!(*__inner)).unwrap_or(quote!(false));
        let (blame, halt) = (blame(step), self.halt_inner(step, 0, scope));
        let (visit, none) = (visit(step.node), self.leave(step, false, exits));
        quote! {
            if !#protected {
                #visit
                let __running = match *__inner { #(#paths(..) => #indices,)* _ => 0 };
                let __pick = #pick;
                if __pick != __bt::Some(__running) {
                    #blame #halt
                    *__inner = match __pick { #by_index _ => { #none } };
                }
            }
        }
    }
}
