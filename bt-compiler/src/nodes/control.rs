//! `control`: a composite whose children a value of the user's steers.

use super::parallel::{any_left, halt_unprotected, verdict};
use super::prelude::*;
use super::task::Driven;

#[derive(Clone)]
pub struct Control(pub(super) Driven);

describe! {
    Control: Composite, icon "parallel", takes Typed, children Many,
    plan Plan::Fork { rest: false }, acts true, needs Nothing;
    /// Lets one of the program's controls steer its children.
    CONTROL "control" "(Planner::new()) { … }" "Planner::new()", |it| Driven::parse(it).map(Control);
}

impl Behavior for Control {
    fn rust<'a>(&'a mut self, rust: &mut Rust<'a>) {
        self.0.rust(rust);
    }

    fn facts(&self, from: &mut Deriving<'_>) -> Facts {
        Facts { runs: YES, ..from.children }
    }

    fn storage(&self, generator: &Generator<'_>, step: &Step<'_>) -> Storage<'_> {
        let (count, room) = (step.regions.len(), generator.room(step));
        let halts = Stored::new("__halts", Holds::Ours(quote!(__bt::Halts<#count, #room>)));
        let halts = generator.lingers(step).map(|_| halts);
        Storage::running([self.0.stored(), verdict(generator, step)].into_iter().chain(halts))
            .halted_by(self)
    }

    /// Carries out steps until one ends the tick. The control gives them, or once its result waits
    /// for some children, the runtime's `Turns` does.
    fn tick<'a>(&self, body: &mut Body<'_, 'a>, step: &'a Step<'a>, scope: &Scope, exits: Exits) {
        let failure = self.0.may_fail_to_build().then(|| body.end(step.node, false, exits));
        let value = self.0.build(body.generator, step.node, failure.unwrap_or_default());
        body.emit(quote!(__watch.note_start(); let __control = #value;));
        let lingers = body.generator.lingers(step);
        let halts = lingers.as_ref().map(|_| quote!(__bt::Halts::NONE));
        body.enter(
            step,
            [quote!(__control), quote!(__bt::Verdict::OPEN)].into_iter().chain(halts).collect(),
        );

        let (count, turns, blame) = (step.regions.len(), body.label(), blame(step));
        let by_child = |code: &dyn Fn(usize) -> TokenStream, otherwise: TokenStream| {
            wide::match_child(step, (0..count).map(code).collect(), &otherwise)
        };
        let is_protected = |index| body.protection(step, inner(step, index)).unwrap_or_default();
        let protected = match body.facts(step).protects.possible() {
            true => by_child(&is_protected, quote!(false)),
            false => quote!(false),
        };
        let tick =
            by_child(&|index| body.tick_inner(step, index, scope), quote!(__bt::Status::Failure));
        let sweep = |child: TokenStream| match lingers {
            Some(_) => Sweep::Other(quote!(__halts.visit(#child))),
            None => Sweep::Halt,
        };
        let halt = by_child(
            &|index| body.halt_inner(step, index, scope, &sweep(quote!(#index))),
            quote!(),
        );
        let turn = quote!(__bt::Ok(__bt::Turns::turn(__turns)));
        let (visit, ask) =
            (visit(step.node), self.0.drive("drive_control", body.generator, scope, turn));
        let halt_rest = halt_unprotected(body, step, scope, |index| sweep(quote!(#index)));
        let tick = quote!(let __status = #tick; __turns.ticked(__child, __status););
        let tick_or_halt = if let Some(lingers) = &lingers {
            let is_running = |index| {
                let state = inner(step, index);
                quote!(__bt::State::is_running(&#state))
            };
            let (runs, blame) = (by_child(&is_running, quote!(false)), blame_still(step));
            quote! {
                __bt::Some(__bt::Step::Tick(__child)) if !__bt::Halts::is_pending(__halts, __child) => {
                    __halts.visit(__child);
                    #tick
                }
                __bt::Some(__step @ (__bt::Step::Tick(__child) | __bt::Step::Halt(__child))) => {
                    __watch.note_change_if(!__bt::Halts::is_pending(__halts, __child));
                    #blame #halt
                    let __lingers = #lingers && #runs;
                    __halts.set_pending(__child, __lingers);
                    if __turns.swept(__step, __lingers) { break #turns __bt::Status::Running; }
                }
            }
        } else {
            quote! {
                __bt::Some(__bt::Step::Tick(__child)) => { #tick }
                __bt::Some(__bt::Step::Halt(__child)) => { #blame #halt }
            }
        };
        let (any_left, begin) =
            (any_left(body, step), lingers.map(|_| quote!(__halts.begin_tick();)));
        body.emit(quote!(let __turns = &mut { __bt::Turns::<#count>::BEGIN }; let __mark = __watch.mark_needs(); #begin));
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
                #tick_or_halt
                __bt::Some(__bt::Step::End(__bt::Status::Running)) => break #turns __bt::Status::Running,
                __bt::Some(__bt::Step::End(__status)) => {
                    #halt_rest
                    let __any = #any_left;
                    if !__any { break #turns __status; }
                    if __turns.end() { break #turns __bt::Status::Running; }
                    __verdict.keep(__status == __bt::Status::Success);
                }
                _ => {}
            }
        });
        body.conclude(
            quote!({ let __status = #status; __watch.control_gives(__status, __mark) }),
            step,
            exits,
        );
    }
}

/// A control that has given its result has ended already, and hears nothing more.
impl Halt for Control {
    fn beneath(&self, halting: &Halting<'_, '_>) -> TokenStream {
        let lingers = halting.generator.lingers(halting.step).is_some();
        halting.each_region(|index, sweep| match lingers {
            true => Sweep::Other(quote!(__halts.pass_on(#index, __sweep))).order(sweep),
            false => sweep,
        })
    }

    fn halt(&self, halting: &Halting<'_, '_>) -> TokenStream {
        let path = halting.path;
        let halt = self.tell(halting, quote!(__bt::Sweep::Halt));
        with_taken_state(quote!(#path(ref mut __driven, ref __verdict, ..)), halt)
    }

    fn pause(&self, halting: &Halting<'_, '_>) -> TokenStream {
        self.tell(halting, quote!(__sweep))
    }
}

impl Control {
    fn tell(&self, halting: &Halting<'_, '_>, sweep: TokenStream) -> TokenStream {
        let Halting { generator, step, scope, .. } = halting;
        let tell = self.0.drive("drive_control", generator, scope, quote!(__bt::Err(#sweep)));
        let visit = visit(step.node);
        quote!(#visit if __bt::Verdict::is_open(__verdict) { #tell; })
    }
}
