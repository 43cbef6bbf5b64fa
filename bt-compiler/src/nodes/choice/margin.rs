//! A `utility` with a margin and no fallback, which halts its child as soon as another leads.

use super::super::prelude::*;
use super::Arms;

/// Runs before the child is resumed. While that child winds down, `__leader` has the next.
pub fn choose_again<'a>(
    body: &mut Body<'_, 'a>,
    step: &'a Step<'a>,
    keys: &TokenStream,
    margin: &Code,
    scope: &Scope,
    exits: Exits,
) -> TokenStream {
    let (generator, arms) = (body.generator, Arms::of(body.generator, step));
    let (running, margin) = (arms.running(), generator.value(margin));
    let protected = body.protection(step, quote!(*__inner)).unwrap_or(quote!(false));
    let (blame, halt) = (blame(step), body.halt_inner(step, 0, scope, &Sweep::WindDown));
    let (visit, choose) =
        (visit(step.node), arms.choose(quote!(__inner), body.leave(step, false, exits)));
    let reads_clock = reads_clock(step.node);
    let mut switch = quote! {
        if #protected {
            __bt::None
        } else {
            #visit #reads_clock
            let (__keys, __running) = (#keys, #running);
            let __pick = __bt::best_by_margin(&__keys, __running, #margin);
            if __pick == __bt::Some(__running) { __bt::None } else { #blame __bt::Some(__pick) }
        }
    };
    let wait = generator.is_left_running(step, quote!(*__inner)).map(|lingers| {
        let (blame, running) = (blame_still(step), body.running());
        switch = quote!(match __bt::Spare::take(__leader) {
            __bt::Some(__pick) => { #blame __bt::Some(__bt::Option::map(__pick, |__it| __it as __bt::usize)) }
            __bt::None => #switch,
        });
        quote!(if #lingers {
            *__leader = __bt::Spare::of(__bt::Option::map(__pick, |__it| __it as __bt::u16));
            #running
        })
    });
    quote! {
        let __switch = #switch;
        if let __bt::Some(__pick) = __switch {
            #halt #wait
            #choose
        }
    }
}
