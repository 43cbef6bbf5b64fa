//! `control`: a composite whose children a value of the user's steers.

use super::parallel::{any_protected, halt_unprotected, verdict};
use super::prelude::*;
use super::task::Driven;

pub struct Control(Driven);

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
        Storage::running([self.0.stored(), verdict(generator, step)]).halted_by(self)
    }

    /// Carries out steps until one ends the tick. The control gives them, or once its result waits
    /// for protected children, the runtime's `Turns` does.
    fn tick<'a>(&self, body: &mut Body<'_, 'a>, step: &'a Step<'a>, scope: &Scope, exits: Exits) {
        let value = self.0.build(body, step.node, exits);
        body.emit(quote!(__watch.note_start();));
        body.enter(step, vec![value, quote!(__bt::Verdict::OPEN)]);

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
        let halt = by_child(&|index| body.halt_inner(step, index, scope), quote!());
        let turn = quote!(__bt::Some(__bt::Turns::turn(__turns)));
        let (visit, ask) =
            (visit(step.node), self.0.drive("drive_control", body.generator, scope, turn));
        let (halt_rest, any_protected) =
            (halt_unprotected(body, step, scope), any_protected(body, step));
        body.emit(quote!(let __turns = &mut { __bt::Turns::<#count>::BEGIN }; let __mark = __watch.mark_needs();));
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
        body.conclude(
            quote!({ let __status = #status; __watch.control_gives(__status, __mark) }),
            step,
            exits,
        );
    }
}

impl Halt for Control {
    /// A control that has given its result has ended already.
    fn halt(&self, halting: &Halting<'_, '_>) -> TokenStream {
        let Halting { generator, step, scope, path } = halting;
        let halt = self.0.drive("drive_control", generator, scope, quote!(__bt::None));
        let (taken, visit) = (take_state(), visit(step.node));
        quote!(if let #path(ref mut __driven, __verdict, ..) = #taken {
            #visit
            if __bt::Verdict::is_open(&__verdict) { #halt; }
        })
    }
}
