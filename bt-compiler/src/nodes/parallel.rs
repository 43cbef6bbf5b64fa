//! `parallel` and `race`, which give each child a stack and tick them in turn.
//!
//! A tick is one *pass* over the unfinished branches. A result that decides the node breaks out of
//! the pass, and the other branches are then halted.
//!
//! If one of those is protected, the result is kept as the *verdict*. The pass then goes on from the
//! next branch, since the protected ones must still get their tick. It halts each of them when its
//! protection ends, and gives the verdict when none is left.
//!
//! It waits in the same way for branches that wind down. Those are swept again before each later pass.

use std::ops::Range;

use proc_macro2::{Literal, Span};

use super::prelude::*;
use crate::parse::whole_number;

#[derive(Clone, Default)]
pub struct Parallel {
    is_race: bool,
    pub success: Option<(usize, Span)>,
    pub failure: Option<(usize, Span)>,
    pub on_conflict: Option<OnConflict>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OnConflict {
    Wait,
    Fail,
}

describe! {
    Parallel: Composite, icon "parallel", takes Options, children Many,
    plan Plan::Fork { rest: true }, acts true, needs Nothing;
    /// Runs its children side by side, until all succeed or one fails.
    PARALLEL "parallel" " { … }" "", |it| Parallel::parse(it, false);
    /// Runs its children side by side, and takes the first result.
    RACE "race" " { … }" "", |it| Parallel::parse(it, true);
}

impl Parallel {
    fn parse(arguments: &mut Arguments<'_>, is_race: bool) -> Result<Self> {
        let mut parallel = Self { is_race, ..Self::default() };
        for (name, value) in arguments.options(&arguments.parts()?)? {
            let span = value.as_ref().map_or(name.span(), |value| value.span);
            if name == "on_conflict" {
                let word = value.and_then(|value| value.as_name()).map(|word| word.to_string());
                parallel.on_conflict = Some(match word.as_deref() {
                    Some("wait") => OnConflict::Wait,
                    Some("fail") => OnConflict::Fail,
                    _ => {
                        return fail(span, "expected `on_conflict = wait` or `on_conflict = fail`");
                    }
                });
                continue;
            }
            let Some(threshold) = value.as_ref().and_then(whole_number) else {
                return fail(span, format!("a threshold is a plain number: `{name} = 1`"));
            };
            let field =
                if name == "success" { &mut parallel.success } else { &mut parallel.failure };
            *field = Some((usize::try_from(threshold).unwrap_or(usize::MAX), span));
        }
        Ok(parallel)
    }

    /// How many successes, and how many failures, decide it. `None` for a race.
    pub fn thresholds(&self, children: usize) -> Option<(usize, usize)> {
        let (success, failure) = (self.success.map(|s| s.0), self.failure.map(|f| f.0));
        let successes = success.unwrap_or(children + 1 - failure.unwrap_or(1));
        let out_of_reach = children + 1 - successes;
        let failures = failure.map_or(out_of_reach, |failures| failures.min(out_of_reach));
        (!self.is_race).then_some((successes, failures))
    }

    /// The thresholds, if it has to count: "all must succeed" needs no counters.
    pub fn tally(&self, node: &Node) -> Option<(usize, usize)> {
        let children = node.children.len();
        self.thresholds(children).filter(|&thresholds| thresholds != (children, 1))
    }
}

impl Behavior for Parallel {
    fn rust(&mut self, _: &mut Rust<'_>) {}

    fn facts(&self, from: &mut Deriving<'_>) -> Facts {
        from.children
    }

    fn storage(&self, generator: &Generator<'_>, step: &Step<'_>) -> Storage<'_> {
        let count = generator.count_type(&Amount::Fixed(step.node.children.len() as u64));
        let tally = self
            .tally(step.node)
            .map(|_| Stored::new("__tally", Holds::Ours(quote!(__bt::Tally<#count>))));
        Storage::running(tally.into_iter().chain([verdict(generator, step)]))
    }

    fn tick<'a>(&self, body: &mut Body<'_, 'a>, step: &'a Step<'a>, scope: &Scope, exits: Exits) {
        let tally = self.tally(step.node).map(|(successes, failures)| {
            let [successes, failures] = [successes, failures].map(Literal::usize_unsuffixed);
            quote!(__bt::Tally { successes: __bt::Countdown(#successes), failures: __bt::Countdown(#failures) })
        });
        let needs_all = tally.is_none() && !self.is_race;
        body.enter(step, tally.into_iter().chain([quote!(__bt::Verdict::OPEN)]).collect());

        let lingers = body.generator.lingers(step);
        let may_wait = step.stored && (body.facts(step).protects.possible() || lingers.is_some());
        // Branches that all finish at once hold nothing, and so cannot conflict.
        let on_conflict = self.on_conflict.filter(|_| step.stored);
        let (decided, running) = (body.label(), body.running());
        let pass = Pass { parallel: self, body, step, scope, may_wait, on_conflict };
        let (arbiter, branches) = (pass.arbiter(), pass.branches(decided));
        let all_succeeded = needs_all.then(|| {
            let success = body.leave(step, true, exits);
            quote!(if !__running { #success })
        });
        let halt_rest = halt_unprotected(body, step, scope, |index| match lingers {
            Some(_) => Sweep::WindDownUnless(quote!(#index < __next)),
            None => Sweep::Halt,
        });
        let (held, sweep_first) = (lingers.as_ref())
            .map(|lingers| {
                let held = quote!(let mut __held = if #lingers { __bt::Verdict::get(__verdict) } else { __bt::None };);
                let take = quote!(__bt::Option::take(&mut __held));
                (held, quote!(if let __bt::Some(__succeeded) = #take { break #decided __succeeded; }))
            })
            .unzip();
        let (clear, end) = (clear(step), body.end_if(quote!(__succeeded), step.node, exits));
        body.emit(quote!(let __mark = __watch.mark_needs();));
        let clear = quote!(__watch.take_back(__mark); #clear);
        let give_verdict = may_wait.then(|| {
            let any_running =
                any_of(holders(step).iter().map(|it| quote!(__bt::State::is_running(#it))));
            quote!(if let __bt::Some(__succeeded) = __bt::Verdict::get(__verdict) {
                let __any = #any_running;
                if __any { #running }
                break #decided __succeeded;
            })
        });
        let pass = quote! {
            let __succeeded = #decided: {
                let mut __running = false;
                #sweep_first #arbiter #branches #give_verdict #all_succeeded #running
            };
            #halt_rest
        };
        if !may_wait {
            return body.emit(quote!(#pass #clear #end));
        }
        let (again, any_left) = (body.label(), any_left(body, step));
        body.emit(quote! {
            let mut __next: __bt::usize = 0;
            #held
            let __succeeded = #again: loop {
                #pass
                let __any = #any_left;
                if !__any { break #again __succeeded; }
                __verdict.keep(__succeeded);
            };
            #clear #end
        });
    }
}

/// Writes the code that ticks each branch.
struct Pass<'p, 'g, 'a> {
    parallel: &'p Parallel,
    body: &'p Body<'g, 'a>,
    step: &'a Step<'a>,
    scope: &'p Scope,
    /// A verdict may have to wait for a protected branch. `__next` is then the first branch that has
    /// not had its tick.
    may_wait: bool,
    on_conflict: Option<OnConflict>,
}

impl Pass<'_, '_, '_> {
    /// A result that decides the node breaks to `decided`.
    fn branches(&self, decided: Label) -> TokenStream {
        let branches = |indices: Range<usize>, decided: Label| -> TokenStream {
            indices.map(|index| self.branch(index, decided)).collect()
        };
        if !self.step.is_wide() {
            return branches(0..self.step.regions.len(), decided);
        }
        let bundle = |indices| {
            let label = self.body.label();
            let branches = branches(indices, label);
            quote! {
                let __decided = __bt::apart(|| __bt::Some(#label: { #branches return __bt::None; }));
                if let __bt::Some(__succeeded) = __decided { break #decided __succeeded; }
            }
        };
        wide::ranges(self.step).map(bundle).collect()
    }

    fn branch(&self, index: usize, decided: Label) -> TokenStream {
        let Self { parallel, body, step, scope, .. } = self;
        let (region, state) = (&step.regions[index], inner(step, index));
        let (tick, finish) = (self.claim_and_tick(index), finish(body, step, index));
        let decides = match parallel.tally(step.node) {
            _ if parallel.is_race => quote!(true),
            Some(_) => quote!(__tally.decides(__succeeded)),
            None => quote!(!__succeeded),
        };
        let mut is_due = Vec::new();
        let mut if_running = quote!(__running = true;);
        let mut if_finished = quote!(if #decides { break #decided __succeeded; });
        if self.may_wait {
            let ticked = Sweep::WindDownUnless(quote!(true));
            let (blame, halt, next) =
                (blame(step), halt_branch(body, step, index, scope, &ticked), index + 1);
            is_due.push(quote!(__next <= #index));
            is_due.extend(body.generator.lingers(step).map(|lingers| {
                quote!((!#lingers || __bt::Verdict::is_open(__verdict) || __bt::State::is_protected(&#state)))
            }));
            if_running.extend(quote! {
                if !__bt::Verdict::is_open(__verdict) && !__bt::State::is_protected(&#state) { #blame #halt }
            });
            if_finished = quote! {
                if __bt::Verdict::is_open(__verdict) && #decides { __next = #next; break #decided __succeeded; }
            };
        }
        let name = body.generator.enum_name(region);
        is_due.extend(region.rests.then(|| quote!(!::core::matches!(#state, #name::Done))));
        quote! {
            if true #(&& #is_due)* {
                let __status = #tick;
                if let __bt::Status::Running = __status {
                    #if_running
                } else {
                    let __succeeded = ::core::matches!(__status, __bt::Status::Success);
                    #finish #if_finished
                }
            }
        }
    }

    /// Declares the table of each branch's claims, and how far each has come.
    fn arbiter(&self) -> Option<TokenStream> {
        let Self { body, step, .. } = self;
        self.on_conflict?;
        let phases = step.regions.iter().enumerate().map(|(index, region)| {
            let (state, name) = (inner(step, index), body.generator.enum_name(region));
            quote!(match #state {
                #name::Idle => __bt::Phase::Unstarted,
                #name::Done => __bt::Phase::Done,
                _ => __bt::Phase::Running,
            })
        });
        let (count, node, caller) = (step.regions.len(), id(step.node.id), body.caller());
        Some(quote! {
            let __arbiter = &const { __bt::Arbiter::<#count>::new(&__INFO, #node, #caller) };
            let __contention = &mut __bt::Arbiter::pass(__arbiter, [#(#phases),*]);
        })
    }

    fn claim_and_tick(&self, index: usize) -> TokenStream {
        let tick = self.body.tick_inner(self.step, index, self.scope);
        let blocked = match self.on_conflict {
            None => return tick,
            // It asks again on every tick, as a test would.
            Some(OnConflict::Wait) => {
                quote!(__watch.need_retest(__bt::Ticking); __bt::Status::Running)
            }
            Some(OnConflict::Fail) => {
                quote!(__contention.note(#index, __bt::Status::Failure); __bt::Status::Failure)
            }
        };
        let (branch, caller) = (id(self.step.node.children[index].id), self.body.caller());
        quote!(if __contention.blocks(#index) {
            if <__W as __bt::Watch>::LISTENS {
                __watch.conflict(#branch, __bt::Contention::blocker(__contention, #index), #caller);
            }
            #blocked
        } else {
            let __status = #tick;
            __contention.note(#index, __status);
            __status
        })
    }
}

/// Marks a branch so that it is not started again.
fn finish(body: &Body<'_, '_>, step: &Step<'_>, index: usize) -> Option<TokenStream> {
    let (region, state) = (&step.regions[index], inner(step, index));
    let name = body.generator.enum_name(region);
    region.rests.then(|| quote!(#state = #name::Done;))
}

/// The field for a result that waits. It takes no room if no branch can be protected, or wind down.
pub fn verdict(generator: &Generator<'_>, step: &Step<'_>) -> Stored {
    // A slot's body can be protected, so `lingers` need not count it.
    let Facts { protects, lingers, .. } = generator.analysis.facts(step.node);
    let (protects, lingers) =
        (fact(protects), lingers.possible().then(|| fact(lingers)).into_iter());
    let room = quote!({ (#protects #(| #lingers)*) as __bt::usize });
    Stored::new("__verdict", Holds::Ours(quote!(__bt::Verdict<#room>)))
}

/// An expression that says whether [`halt_unprotected`] has left a branch running.
pub fn any_left(body: &Body<'_, '_>, step: &Step<'_>) -> TokenStream {
    let holders = holders(step);
    let protected = holders.iter().filter_map(|state| body.protection(step, quote!(*#state)));
    let lingering =
        holders.iter().filter_map(|state| body.generator.is_left_running(step, quote!(*#state)));
    any_of(protected.chain(lingering))
}

/// Halts a branch, and keeps it from starting again.
fn halt_branch<'a>(
    body: &Body<'_, 'a>,
    step: &'a Step<'a>,
    index: usize,
    scope: &Scope,
    sweep: &Sweep,
) -> TokenStream {
    let (halt, finish) = (body.halt_inner(step, index, scope, sweep), finish(body, step, index));
    match body.generator.is_left_running(step, inner(step, index)) {
        Some(lingers) => quote!(#halt if !#lingers { #finish }),
        None => quote!(#halt #finish),
    }
}

pub fn halt_unprotected<'a>(
    body: &Body<'_, 'a>,
    step: &'a Step<'a>,
    scope: &Scope,
    sweep: impl Fn(usize) -> Sweep,
) -> TokenStream {
    let halts = (0..step.regions.len()).map(|index| {
        let halt = || halt_branch(body, step, index, scope, &sweep(index));
        match body.protection(step, inner(step, index)).map(|protected| (protected, halt())) {
            Some((protected, halt)) => quote!(if !#protected { #halt }),
            None if step.may_linger() => halt(),
            None => body.halt_inner(step, index, scope, &sweep(index)),
        }
    });
    let (blame, halts) = (blame_still(step), wide::statements(step, halts.collect()));
    quote!(__watch.note_change_if(__bt::Verdict::is_open(__verdict)); #blame #halts)
}

impl Node {
    /// Its options, if it is a `parallel` or a `race`.
    pub fn parallel(&self) -> Option<&Parallel> {
        if let Typed::Parallel(it) | Typed::Race(it) = &self.typed { Some(it) } else { None }
    }

    pub fn on_conflict(&self) -> Option<OnConflict> {
        self.parallel()?.on_conflict
    }

    /// Whether two of its branches with a claim in common are a mistake.
    pub fn forbids_conflicts(&self) -> bool {
        self.parallel().is_some_and(|parallel| parallel.on_conflict.is_none())
    }
}
