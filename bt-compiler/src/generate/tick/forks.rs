//! Nodes that give each child a stack: `parallel`, `race` and `control`.

use std::ops::Range;

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::body::{Body, Exits, Label, blame, clear};
use crate::generate::halt::{drive, visit};
use crate::generate::layout::{holders, inner, tally};
use crate::generate::scope::Scope;
use crate::generate::states::any_of;
use crate::generate::{id, wide};
use crate::kinds::Kind;
use crate::lower::Step;
use crate::syntax::{Args, OnConflict};

impl<'a> Body<'_, 'a> {
    pub(super) fn parallel(&mut self, step: &'a Step<'a>, scope: &Scope, exits: Exits) {
        let counts = tally(step.node).map(|(successes, failures)| {
            let [successes, failures] = [successes, failures].map(Literal::usize_unsuffixed);
            quote!(__bt::Tally { successes: __bt::Countdown(#successes), failures: __bt::Countdown(#failures) })
        });
        let needs_all = counts.is_none() && step.node.kind == Kind::Parallel;
        self.enter(
            step,
            counts.into_iter().chain([quote!(__bt::Verdict::OPEN)]).collect(),
            TokenStream::new(),
        );

        let (decided, running) = (self.label(), self.running());
        let arbiter = self.arbiter(step);
        let branches = self.tick_branches(step, scope, decided);
        let all_done = needs_all.then(|| {
            let success = self.leave(step, true, exits);
            quote!(if !__running { #success })
        });
        let pass = |wound_down: Option<TokenStream>| {
            quote! {
                let __succeeded = #decided: {
                    let mut __running = false;
                    #arbiter #branches #wound_down #all_done #running
                };
            }
        };
        let halt_rest = self.halt_unprotected(step, scope);
        let (clear, end) = (clear(step), self.end_if(quote!(__succeeded), step.node, exits));
        if !self.may_wait(step) {
            let pass = pass(None);
            return self.emit(quote!(#pass #halt_rest #clear #end));
        }
        // After a verdict the pass goes on, through the protected branches that have not had their tick.
        let (again, protected) = (self.label(), self.any_protected(step));
        let any_running =
            any_of(holders(step).iter().map(|state| quote!(__bt::State::is_running(#state))));
        let pass = pass(Some(quote! {
            if let __bt::Some(__succeeded) = __bt::Verdict::get(__verdict) {
                let __any = #any_running;
                if __any { #running }
                break #decided __succeeded;
            }
        }));
        self.emit(quote! {
            let mut __next = 0;
            let __succeeded = #again: loop {
                #pass #halt_rest
                let __any = #protected;
                if !__any { break #again __succeeded; }
                __verdict.keep(__succeeded);
            };
            #clear #end
        });
    }

    /// Whether a verdict may have to wait for a protected branch.
    fn may_wait(&self, step: &Step<'_>) -> bool {
        step.stored && self.facts(step).protects.possible()
    }

    fn any_protected(&self, step: &Step<'_>) -> TokenStream {
        any_of(holders(step).iter().filter_map(|state| self.protection(step, quote!(*#state))))
    }

    fn rest(&self, step: &Step<'_>, index: usize) -> Option<TokenStream> {
        let (region, state) = (&step.regions[index], inner(step, index));
        let name = self.generator.enum_name(region);
        region.rests.then(|| quote!(#state = #name::Done;))
    }

    fn halt_unprotected(&self, step: &'a Step<'a>, scope: &Scope) -> TokenStream {
        let halts = (0..step.regions.len()).map(|index| {
            let (state, halt) = (inner(step, index), self.halt_inner(step, index, scope));
            match self.protection(step, state) {
                Some(protected) => {
                    let rest = self.rest(step, index);
                    quote!(if !#protected { #halt #rest })
                }
                None => halt,
            }
        });
        let (blame, halts) = (blame(step), wide::statements(step, halts.collect()));
        quote!(#blame #halts)
    }

    fn tick_branches(&self, step: &'a Step<'a>, scope: &Scope, decided: Label) -> TokenStream {
        let branches = |indices: Range<usize>, decided: Label| -> TokenStream {
            indices.map(|index| self.tick_branch(step, index, scope, decided)).collect()
        };
        if !wide::is_wide(step) {
            return branches(0..step.regions.len(), decided);
        }
        let bundle = |indices| {
            let label = self.label();
            let branches = branches(indices, label);
            quote! {
                let __decided = __bt::apart(|| __bt::Some(#label: { #branches return __bt::None; }));
                if let __bt::Some(__succeeded) = __decided { break #decided __succeeded; }
            }
        };
        wide::ranges(step).map(bundle).collect()
    }

    fn tick_branch(
        &self,
        step: &'a Step<'a>,
        index: usize,
        scope: &Scope,
        decided: Label,
    ) -> TokenStream {
        let (region, state, rest) =
            (&step.regions[index], inner(step, index), self.rest(step, index));
        let tick = self.claim_and_tick(step, index, scope);
        let decides = match (step.node.kind, tally(step.node)) {
            (Kind::Race, _) => quote!(true),
            (_, Some(_)) => quote!(__tally.decides(__succeeded)),
            (_, None) => quote!(!__succeeded),
        };
        let (mut keep_running, mut decide) =
            (quote!(__running = true;), quote!(if #decides { break #decided __succeeded; }));
        let mut due = Vec::new();
        if self.may_wait(step) {
            let (blame, halt, next) = (blame(step), self.halt_inner(step, index, scope), index + 1);
            keep_running.extend(quote! {
                if !__bt::Verdict::is_open(__verdict) && !__bt::State::is_protected(&#state) { #blame #halt #rest }
            });
            decide = quote!(if __bt::Verdict::is_open(__verdict) && #decides { __next = #next; break #decided __succeeded; });
            due.push(quote!(__next <= #index));
        }
        let name = self.generator.enum_name(region);
        due.extend(region.rests.then(|| quote!(!::core::matches!(#state, #name::Done))));
        quote! {
            if true #(&& #due)* {
                let __status = #tick;
                if let __bt::Status::Running = __status {
                    #keep_running
                } else {
                    let __succeeded = ::core::matches!(__status, __bt::Status::Success);
                    #rest #decide
                }
            }
        }
    }

    /// Branches that finish at once hold nothing, and so cannot conflict.
    fn arbiter(&self, step: &Step<'_>) -> Option<TokenStream> {
        step.node.on_conflict().filter(|_| step.stored)?;
        let phases = step.regions.iter().enumerate().map(|(index, region)| {
            let (state, name) = (inner(step, index), self.generator.enum_name(region));
            quote!(match #state {
                #name::Idle => __bt::Phase::Unstarted,
                #name::Done => __bt::Phase::Done,
                _ => __bt::Phase::Running,
            })
        });
        let (count, node, caller) =
            (step.regions.len(), id(step.node.id), self.generator.own_caller(self.region));
        Some(quote! {
            let __arbiter = &const { __bt::Arbiter::<#count>::new(&__INFO, #node, #caller) };
            let mut __phases = [#(#phases),*];
        })
    }

    fn claim_and_tick(&self, step: &'a Step<'a>, index: usize, scope: &Scope) -> TokenStream {
        let tick = self.tick_inner(step, index, scope);
        let blocked = match step.node.on_conflict().filter(|_| step.stored) {
            None => return tick,
            Some(OnConflict::Wait) => quote!(__bt::Status::Running),
            Some(OnConflict::Fail) => {
                quote!(__phases[#index] = __bt::Phase::Done; __bt::Status::Failure)
            }
        };
        let (branch, caller) =
            (id(step.node.children[index].id), self.generator.own_caller(self.region));
        quote!(if let __bt::Some(__holder) = __arbiter.blocker(#index, &__phases) {
            __watch.conflict(#branch, __holder, #caller);
            #blocked
        } else {
            let __status = #tick;
            __phases[#index] = __bt::Phase::after(__status);
            __status
        })
    }

    pub(super) fn control(&mut self, step: &'a Step<'a>, scope: &Scope, exits: Exits) {
        let Args::Driven { ty, value, lent } = &step.node.args else {
            unreachable!("it has a value")
        };
        let value = self.build(step.node, value, ty, exits);
        self.enter(step, vec![value, quote!(__bt::Verdict::OPEN)], TokenStream::new());

        let (count, turns, blame) = (step.regions.len(), self.label(), blame(step));
        let by_child = |code: &dyn Fn(usize) -> TokenStream, otherwise: TokenStream| {
            wide::match_child(step, (0..count).map(code).collect(), &otherwise)
        };
        let protected = match self.facts(step).protects.possible() {
            true => by_child(
                &|index| self.protection(step, inner(step, index)).unwrap_or_default(),
                quote!(false),
            ),
            false => quote!(false),
        };
        let tick =
            by_child(&|index| self.tick_inner(step, index, scope), quote!(__bt::Status::Failure));
        let halt = by_child(&|index| self.halt_inner(step, index, scope), quote!());
        let ask = drive(
            Kind::Control,
            ty,
            self.generator.context(ty, lent, scope),
            quote!(__bt::Some(__bt::Turns::turn(__turns))),
        );
        let (halt_rest, any_protected) =
            (self.halt_unprotected(step, scope), self.any_protected(step));
        self.emit(quote!(let __turns = &mut { __bt::Turns::<#count>::BEGIN };));
        let visit = visit(step.node);
        let status = quote!(#turns: loop {
            let __protected = |__child: __bt::usize| #protected;
            let __step = if let __bt::Some(__succeeded) = __bt::Verdict::get(__verdict) {
                __bt::Some(__turns.wind_down(__succeeded, __protected))
            } else {
                #visit
                let __asked = #ask;
                __turns.admit(__asked, __protected)
            };
            match __step {
                __bt::Some(__bt::Step::Tick(__child)) => {
                    let __status = #tick;
                    __turns.ticked(__child, __status);
                }
                __bt::Some(__bt::Step::Halt(__child)) => { #blame #halt }
                __bt::Some(__bt::Step::End(__bt::Status::Running)) => break #turns __bt::Status::Running,
                __bt::Some(__bt::Step::End(__status)) => {
                    #halt_rest
                    let __any = #any_protected;
                    if !__any { break #turns __status; }
                    if !__bt::Verdict::is_open(__verdict) { break #turns __bt::Status::Running; }
                    __verdict.keep(__status == __bt::Status::Success);
                }
                _ => {}
            }
        });
        self.conclude(status, step, exits);
    }
}
