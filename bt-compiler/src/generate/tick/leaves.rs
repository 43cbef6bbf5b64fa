//! Nodes without children.

use proc_macro2::TokenStream;
use quote::quote;
use syn::Type;

use super::body::{Body, Exits, on_status};
use crate::code::Code;
use crate::generate::halt::{drive, visit};
use crate::generate::id;
use crate::generate::layout::Form;
use crate::generate::memory::field;
use crate::generate::scope::Scope;
use crate::kinds::Kind;
use crate::lower::Step;
use crate::syntax::{Args, Node};

impl<'a> Body<'_, 'a> {
    pub(super) fn test(&mut self, step: &'a Step<'a>, exits: Exits) {
        let (generator, node, field) = (self.generator, step.node, field(step.node));
        let test = match (node.kind, &node.args) {
            (Kind::Condition, Args::Code(code)) => generator.test(code, node),
            (_, Args::Code(event)) => {
                let seen = generator.seen(event);
                quote!(__bt::Seen::catch_up(&mut __lasting.#field, #seen))
            }
            (_, Args::Changed { ty, value }) => {
                let value = generator.value(value);
                quote!(__bt::changed::<#ty>(&mut __lasting.#field, #value))
            }
            _ => unreachable!("a test has an expression"),
        };
        let code = self.end_if(test, node, exits);
        self.emit(code);
    }

    /// A leaf that evaluates its expression on each tick, and stores nothing.
    pub(super) fn polled(&mut self, step: &'a Step<'a>, exits: Exits) {
        let (generator, node) = (self.generator, step.node);
        let Args::Code(code) = &node.args else { unreachable!("it has an expression") };
        if !step.stored {
            let code =
                self.end_if(generator.attempt(quote!(instant_action), code, node), node, exits);
            return self.emit(code);
        }
        let (path, label) = (self.variant(step, Form::Own).path, self.label());
        let (visit, jump) = (visit(node), self.jump(label));
        self.resume(quote!(#path() => { #visit #jump }));
        self.emit(jump);
        self.place(label);
        let (success, running) = (self.leave(step, true, exits), self.running());
        let running = quote!(*__st = #path(); #running);
        let code = if node.kind == Kind::Action {
            let failure = self.leave(step, false, exits);
            on_status(generator.attempt(quote!(action), code, node), [success, failure, running])
        } else {
            let test = generator.test(code, node);
            quote!(let __passed = #test; if __passed { #success } #running)
        };
        self.emit(code);
    }

    /// The first tick is a copy that works on a local: a task that ends at once is never stored.
    pub(super) fn task(&mut self, step: &'a Step<'a>, scope: &Scope, exits: Exits) {
        let node = step.node;
        let Args::Driven { ty, value, lent } = &node.args else { unreachable!("it has a value") };
        let tick = drive(node.kind, ty, self.generator.context(ty, lent, scope), quote!(false));
        let index = id(node.id);
        let tick = quote!(match __bt::MaybeFuture(&mut *__driven).__poll() {
            __bt::Some(__attempt) => __attempt.__report(__watch, #index),
            __bt::None => #tick,
        });
        let (variant, running) = (self.variant(step, Form::Own), self.running());
        let (path, pattern) = (&variant.path, variant.pattern());

        let arms = [self.leave(step, true, exits), self.leave(step, false, exits), running.clone()];
        let (visit, resumed) = (visit(node), on_status(tick.clone(), arms));
        self.resume(quote!(#pattern => { #visit #resumed }));

        let stored = quote!(*__st = #path(__task); #running);
        let first =
            on_status(tick, [self.end(node, true, exits), self.end(node, false, exits), stored]);
        let value = self.build(node, value, ty, exits);
        self.emit(quote!({ let mut __task = #value; let __driven = &mut __task; #first }));
    }

    /// The value of a task or a control. A `?` in it fails the node.
    pub(super) fn build(
        &mut self,
        node: &Node,
        value: &Code,
        ty: &Type,
        exits: Exits,
    ) -> TokenStream {
        if !value.has_question() {
            return self.generator.typed(value, quote!(#ty));
        }
        let (value, failure) =
            (self.generator.fallible(value, ty, node), self.end(node, false, exits));
        quote!(match #value { __bt::Some(__value) => __value, __bt::None => { #failure } })
    }

    pub(super) fn wait(&mut self, step: &'a Step<'a>, exits: Exits) {
        let (generator, node) = (self.generator, step.node);
        let (value, over) = match &node.args {
            Args::Timer { duration, .. } => {
                let span = generator.duration(duration);
                (
                    generator.deadline(duration, &span),
                    quote!(__bt::Deadline::passed(__deadline, __now)),
                )
            }
            Args::Count(count) => (generator.countdown(count), quote!(__count.wait())),
            Args::Code(event) => {
                let seen = generator.seen(event);
                (seen.clone(), quote!(__seen.catch_up(#seen)))
            }
            _ => unreachable!("a wait says what for"),
        };
        let (variant, running) = (self.variant(step, Form::Own), self.running());
        let (path, pattern, name) = (&variant.path, variant.pattern(), variant.names()[0]);
        let (resumed, at_once) = (self.leave(step, true, exits), self.end(node, true, exits));
        let visit = (node.kind == Kind::WaitFor).then(|| visit(node));
        self.resume(quote!(#pattern => { #visit if #over { #resumed } #running }));
        let may_be_over = match &node.args {
            Args::Timer { duration, .. } => !duration.is_brief(),
            _ => node.kind != Kind::WaitFor,
        };
        let at_once = may_be_over.then(|| quote!(if #over { #at_once }));
        self.emit(quote!(let mut __first = #value; let #name = &mut __first; #at_once *__st = #path(__first); #running));
    }
}
