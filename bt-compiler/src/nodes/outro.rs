//! `try`, whose *outro* runs when its body is halted, or with `on_end` also after its result.
//!
//! The body and the outro are two arms, so they share their bytes. Once a halt has reached the node,
//! it is only swept and never ticked, and each sweep gives the outro its tick.

use super::prelude::*;
use crate::parse::Cursor;

#[derive(Clone)]
pub struct Try {
    pub on_end: bool,
}

describe! {
    Try: Decorator, icon "decorator", takes Nothing, children One,
    plan Plan::Arms, acts true, needs Nothing;
    /// Runs its children, and more nodes when those are halted, or when they end in any way.
    TRY "try" " { … } on_halt { … }" "", |it| it.none(Try { on_end: false });
}

/// Writes the code for the two arms. `__arms` is the state that holds either.
struct Arms<'h, 'a> {
    generator: &'h Generator<'a>,
    step: &'a Step<'a>,
    scope: &'h Scope,
}

const BODY: usize = 0;
const OUTRO: usize = 1;

impl<'a> Arms<'_, 'a> {
    fn region(&self, arm: usize) -> &'a Region<'a> {
        &self.step.regions[0].body.regions[arm]
    }

    fn entered(&self, arm: usize) -> TokenStream {
        self.generator.chosen_arms(&self.step.regions[0]).swap_remove(arm)
    }

    fn enter(&self, arm: usize) -> TokenStream {
        store(quote!(__arms), self.entered(arm))
    }

    fn if_in(&self, arm: usize, code: TokenStream) -> TokenStream {
        let pattern =
            self.generator.arm_variants(&self.step.regions[0]).nth(arm).map(|it| it.pattern());
        quote!(if let #pattern = *__arms { #code })
    }

    fn tick(&self, arm: usize, mode: Mode) -> TokenStream {
        self.generator.tick_region(self.region(arm), &quote!(*__inner), self.scope, mode)
    }

    fn sweep(&self, arm: usize) -> TokenStream {
        self.generator.halt_region(self.region(arm), &quote!(*__inner), self.scope)
    }
}

impl Behavior for Try {
    fn rust(&mut self, _: &mut Rust<'_>) {}

    fn facts(&self, from: &mut Deriving<'_>) -> Facts {
        let protects = from.facts(&from.node.children[BODY]).protects;
        Facts { lingers: YES, protects, ..from.children }
    }

    fn storage(&self, _: &Generator<'_>, _: &Step<'_>) -> Storage<'_> {
        let result = Stored::new("__result", Holds::Ours(quote!(__bt::Option<__bt::bool>)));
        Storage::running(self.on_end.then_some(result)).halted_by(self)
    }

    fn tick<'a>(&self, body: &mut Body<'_, 'a>, step: &'a Step<'a>, scope: &Scope, exits: Exits) {
        let arms = Arms { generator: body.generator, step, scope };
        let result = self.on_end.then(|| quote!(__bt::None));
        body.enter(step, result.into_iter().chain([arms.entered(BODY)]).collect());
        let tick = arms.tick(BODY, body.mode);
        let mut ticks = arms.if_in(BODY, quote!(__status = #tick;));
        if self.on_end {
            let (enter, tick) = (arms.enter(OUTRO), arms.tick(OUTRO, body.mode));
            let outro = arms.if_in(OUTRO, quote!(__status = #tick;));
            ticks.extend(quote! {
                if __bt::Option::is_none(__result) && __status != __bt::Status::Running {
                    *__result = __bt::result_of(__status);
                    #enter
                    __watch.note_change();
                }
                #outro
                if __status != __bt::Status::Running && *__result == __bt::Some(true) {
                    __status = __bt::Status::Success;
                } else if __status != __bt::Status::Running {
                    __status = __bt::Status::Failure;
                }
            });
        }
        let status = quote!({ let (__arms, mut __status) = (__inner, __bt::Status::Failure); #ticks __status });
        body.conclude(status, step, exits);
    }

    fn saved_option(&self) -> Option<&'static str> {
        self.on_end.then_some("on_end")
    }
}

impl Halt for Try {
    fn beneath(&self, halting: &Halting<'_, '_>) -> TokenStream {
        let Halting { generator, step, scope, .. } = *halting;
        let arms = Arms { generator, step, scope };
        let (sweep, enter) = (arms.sweep(BODY), arms.enter(OUTRO));
        let body = arms.if_in(BODY, quote!(#sweep __is_over = !__bt::State::is_running(__inner);));
        let (tick, sweep) = (arms.tick(OUTRO, Mode::Ticking), arms.sweep(OUTRO));
        let outro = arms.if_in(
            OUTRO,
            quote! {
                if !__watch.is_winding_down(__sweep) {
                    let __sweep = __bt::Sweep::of_outro(__sweep);
                    #sweep
                } else if __is_over || __sweep == __bt::Sweep::WindDown {
                    let __cause = __watch.cause();
                    #tick;
                    __watch.restore_cause(__cause);
                }
                __is_over = !__bt::State::is_running(__inner);
            },
        );
        quote!({
            let (__arms, mut __is_over) = (&mut *__inner, false);
            #body
            if __is_over && __watch.is_winding_down(__sweep) { #enter }
            #outro
            if __is_over && !__watch.is_pausing(__sweep) {
                __bt::clear(__arms);
                __watch.note_change();
            }
        })
    }
}

impl Node {
    /// Takes the word between the two blocks of a `try`.
    pub fn read_outro_keyword(&mut self, input: &mut Cursor) -> Result<&'static str> {
        let Some(keyword) = ["on_halt", "on_end"].into_iter().find(|it| input.eat_word(it)) else {
            let message = "a `try` needs its outro: `on_halt { … }` runs when it is interrupted, \
                           and `on_end { … }` after a result too";
            let is_misnamed = matches!(input.rest(), [proc_macro2::TokenTree::Ident(word), ..]
                if ["catch", "finally", "else"].iter().any(|it| word == it) || word.to_string().starts_with("on_"));
            return fail(if is_misnamed { input.span() } else { self.span }, message);
        };
        self.typed = Typed::Try(Try { on_end: keyword == "on_end" });
        self.source = format!("try … {keyword}");
        Ok(keyword)
    }

    pub fn has_outro(&self, child: &Self) -> bool {
        matches!(self.typed, Typed::Try(_)) && child.id != self.children[BODY].id
    }
}
