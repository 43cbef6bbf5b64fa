//! `random` and `utility`, which choose a child by the number before each one's `=>`.

use super::prelude::*;

pub enum Choice {
    ByWeight,
    /// With a margin, it chooses again on every tick.
    ByScore {
        margin: Option<Code>,
    },
}

describe! {
    Choice: Composite, icon "choice", takes Nothing, children Arms,
    plan Plan::Arms, acts true, needs Seed;
    /// Draws one child, by weight.
    RANDOM "random" " { 3 => node, 1 => node }" ""
    arms("1", "Its weight in the draw."),
    |it| it.none(Choice::ByWeight);
}

describe! {
    Choice: Composite, icon "priority", takes Options, children Arms,
    plan Plan::Arms, acts true, needs Nothing;
    /// Runs the child with the highest score.
    UTILITY "utility" " { score => node }" ""
    arms("1.0", "Its score. The highest runs."),
    |it| match it.options(&it.parts()?, &["margin"])?.pop() {
        Some((name, None)) => fail(name.span(), "expected `margin = 0.1`"),
        option => Ok(Choice::ByScore { margin: option.and_then(|(_, margin)| margin) }),
    };
}

impl Choice {
    /// Whether it may have to wait for the outro of a child that it has replaced.
    fn waits(&self, generator: &Generator<'_>, step: &Step<'_>) -> bool {
        matches!(self, Self::ByScore { margin: Some(_) }) && generator.lingers(step).is_some()
    }
}

impl Behavior for Choice {
    fn rust<'a>(&'a mut self, rust: &mut Rust<'a>) {
        if let Self::ByScore { margin: Some(margin) } = self {
            rust.expression(margin);
        }
    }

    fn facts(&self, from: &mut Deriving<'_>) -> Facts {
        from.children
    }

    fn storage(&self, generator: &Generator<'_>, step: &Step<'_>) -> Storage<'_> {
        let room = generator.room(step);
        let leader = Holds::Ours(quote!(__bt::Spare<__bt::Option<__bt::u16>, #room>));
        Storage::running(self.waits(generator, step).then(|| Stored::new("__leader", leader)))
    }

    fn tick<'a>(&self, body: &mut Body<'_, 'a>, step: &'a Step<'a>, scope: &Scope, exits: Exits) {
        let chosen = body.generator.chosen_arms(&step.regions[0]);
        let indices = 0..chosen.len();
        let by_index = quote!(#(__bt::Some(#indices) => #chosen,)*);
        let (pick, margin) = match self {
            Self::ByWeight => (pick(body, step, quote!(u32), quote!(__draws.pick(&__keys))), None),
            Self::ByScore { margin } => {
                (pick(body, step, quote!(f32), quote!(__bt::best(&__keys))), margin.as_ref())
            }
        };
        let none = body.end(step.node, false, exits);
        body.emit(
            quote!(let __pick = #pick; let __chosen = match __pick { #by_index _ => { #none } };),
        );
        let on_resume =
            margin.map(|margin| choose_again(body, step, margin, &by_index, scope, exits));
        body.emit(reads_clock(step.node).filter(|_| margin.is_some()).unwrap_or_default());
        let leader = self.waits(body.generator, step).then(|| quote!(__bt::Spare::EMPTY));
        body.enter_with(step, leader.into_iter().chain([quote!(__chosen)]).collect(), on_resume);
        let tick = body.tick_inner(step, 0, scope);
        body.retesting(margin.is_some(), |body| body.conclude(tick, step, exits));
    }
}

/// Evaluates the weights or scores into `__keys`, and then `decide`.
fn pick(body: &Body<'_, '_>, step: &Step<'_>, ty: TokenStream, decide: TokenStream) -> TokenStream {
    let keys = step.node.arm_codes().map(|code| body.generator.value(code));
    let count = step.node.children.len();
    quote!({ let __keys: [__bt::#ty; #count] = [#(#keys),*]; #decide })
}

fn choose_again<'a>(
    body: &mut Body<'_, 'a>,
    step: &'a Step<'a>,
    margin: &Code,
    by_index: &TokenStream,
    scope: &Scope,
    exits: Exits,
) -> TokenStream {
    let (generator, arms) = (body.generator, &step.regions[0]);
    let paths = generator.variants_under(arms, &arms.body).into_iter().map(|variant| variant.path);
    let (indices, margin) = (0..step.node.children.len(), generator.value(margin));
    let pick =
        pick(body, step, quote!(f32), quote!(__bt::best_by_margin(&__keys, __running, #margin)));
    let protected = body.protection(step, quote!(*__inner)).unwrap_or(quote!(false));
    let (blame, halt) = (blame(step), body.halt_inner(step, 0, scope, &Sweep::WindDown));
    let (visit, none) = (visit(step.node), body.leave(step, false, exits));
    let reads_clock = reads_clock(step.node);
    let mut switch = quote! {
        if #protected {
            __bt::None
        } else {
            #visit #reads_clock
            let __running = match *__inner { #(#paths(..) => #indices,)* _ => 0 };
            let __pick = #pick;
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
            *__inner = match __pick { #by_index _ => { #none } };
        }
    }
}
