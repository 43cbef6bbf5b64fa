//! Nodes with one child.

use proc_macro2::TokenStream;
use quote::quote;

use super::body::{Body, Exits, blame, by_result, clear, on_status};
use crate::generate::halt::visit;
use crate::generate::layout::{Form, inner};
use crate::generate::memory::field;
use crate::generate::scope::Scope;
use crate::generate::{Generator, log};
use crate::kinds::Kind;
use crate::lower::Step;
use crate::syntax::{Amount, Args, Node};

impl Generator<'_> {
    /// The duration of an `every` or a `cooldown` that has been entered.
    fn kept_span(&self, duration: &Amount) -> TokenStream {
        match duration {
            Amount::Fixed(_) => self.duration(duration),
            Amount::Computed(_) => quote!(*__span),
        }
    }

    pub(in crate::generate) fn arm_cooldown(&self, node: &Node, duration: &Amount) -> TokenStream {
        let (field, span) = (field(node), self.kept_span(duration));
        let ready = self.deadline(duration, &span);
        quote!(__lasting.#field = #ready;)
    }
}

impl<'a> Body<'_, 'a> {
    /// Runs the child in the same region. Each result in `caught` leads to the code that `then` gives.
    fn catch(
        &mut self,
        step: &'a Step<'a>,
        scope: &Scope,
        exits: Exits,
        caught: &[bool],
        then: impl Fn(&mut Self, bool) -> TokenStream,
    ) {
        let labels: Vec<_> = caught.iter().map(|&succeeded| (succeeded, self.label())).collect();
        let inner = labels
            .iter()
            .fold(exits, |exits, &(succeeded, label)| exits.catching(succeeded, label, step.node));
        self.step(&step.steps[0], scope, inner);
        for (succeeded, label) in labels {
            if self.place(label) {
                let code = then(self, succeeded);
                self.emit(code);
            }
        }
    }

    pub(super) fn change_result(&mut self, step: &'a Step<'a>, scope: &Scope, exits: Exits) {
        let changed: &[bool] = match step.node.kind {
            Kind::ForceSuccess => &[false],
            Kind::ForceFailure => &[true],
            _ => &[true, false],
        };
        self.catch(step, scope, exits, changed, |body, succeeded| {
            body.end(step.node, !succeeded, exits)
        });
    }

    /// A loop without a counter. Between two passes it is itself the top of the stack.
    pub(super) fn endless(&mut self, step: &'a Step<'a>, scope: &Scope, exits: Exits) {
        let (path, pass) = (self.variant(step, Form::Own).path, self.label());
        let jump = self.jump(pass);
        self.resume(quote!(#path() => { *__st = __bt::State::idle(); #jump }));
        self.emit(jump);
        self.place(pass);
        let ignored: &[bool] = match step.node.kind {
            Kind::UntilFailure => &[true],
            Kind::UntilSuccess => &[false],
            _ => &[true, false],
        };
        let running = self.running();
        self.catch(step, scope, exits, ignored, |_, _| quote!(*__st = #path(); #running));
    }

    pub(super) fn guard(&mut self, step: &'a Step<'a>, scope: &Scope, exits: Exits) {
        let (node, child) = (step.node, &step.steps[0]);
        let Args::Guard { test, hard } = &node.args else { unreachable!("a guard has a test") };
        let (test, failure) = (self.generator.test(test, node), self.end(node, false, exits));
        self.emit(quote!(let __passed = #test; if !__passed { #failure }));

        if let Some((states, due)) = self.while_running(step, &step.steps, *hard) {
            let (visit, halt) = (visit(node), self.halt_beneath(step, child, scope));
            let test = quote!({ #visit #test });
            let early =
                quote!(if ::core::matches!(*__st, #states) && #due && !#test { #halt #failure });
            if step.checks_early() {
                self.before_resuming(early);
            } else {
                self.before_resuming(quote!(__bt::if_bare_metal! { { #early } {} }));
                // rustc copies the test into each alternative, so that the state is matched only once.
                self.resume(quote!(#states if __bt::if_bare_metal!({ false } { #due && !#test }) => { #halt #failure }));
            }
        }
        self.step(child, scope, exits);
    }

    pub(super) fn once(&mut self, step: &'a Step<'a>, scope: &Scope, exits: Exits) {
        let (field, failure) = (field(step.node), self.end(step.node, false, exits));
        self.emit(quote!(if __lasting.#field { #failure }));
        self.catch(step, scope, exits, &[true], |body, _| {
            let success = body.end(step.node, true, exits);
            quote!(__lasting.#field = true; #success)
        });
    }

    pub(super) fn fresh(&mut self, step: &'a Step<'a>, scope: &Scope, exits: Exits) {
        for (field, _, first) in self.generator.lasting(step.node) {
            self.emit(quote!(__lasting.#field = #first;));
        }
        self.step(&step.steps[0], scope, exits);
    }

    pub(super) fn log(&mut self, step: &'a Step<'a>, scope: &Scope, exits: Exits) {
        let Args::Code(text) = &step.node.args else { unreachable!("a log has a text") };
        self.emit(log::statement(step.node, text, None));
        if step.steps.is_empty() {
            let success = self.end(step.node, true, exits);
            return self.emit(success);
        }
        self.catch(step, scope, exits, &[true, false], |body, succeeded| {
            let line = log::statement(step.node, text, Some(succeeded));
            let end = body.end(step.node, succeeded, exits);
            quote!(#line #end)
        });
    }

    /// `repeat` and `retry`.
    pub(super) fn counted(&mut self, step: &'a Step<'a>, scope: &Scope, exits: Exits) {
        let Args::Count(count) = &step.node.args else { unreachable!("it has a count") };
        let counts = step.node.kind == Kind::Repeat;
        let (count, no_passes) =
            (self.generator.countdown(count), self.end(step.node, counts, exits));
        self.emit(quote!(let __count = #count; if (&__count).is_over() { #no_passes }));
        self.enter(step, vec![quote!(__count)], TokenStream::new());
        let (last, running) = (self.leave(step, counts, exits), self.running());
        let arms = [
            quote!(if __count.count() { #last } #running),
            self.leave(step, !counts, exits),
            running,
        ];
        self.emit(on_status(self.tick_inner(step, 0, scope), by_result(counts, arms)));
    }

    /// Evaluates a duration into `__span`, and gives the value to store if it must be kept.
    fn span(&mut self, step: &'a Step<'a>) -> (&'a Amount, bool, Vec<TokenStream>) {
        let Args::Timer { duration, flag } = &step.node.args else {
            unreachable!("it has a duration")
        };
        let span = self.generator.duration(duration);
        self.emit(quote!(let __span = #span;));
        (
            duration,
            *flag,
            matches!(duration, Amount::Computed(_)).then(|| quote!(__span)).into_iter().collect(),
        )
    }

    pub(super) fn every(&mut self, step: &'a Step<'a>, scope: &Scope) {
        let (duration, _, mut values) = self.span(step);
        values.push(quote!(__bt::Deadline::first_pass(__now, __span)));
        self.enter(step, values, TokenStream::new());
        let (period, tick, running) =
            (self.generator.kept_span(duration), self.tick_inner(step, 0, scope), self.running());
        self.emit(quote! {
            if __bt::State::is_running(__inner) || __deadline.take_pass(__now, #period) { #tick; }
            #running
        });
    }

    pub(super) fn timeout(&mut self, step: &'a Step<'a>, scope: &Scope, exits: Exits) {
        let (duration, hard, _) = self.span(step);
        self.enter(
            step,
            vec![self.generator.deadline(duration, &quote!(__span))],
            TokenStream::new(),
        );
        let paused = step.probed.then(|| quote!(__bt::Mode::paused(__mode)));
        let excuses =
            paused.into_iter().chain(self.protection(step, quote!(*__inner)).filter(|_| !hard));
        let halt = self.generator.halt_discarded(&step.regions[0], &inner(step, 0), scope);
        let blame = blame(step);
        let (success, failure, running) =
            (self.leave(step, true, exits), self.leave(step, false, exits), self.running());
        let overdue = quote!(if __bt::Deadline::passed(__deadline, __now) #(&& !#excuses)* { #blame #halt #failure } #running);
        self.emit(on_status(self.tick_inner(step, 0, scope), [success, failure, overdue]));
    }

    pub(super) fn cooldown(&mut self, step: &'a Step<'a>, scope: &Scope, exits: Exits) {
        let (field, refusal) = (field(step.node), self.end(step.node, false, exits));
        self.emit(quote!(if !__bt::Deadline::passed(&__lasting.#field, __now) { #refusal }));
        let (duration, only_success, values) = self.span(step);
        self.enter(step, values, TokenStream::new());
        let arm = self.generator.arm_cooldown(step.node, duration);
        let arm_on_failure = (!only_success).then_some(&arm);
        let (success, failure) = (self.leave(step, true, exits), self.leave(step, false, exits));
        let arms = [quote!(#arm #success), quote!(#arm_on_failure #failure), self.running()];
        self.emit(on_status(self.tick_inner(step, 0, scope), arms));
    }

    pub(super) fn finally(&mut self, step: &'a Step<'a>, scope: &Scope, exits: Exits) {
        let Args::Finally { ending, cleanup } = &step.node.args else {
            unreachable!("it has a cleanup")
        };
        self.enter(step, Vec::new(), TokenStream::new());
        let how = quote!(if __succeeded { __bt::Ending::Success } else { __bt::Ending::Failure });
        let cleanup = self.generator.cleanup(ending.as_ref(), cleanup, how);
        let succeeded = on_status(
            self.tick_inner(step, 0, scope),
            [quote!(true), quote!(false), self.running()],
        );
        let (clear, end) = (clear(step), self.end_if(quote!(__succeeded), step.node, exits));
        self.emit(quote!(let __succeeded = { #succeeded }; #clear #cleanup #end));
    }

    pub(super) fn uninterruptible(&mut self, step: &'a Step<'a>, scope: &Scope, exits: Exits) {
        self.enter(step, vec![quote!(__bt::None)], TokenStream::new());
        let tick = self.tick_inner(step, 0, scope);
        let after_pause = step.probed.then(|| quote!(|| __bt::Mode::proceeding(__mode)));
        let status = quote!(match *__held {
            __bt::Some(__succeeded) => <__bt::Status as ::core::convert::From<_>>::from(__succeeded),
            __bt::None => {
                let __status = #tick;
                if __status == __bt::Status::Running || __entered #after_pause {
                    __status
                } else {
                    *__held = __bt::Some(__status == __bt::Status::Success);
                    __bt::Status::Running
                }
            }
        });
        self.conclude(status, step, exits);
    }
}
